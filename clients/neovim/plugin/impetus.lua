if vim.g.loaded_impetus then
  return
end
vim.g.loaded_impetus = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify_once("Impetus Lock needs Neovim 0.11 or later. 需要 Neovim 0.11 或更新版本。")
  return
end

vim.api.nvim_create_user_command("Impetus", function(call)
  require("impetus.commands").run(call.fargs)
end, {
  nargs = "*",
  bar = true,
  desc = "Impetus Lock",
  complete = function(lead, line, column)
    return require("impetus.commands").complete(lead, line:sub(1, column))
  end,
})

for _, name in ipairs({ "Muse", "Loki", "Off", "Stuck", "Retry", "History", "Sound" }) do
  local command = ("<Cmd>Impetus %s<CR>"):format(name:lower())
  vim.keymap.set({ "n", "i" }, ("<Plug>(Impetus%s)"):format(name), command)
end

for _, name in ipairs({ "Undo", "Redo" }) do
  vim.keymap.set("n", ("<Plug>(Impetus%s)"):format(name), function()
    require("impetus.undo").walk(name:lower(), vim.v.count1)
  end)
end

---@param buf integer
local function consider(buf)
  local kind = vim.bo[buf].filetype:match("^[^.]*")
  if kind == "markdown" or kind == "text" then
    require("impetus").attach(buf)
  end
end

vim.api.nvim_create_autocmd({ "FileType", "BufReadPost", "BufFilePost", "BufWritePost" }, {
  group = vim.api.nvim_create_augroup("impetus", {}),
  callback = function(event)
    consider(event.buf)
  end,
})

-- A plugin manager may source this file after the manuscript has been opened.
vim.iter(vim.api.nvim_list_bufs()):filter(vim.api.nvim_buf_is_loaded):each(consider)

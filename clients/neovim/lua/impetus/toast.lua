-- Messages in a corner of the screen. An echo that is too long asks for Enter, and takes a key.

local M = {}

local WIDEST = 56
local SHORTEST_MS, MS_PER_CELL = 3000, 50
local KEPT = 20

---@type string[] The latest messages, oldest first.
M.recent = {}

---@type { text: string }[]
local showing = {}
---@type integer?
local window

local function draw()
  if window then
    pcall(vim.api.nvim_win_close, window, true)
  end
  if #showing == 0 then
    return
  end
  local lines, width = {}, 1
  for _, message in ipairs(showing) do
    vim.list_extend(lines, vim.split(message.text, "\n"))
    width = math.max(width, vim.api.nvim_strwidth(message.text))
  end
  local buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, lines)
  vim.bo[buf].bufhidden = "wipe"
  window = vim.api.nvim_open_win(buf, false, {
    relative = "editor",
    anchor = "NE",
    row = 0,
    col = vim.o.columns,
    width = math.max(1, math.min(width, WIDEST, vim.o.columns - 2)),
    height = 1,
    style = "minimal",
    border = "rounded",
    title = " Impetus Lock ",
    focusable = false,
    noautocmd = true,
  })
  vim.wo[window].wrap = true
  -- Chinese has no spaces to break at.
  vim.wo[window].linebreak = not table.concat(lines):find("[\228-\233]")
  vim.api.nvim_win_set_height(window, vim.api.nvim_win_text_height(window, {}).all)
end

---@param text string
function M.show(text)
  if showing[#showing] and showing[#showing].text == text then
    return
  end
  table.insert(M.recent, text)
  M.recent = vim.list_slice(M.recent, math.max(1, #M.recent - KEPT + 1))
  local message = { text = text }
  table.insert(showing, message)
  vim.schedule(draw)
  vim.defer_fn(function()
    showing = vim.tbl_filter(function(other)
      return other ~= message
    end, showing)
    draw()
  end, SHORTEST_MS + MS_PER_CELL * vim.api.nvim_strwidth(text))
end

return M

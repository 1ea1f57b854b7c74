-- A read-only split for text that is not part of the manuscript.

local M = {}

--- It takes the cursor only in Normal mode, so never from a writer in mid-sentence.
---@param lines string[]
---@param filetype string
---@return integer window, integer buf
function M.open(lines, filetype)
  local buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, lines)
  local window = vim.api.nvim_open_win(buf, vim.fn.mode() == "n", { split = "below", win = -1 })
  vim.bo[buf].bufhidden = "wipe"
  vim.bo[buf].modifiable = false
  vim.bo[buf].filetype = filetype
  vim.keymap.set("n", "q", "<Cmd>close<CR>", { buffer = buf })
  return window, buf
end

return M

-- Draws each lock as a band in its source's colour, with a label in place of its marker.

local highlights = require("impetus.highlights")
local settings = require("impetus.settings")

local M = {}

local namespace = vim.api.nvim_create_namespace("impetus.locks")

--- Where the marker starts, with the space before it. A wrapped one may start on any row.
---@param buf integer
---@param lock impetus.Lock
---@return integer row, integer column
local function marker_start(buf, lock)
  local lines = vim.api.nvim_buf_get_text(buf, lock.top, 0, lock.bottom, lock.end_column, {})
  for index = #lines, 1, -1 do
    local before = lines[index]:match("^(.*)<!%-%-")
    if before then
      return lock.top + index - 1, #before - (vim.endswith(before, " ") and 1 or 0)
    end
  end
  return lock.bottom, lock.end_column
end

---@param buf integer
---@param lock impetus.Lock
local function draw_band(buf, lock)
  local group = highlights.OF_SOURCE[lock.source]
  local function mark(line, byte, options)
    options.invalidate, options.undo_restore = true, false
    vim.api.nvim_buf_set_extmark(buf, namespace, line, byte, options)
  end

  local row, column = marker_start(buf, lock)
  mark(lock.top, 0, { end_row = row, end_col = column, hl_group = group, spell = false })
  for index, line in ipairs(vim.api.nvim_buf_get_lines(buf, lock.top, lock.bottom + 1, true)) do
    if vim.startswith(line, ">") then
      mark(lock.top + index - 1, 0, { virt_text = { { "┃", group } }, virt_text_pos = "overlay" })
    end
  end
  if settings.is_on("conceal") then
    mark(row, column, { end_row = lock.bottom, end_col = lock.end_column, conceal = "" })
  end
end

---@param buf integer
---@param lock impetus.Lock
---@return integer extmark
local function draw_label(buf, lock)
  local row, column = marker_start(buf, lock)
  local tone = lock.answered and "ImpetusAnswered" or "ImpetusLabel"
  return vim.api.nvim_buf_set_extmark(buf, namespace, row, column, {
    virt_text = { { "  " .. lock.label .. " ", { highlights.OF_SOURCE[lock.source], tone } } },
    virt_text_pos = "inline",
  })
end

--- Turn concealing on in this buffer's windows only, and only once it has a lock.
---@param buf integer
local function conceal(buf)
  for _, window in ipairs(vim.fn.win_findbuf(buf)) do
    if vim.wo[window].conceallevel == 0 and settings.is_on("conceal") then
      vim.wo[window][0].conceallevel = 2
    end
  end
end

---@param doc impetus.Document
function M.attach(doc)
  local buf, has_locks = doc.buf, false
  ---@type table<impetus.Lock, { text: string, extmark: integer }>
  local labels = {}

  doc:on("locks", function()
    labels = {}
    vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
    for _, lock in ipairs(doc.locks.list) do
      draw_band(buf, lock)
    end
    if not has_locks and #doc.locks.list > 0 then
      has_locks = true
      conceal(buf)
    end
  end)
  doc:on("status", function()
    for _, lock in ipairs(doc.locks.list) do
      local drawn = labels[lock]
      if lock.label ~= (drawn and drawn.text) then
        if drawn then
          vim.api.nvim_buf_del_extmark(buf, namespace, drawn.extmark)
        end
        labels[lock] = lock.label and { text = lock.label, extmark = draw_label(buf, lock) }
      end
    end
  end)
  doc:autocmd("BufWinEnter", function()
    if has_locks then
      conceal(buf)
    end
  end)
  doc:on("closed", function()
    vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  end)
end

return M

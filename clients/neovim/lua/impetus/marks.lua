-- Draws each lock as a band in its source's colour, with a label in place of its marker.

local highlights = require("impetus.highlights")
local settings = require("impetus.settings")

local M = {}

local namespace = vim.api.nvim_create_namespace("impetus.locks")

--- Where the marker starts, with the space before it. A wrapped one may start on any row.
---@param lines string[]
---@param range lsp.Range
---@return integer? row, integer? column
local function marker_start(lines, range)
  for index = #lines, 1, -1 do
    local line = index == #lines and lines[index]:sub(1, range["end"].character) or lines[index]
    local before = line:match("^(.*)<!%-%-")
    if before then
      return range.start.line + index - 1, #before - (vim.endswith(before, " ") and 1 or 0)
    end
  end
end

---@param buf integer
---@param lock impetus.LockStatus
local function draw(buf, lock)
  local from, to, group = lock.range.start, lock.range["end"], highlights.OF_SOURCE[lock.source]
  local lines = vim.api.nvim_buf_get_lines(buf, from.line, to.line + 1, false)
  local row, column = marker_start(lines, lock.range)
  if not (row and column) then
    return
  end
  local function mark(at_row, at_column, options)
    options.strict, options.invalidate, options.undo_restore = false, true, false
    vim.api.nvim_buf_set_extmark(buf, namespace, at_row, at_column, options)
  end

  mark(from.line, from.character, {
    end_row = to.line + 1,
    end_col = 0,
    hl_group = group,
    hl_eol = true,
    spell = false,
  })
  for index, line in ipairs(lines) do
    if vim.startswith(line, ">") then
      mark(
        from.line + index - 1,
        0,
        { virt_text = { { "┃", group } }, virt_text_pos = "overlay" }
      )
    end
  end
  if settings.is_on("conceal") then
    mark(row, column, { end_row = to.line, end_col = to.character, conceal = "" })
  end
  if lock.label then
    local tone = lock.answered and "ImpetusAnswered" or "ImpetusLabel"
    local label = { { "  " .. lock.label, { group, tone } } }
    mark(row, column, { virt_text = label, virt_text_pos = "inline", right_gravity = false })
  end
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
  local has_locks = false
  local function clear()
    vim.api.nvim_buf_clear_namespace(doc.buf, namespace, 0, -1)
  end

  doc:on("locks", function()
    clear()
    for _, lock in ipairs(doc.status.locks) do
      draw(doc.buf, lock)
    end
    if not has_locks and #doc.status.locks > 0 then
      has_locks = true
      conceal(doc.buf)
    end
  end)
  doc:autocmd("BufWinEnter", function()
    if has_locks then
      conceal(doc.buf)
    end
  end)
  doc:on("closed", clear)
end

return M

-- Joins the server, the open documents and the features that act on each.

local Document = require("impetus.document")
local events = require("impetus.events")
local server = require("impetus.server")

local M = {}

--- Each has `attach(doc)`, which subscribes to the document's events.
local FEATURES = {
  "impetus.guard",
  "impetus.origin",
  "impetus.undo",
  "impetus.cursor",
  "impetus.activity",
  "impetus.marks",
  "impetus.animations",
  "impetus.countdown",
}

---@type table<integer, true> Every buffer to serve, whether or not the server is running.
local manuscripts = {}

--- Serve a buffer, starting the server if need be. Harmless to repeat.
---@param buf integer
function M.attach(buf)
  if vim.bo[buf].buftype ~= "" or vim.api.nvim_buf_get_name(buf) == "" then
    return
  end
  manuscripts[buf] = true
  local open = Document.of(buf)
  if open and open.uri == vim.uri_from_bufnr(buf) then
    return
  elseif open then
    open:close()
  end
  if vim.api.nvim_buf_is_loaded(buf) and server.attach(buf) then
    local doc = Document.open(buf)
    for _, feature in ipairs(FEATURES) do
      require(feature).attach(doc)
    end
  end
end

---@param buf integer
---@return boolean
function M.is_manuscript(buf)
  return manuscripts[buf] == true
end

--- The mode, countdown, word count and goal, for 'statusline'. Empty if the buffer is not served.
---@param buf? integer The current buffer by default.
---@return string
function M.statusline(buf)
  local doc = Document.of(buf)
  if not doc then
    return ""
  end
  doc.is_on_statusline = true
  return require("impetus.statusline").describe(doc)
end

-- Loop speaks unasked, so it listens from the start.
require("impetus.loop")

server.listen({
  started = function()
    vim.iter(vim.tbl_keys(manuscripts)):filter(vim.api.nvim_buf_is_valid):each(M.attach)
  end,
  stopped = function()
    vim.iter(Document.all()):each(Document.close)
    events.emit("stopped")
  end,
  notified = function(method, params)
    events.emit(method, params)
    for _, doc in ipairs(Document.all()) do
      if doc.uri == params.uri then
        doc:emit(method, params)
      end
    end
  end,
})

return M

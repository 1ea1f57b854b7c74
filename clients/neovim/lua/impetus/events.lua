-- What concerns no one document: the server's notifications, by method, and `stopped`.

local M = {}

---@type table<string, fun(params: any)[]>
local handlers = vim.defaulttable(function()
  return {}
end)

---@param event string
---@param handler fun(params: any)
function M.on(event, handler)
  table.insert(handlers[event], handler)
end

---@param event string
---@param params? any
function M.emit(event, params)
  for _, handler in ipairs(handlers[event]) do
    handler(params)
  end
end

return M

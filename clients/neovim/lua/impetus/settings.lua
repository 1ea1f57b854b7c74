-- `vim.g.impetus` and `vim.g.impetus_cmd`, read afresh each time.

local M = {}

--- The plugin's own keys and their defaults. The server checks all others.
M.OWN = { animations = true, conceal = true, countdown = true }

---@return table<string, any>
function M.all()
  local settings = vim.g.impetus
  return type(settings) == "table" and settings or {}
end

---@param key "animations"|"conceal"|"countdown"|"sound"
---@return boolean
function M.is_on(key)
  local value = M.all()[key]
  return value ~= false and value ~= 0
end

---@param key string
---@param value any
function M.set(key, value)
  vim.g.impetus = vim.tbl_extend("force", M.all(), { [key] = value })
end

---@return table<string, any>
function M.for_server()
  local settings = vim.empty_dict()
  for key, value in pairs(M.all()) do
    if not M.OWN[key] then
      settings[key] = value
    end
  end
  return settings
end

---@return string[]? command Nil unless it is a list that starts with a program.
function M.command()
  local command = vim.g.impetus_cmd or { "impetus", "lsp" }
  local is_list = type(command) == "table" and type(command[1]) == "string"
  return is_list and vim.fn.executable(command[1]) == 1 and command or nil
end

return M

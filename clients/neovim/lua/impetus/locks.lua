-- The rows that the locks are on: as the server last said, and moved with the text since.

---@class impetus.LockStatus
---@field lockId string
---@field source "muse"|"loki"
---@field range lsp.Range
---@field label? string
---@field answered? boolean

---@class impetus.Lock
---@field top integer
---@field bottom integer A formatter may have wrapped it.
---@field source "muse"|"loki"

---@class impetus.Locks
---@field private list impetus.Lock[]
local Locks = {}
Locks.__index = Locks

---@param reported impetus.LockStatus[]
---@return impetus.Locks
function Locks.new(reported)
  local list = {}
  for _, lock in ipairs(reported) do
    local from, to = lock.range.start, lock.range["end"]
    if not vim.deep_equal(from, to) then
      table.insert(list, { top = from.line, bottom = to.line, source = lock.source })
    end
  end
  return setmetatable({ list = list }, Locks)
end

--- Take in an `on_lines` event.
---@param first integer
---@param last integer
---@param new_last integer
---@return boolean is_near Whether it touched a lock, or the blank line on either side of one.
function Locks:follow(first, last, new_last)
  local is_near, growth = false, new_last - last
  for index = #self.list, 1, -1 do
    local lock = self.list[index]
    if lock.bottom + 1 < first then
      break
    end
    is_near = is_near or lock.top <= last
    if lock.top >= last then
      lock.top, lock.bottom = lock.top + growth, lock.bottom + growth
    elseif lock.bottom >= first then
      table.remove(self.list, index)
    end
  end
  return is_near
end

---@param row integer
---@return impetus.Lock?
function Locks:at(row)
  for _, lock in ipairs(self.list) do
    if row <= lock.bottom then
      return lock.top <= row and lock or nil
    end
  end
end

---@param row integer
---@return impetus.Lock?
function Locks:nearest(row)
  local nearest
  for _, lock in ipairs(self.list) do
    if not nearest or math.abs(lock.top - row) <= math.abs(nearest.top - row) then
      nearest = lock
    end
  end
  return nearest
end

return Locks

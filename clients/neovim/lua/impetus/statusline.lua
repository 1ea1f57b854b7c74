-- A document's status in a few words.

local countdown = require("impetus.countdown")
local language = require("impetus.language")
local loop = require("impetus.loop")

local M = {}

local MODES = {
  off = { en = "Impetus off", zh = "Impetus 关闭" },
  muse = { en = "Muse", zh = "Muse" },
  loki = { en = "Loki", zh = "Loki" },
}
local PAUSES =
  { away = { en = "away", zh = "暂停" }, offline = { en = "offline", zh = "离线" } }
local AT_KEY = { en = "starts when you type", zh = "动笔后开始" }
local THINKING = { en = "thinking", zh = "思考中" }
local SECONDS = { en = "%ds", zh = "%d 秒" }
local WORDS = { en = "%d words", zh = "%d 字" }
local ONE_WORD = { en = "%d word", zh = "%d 字" }

---@param doc impetus.Document
---@return string
function M.describe(doc)
  local status = doc.status
  if not status then
    return ""
  end
  local mode = status.startsAtKey and "muse" or status.mode
  local parts, seconds = { language.say(MODES[mode]) }, countdown.seconds_left(doc)
  if status.startsAtKey then
    table.insert(parts, language.say(AT_KEY))
  elseif status.mode ~= "off" and PAUSES[status.paused] then
    table.insert(parts, language.say(PAUSES[status.paused]))
  elseif status.thinking and status.mode ~= "loki" then
    table.insert(parts, language.say(THINKING))
  elseif seconds then
    table.insert(parts, language.say(SECONDS, seconds))
  end
  table.insert(parts, language.say(status.words == 1 and ONE_WORD or WORDS, status.words))
  if status.daily then
    table.insert(parts, status.todayLabel)
  end
  if loop.state and loop.state.goal then
    table.insert(parts, loop.state.statusLine)
  end
  return table.concat(parts, " · ")
end

return M

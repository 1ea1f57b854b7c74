-- Choosing between the English and the Chinese of what the plugin says.

local settings = require("impetus.settings")

local M = {}

---@alias impetus.Phrase { en: string, zh: string }

---@return "en"|"zh"
function M.current()
  local chosen = settings.all().language
  if chosen == "en" or chosen == "zh" then
    return chosen
  end
  -- `v:lang` is "C" when the locale that the environment names is not installed.
  local is_unset = vim.v.lang == "" or vim.v.lang == "C"
  local locale = is_unset and (vim.env.LC_ALL or vim.env.LC_MESSAGES or vim.env.LANG) or vim.v.lang
  return (locale:match("^zh") or locale:match("^Chinese")) and "zh" or "en"
end

---@param phrase impetus.Phrase A format string in each language.
---@param ... string|number
---@return string
function M.say(phrase, ...)
  return phrase[M.current()]:format(...)
end

return M

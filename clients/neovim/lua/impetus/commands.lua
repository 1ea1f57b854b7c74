-- `:Impetus` and its subcommands.

local Document = require("impetus.document")
local language = require("impetus.language")
local server = require("impetus.server")
local settings = require("impetus.settings")
local toast = require("impetus.toast")

local M = {}

local UNKNOWN = { en = "“%s” is not one of: %s.", zh = "“%s”无效，可选：%s。" }
local NO_ARGUMENT = { en = ":Impetus %s takes no argument.", zh = ":Impetus %s 不接受参数。" }
local NOT_SERVED = {
  en = "Impetus Lock works on Markdown and text files. Give this buffer a name, as with :w draft.md.",
  zh = "Impetus Lock 只处理 Markdown 和纯文本文件。请先给缓冲区命名，如 :w draft.md。",
}
local NOT_RUNNING = {
  en = "The server is not running. Try :Impetus restart, or see :checkhealth impetus.",
  zh = "服务器没有运行。请试试 :Impetus restart，或查看 :checkhealth impetus。",
}
local SOUND = {
  [true] = { en = "Sound is on.", zh = "音效已开启。" },
  [false] = { en = "Sound is off.", zh = "音效已关闭。" },
}

---@class impetus.Subcommand
---@field run fun(arguments: string[])
---@field choices? string[] What its one argument may be.

---@param action fun(doc: impetus.Document, arguments: string[])
---@return fun(arguments: string[])
local function on_document(action)
  return function(arguments)
    local doc = Document.of(0)
    if doc then
      return action(doc, arguments)
    end
    local is_manuscript = require("impetus").is_manuscript(vim.api.nvim_get_current_buf())
    toast.show(language.say(is_manuscript and NOT_RUNNING or NOT_SERVED))
  end
end

---@param doc impetus.Document
local function show_status(doc)
  doc:refresh()
  toast.show(require("impetus.statusline").describe(doc))
end

---@param mode string
---@return impetus.Subcommand
local function mode_switch(mode)
  return {
    run = on_document(function(doc)
      vim.b[doc.buf].impetus_mode = mode
      doc:command("impetus.setMode", { mode = mode }, function()
        toast.show(require("impetus.statusline").describe(doc))
      end)
    end),
  }
end

---@param name string
---@return impetus.Subcommand
local function server_command(name)
  return {
    run = on_document(function(doc)
      doc:command(name)
    end),
  }
end

---@param name string A command whose result has a `text`.
---@return impetus.Subcommand
local function text_view(name)
  return {
    run = on_document(function(doc)
      local result = doc:query(name)
      if result then
        local lines = require("impetus.mirror").lines_of(result.text)
        require("impetus.scratch").open(lines, vim.bo[doc.buf].filetype)
      end
    end),
  }
end

---@type table<string, impetus.Subcommand>
local SUBCOMMANDS = {
  muse = mode_switch("muse"),
  loki = mode_switch("loki"),
  off = mode_switch("off"),
  stuck = server_command("impetus.stuck"),
  retry = server_command("impetus.retry"),
  dismiss = server_command("impetus.dismiss"),
  status = { run = on_document(show_status) },
  restart = { run = server.restart },
  history = {
    run = on_document(function(doc)
      require("impetus.history").show(doc)
    end),
  },
  export = text_view("impetus.export"),
  prompt = text_view("impetus.prompt"),
  sound = {
    choices = { "on", "off" },
    run = function(arguments)
      local is_on = arguments[1] == "on" or (not arguments[1] and not settings.is_on("sound"))
      settings.set("sound", is_on)
      server.configure()
      toast.show(language.say(SOUND[is_on]))
    end,
  },
}

local NAMES = vim.fn.sort(vim.tbl_keys(SUBCOMMANDS))

---@param words string[]
function M.run(words)
  require("impetus")
  local name, arguments = words[1] or "status", vim.list_slice(words, 2)
  local subcommand, given = SUBCOMMANDS[name], table.concat(arguments, " ")
  if not subcommand then
    toast.show(language.say(UNKNOWN, name, table.concat(NAMES, ", ")))
  elseif given == "" or vim.list_contains(subcommand.choices or {}, given) then
    server.configure()
    subcommand.run(arguments)
  elseif subcommand.choices then
    toast.show(language.say(UNKNOWN, given, table.concat(subcommand.choices, ", ")))
  else
    toast.show(language.say(NO_ARGUMENT, name))
  end
end

---@param lead string The word being typed.
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(lead, line)
  local name = line:match("Imp%a*%s+(%S+)%s")
  local words = name and vim.tbl_get(SUBCOMMANDS, name, "choices") or (name and {} or NAMES)
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, words)
end

return M

-- `:checkhealth impetus`

local Document = require("impetus.document")
local language = require("impetus.language")
local server = require("impetus.server")
local settings = require("impetus.settings")
local toast = require("impetus.toast")

local M = {}

local say = language.say

local COMMAND = { en = "Server command: %s", zh = "服务器命令：%s" }
local RUNNING =
  { en = "The server is running, version %s.", zh = "服务器正在运行，版本 %s。" }
local IDLE = {
  en = "The server is not running. It starts with the first Markdown or text file; "
    .. "after a failure, run :Impetus restart. Its errors are in %s.",
  zh = "服务器没有运行。打开 Markdown 或纯文本文件时它会启动；"
    .. "出错后请运行 :Impetus restart。错误记录在 %s。",
}
local NOT_A_TABLE =
  { en = "vim.g.impetus must be a table.", zh = "vim.g.impetus 必须是一个表。" }
local NOT_A_SWITCH = {
  en = "vim.g.impetus.%s must be true or false.",
  zh = "vim.g.impetus.%s 必须是 true 或 false。",
}
local DOCTOR = {
  en = "Run `impetus doctor` in a shell to check sound, the history and the provider.",
  zh = "在终端运行 `impetus doctor` 可检查音效、历史记录和模型服务。",
}
local MESSAGES = { en = "Recent messages", zh = "最近的消息" }

local function check_settings()
  if vim.g.impetus ~= nil and type(vim.g.impetus) ~= "table" then
    vim.health.error(say(NOT_A_TABLE))
  end
  for key in pairs(settings.OWN) do
    local value = settings.all()[key]
    if value ~= nil and not vim.list_contains({ true, false, 0, 1 }, value) then
      vim.health.error(say(NOT_A_SWITCH, key))
    end
  end
end

local function check_server()
  local command, client = settings.command(), server.client()
  if not command then
    return vim.health.error(say(server.MISSING))
  end
  vim.health.ok(say(COMMAND, table.concat(command, " ")))
  if client then
    vim.health.ok(say(RUNNING, client.server_info and client.server_info.version or "?"))
  else
    vim.health.warn(say(IDLE, vim.lsp.log.get_filename()))
  end
end

function M.check()
  vim.health.start("Impetus Lock")
  check_settings()
  check_server()
  for _, doc in ipairs(Document.all()) do
    local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(doc.buf), ":~:.")
    vim.health.info(("%s: %s"):format(name, require("impetus.statusline").describe(doc)))
  end
  vim.health.info(say(DOCTOR))
  if #toast.recent > 0 then
    vim.health.start(say(MESSAGES))
    vim.iter(toast.recent):each(vim.health.info)
  end
end

return M

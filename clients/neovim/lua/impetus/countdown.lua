-- Muse's approach: the last seconds are counted beside the cursor, and all on the statusline.

local language = require("impetus.language")
local settings = require("impetus.settings")

local M = {}

local SHOWN_FROM_SECONDS = 10
local TICK_MS = 250
local COMING = { en = "Muse in %ds", zh = "Muse %d 秒后出手" }

local namespace = vim.api.nvim_create_namespace("impetus.countdown")

--- Nil while the writer is writing: each key puts the deadline off, and no status says so.
---@param doc impetus.Document
---@return integer?
function M.seconds_left(doc)
  local status = doc.status
  if status and status.stuckInSeconds and status.writingState ~= "WRITING" then
    local left = math.ceil(status.stuckInSeconds - (vim.uv.now() - doc.status_at) / 1000)
    return left > 0 and left or nil
  end
end

---@param doc impetus.Document
---@param seconds? integer
local function draw(doc, seconds)
  vim.api.nvim_buf_clear_namespace(doc.buf, namespace, 0, -1)
  if
    seconds
    and seconds <= SHOWN_FROM_SECONDS
    and doc:is_current()
    and settings.is_on("countdown")
  then
    local text = ("%s %s"):format(language.say(COMING, seconds), ("•"):rep(seconds))
    vim.api.nvim_buf_set_extmark(doc.buf, namespace, vim.fn.line(".") - 1, 0, {
      virt_text = { { " " .. text, "ImpetusCountdown" } },
    })
  end
end

---@param doc impetus.Document
function M.attach(doc)
  local timer = assert(vim.uv.new_timer())
  local described

  local function tick()
    if doc.is_closed then
      return
    end
    local seconds = M.seconds_left(doc)
    draw(doc, seconds)
    if seconds then
      timer:start(TICK_MS, 0, vim.schedule_wrap(tick))
    end
    local description = require("impetus.statusline").describe(doc)
    if description ~= described then
      described = description
      vim.api.nvim_exec_autocmds("User", { pattern = "ImpetusStatus", data = { buf = doc.buf } })
      if doc.is_on_statusline then
        vim.api.nvim__redraw({ buf = doc.buf, statusline = true, flush = false })
      end
    end
  end

  doc:on("status", tick)
  doc:on("loop", tick)
  doc:on("closed", function()
    timer:close()
    draw(doc, nil)
  end)
end

return M

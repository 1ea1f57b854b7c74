-- The wristband's button. The server turns its presses and releases into gestures.

local loop = require("impetus.loop")
local server = require("impetus.server")

local M = { is_down = false }

--- A held key repeats faster than this, and more often than any gesture has taps.
local REPEAT_MS, MOST_TAPS = 90, 3

local timer = assert(vim.uv.new_timer())
local taps = 0

---@param is_down boolean
function M.push(is_down)
  if is_down ~= M.is_down then
    M.is_down = is_down
    server.notify("impetus/button", { pressed = is_down, atMs = math.floor(vim.uv.hrtime() / 1e6) })
  end
end

local function send_taps()
  for _ = 1, taps <= MOST_TAPS and taps or 0 do
    M.push(true)
    M.push(false)
  end
  taps = 0
end

--- A key's press. A terminal reports no release, so each is a whole tap.
function M.tap()
  taps = taps + 1
  timer:start(REPEAT_MS, 0, vim.schedule_wrap(send_taps))
end

function M.long_press()
  loop.run({ gesture = "long_press" })
end

return M

-- The colours of Muse and Loki. Each public group links to one that follows 'background',
-- so that a colour scheme's own definition is never overwritten.

local M = {}

M.OF_SOURCE = { muse = "ImpetusMuse", loki = "ImpetusLoki" }

local PALETTES = {
  dark = {
    Muse = { fg = "#a9dcff", bg = "#17324a", ctermfg = 153, ctermbg = 17 },
    Loki = { fg = "#ffb8b0", bg = "#4a1d24", ctermfg = 217, ctermbg = 52 },
  },
  light = {
    Muse = { fg = "#0b4678", bg = "#c9e2f8", ctermfg = 24, ctermbg = 195 },
    Loki = { fg = "#861622", bg = "#f8cfcd", ctermfg = 88, ctermbg = 224 },
  },
}
local LINKS = {
  ImpetusLabel = "Comment",
  ImpetusAnswered = "DiagnosticOk",
  ImpetusCountdown = "DiagnosticWarn",
  ImpetusGlitch = "IncSearch",
  ImpetusHeading = "Title",
  ImpetusKey = "Special",
  ImpetusChosen = "Visual",
  ImpetusGreen = "DiagnosticOk",
  ImpetusWarm = "DiagnosticWarn",
  ImpetusBlue = "DiagnosticHint",
  ImpetusRemoved = "Removed",
  ImpetusAdded = "Added",
  ImpetusRemovedWord = "ImpetusLokiDefault",
  ImpetusAddedWord = "DiffAdd",
}

local function define()
  for source, colours in pairs(PALETTES[vim.o.background]) do
    local group = "Impetus" .. source
    vim.api.nvim_set_hl(0, group .. "Default", colours)
    vim.api.nvim_set_hl(0, group, { link = group .. "Default", default = true })
  end
  for group, target in pairs(LINKS) do
    vim.api.nvim_set_hl(0, group, { link = target, default = true })
  end
end

--- Loki's colour on its way into the page.
---@param share number From 0 to 1.
---@return string group
function M.faded(share)
  local is_dark = vim.o.background == "dark"
  local ink = vim.api.nvim_get_hl(0, { name = M.OF_SOURCE.loki, link = false }).fg or 0xFF0000
  local page = vim.api.nvim_get_hl(0, { name = "Normal" }).bg or (is_dark and 0 or 0xFFFFFF)
  local colour = 0
  for _, unit in ipairs({ 0x10000, 0x100, 1 }) do
    local from, to = math.floor(ink / unit) % 256, math.floor(page / unit) % 256
    colour = colour + math.floor(from + (to - from) * share) * unit
  end
  -- Colours 232 to 255 of a terminal are a ramp from black to white.
  local grey = 232 + math.floor(23 * (is_dark and 1 - share or share))
  vim.api.nvim_set_hl(0, "ImpetusFading", { fg = colour, ctermfg = grey, strikethrough = true })
  return "ImpetusFading"
end

local group = vim.api.nvim_create_augroup("impetus.highlights", {})
vim.api.nvim_create_autocmd("ColorScheme", { group = group, callback = define })
vim.api.nvim_create_autocmd(
  "OptionSet",
  { group = group, pattern = "background", callback = define }
)
vim.api.nvim_create_autocmd("VimEnter", { group = group, callback = define })
define()

return M

-- A change's diff as rows, with the words that differ picked out of their paragraph.

local M = {}

local GROUPS = { ["-"] = "ImpetusRemoved", ["+"] = "ImpetusAdded" }

-- Neovim 0.12 renamed it.
---@diagnostic disable-next-line: deprecated
local diff = vim.text.diff or vim.diff

---@param text string
---@return string[] tokens Each ASCII word, and each other character.
local function tokens_of(text)
  local tokens, at = {}, 1
  while at <= #text do
    table.insert(tokens, text:match("^[0-9A-Za-z]+", at) or text:match("^.[\128-\191]*", at))
    at = at + #tokens[#tokens]
  end
  return tokens
end

---@param lines string[]
---@param sign string
---@return string[] tokens Of all the lines with that sign.
local function side(lines, sign)
  local tokens = {}
  for _, line in ipairs(lines) do
    vim.list_extend(tokens, vim.startswith(line, sign) and tokens_of(line:sub(2)) or {})
  end
  return tokens
end

---@param lines string[]
---@return table<string, table<integer, true>> differing For each sign, its tokens' numbers.
local function compare(lines)
  local old, new, differing = side(lines, "-"), side(lines, "+"), { ["-"] = {}, ["+"] = {} }
  if #old == 0 or #new == 0 then
    return differing
  end
  local old_text, new_text = table.concat(old, "\n") .. "\n", table.concat(new, "\n") .. "\n"
  local hunks = diff(old_text, new_text, { result_type = "indices" }) --[[@as integer[][] ]]
  for _, hunk in ipairs(hunks) do
    for sign, at in pairs({ ["-"] = 1, ["+"] = 3 }) do
      for number = hunk[at], hunk[at] + hunk[at + 1] - 1 do
        differing[sign][number] = true
      end
    end
  end
  return differing
end

---@param text string Lines that start with `-`, `+` or a space.
---@return impetus.Row[]
function M.rows(text)
  local lines = vim.split(text, "\n", { trimempty = true })
  local differing, counts = compare(lines), { ["-"] = 0, ["+"] = 0 }
  return vim.tbl_map(function(line)
    local sign, rest = line:sub(1, 1), line:sub(2)
    local group = GROUPS[sign]
    if not group then
      return { { "  " .. rest } }
    end
    local row = { { sign .. " ", group } }
    for _, token in ipairs(tokens_of(rest)) do
      counts[sign] = counts[sign] + 1
      table.insert(row, { token, differing[sign][counts[sign]] and group .. "Word" or group })
    end
    return row
  end, lines)
end

return M

"""What is on the screen, and where the cursor may go."""

import re
from itertools import groupby

import pytest

from tests.support.story import (
    AFTER,
    BEFORE,
    LAST_SENTENCE,
    LOCK,
    LOCKED_STORY,
    OTHER_LOCK,
    STORY,
    lock_lines,
    quick_loki,
)

pytestmark = pytest.mark.slow

# Time is the tests' own here: each frame is one tick of the animation's timer later.
FILM = """
local effect = ...
local namespace = vim.api.nvim_create_namespace("impetus." .. effect)
local hrtime, new_timer, now = vim.uv.hrtime, vim.uv.new_timer, 0
local clear = vim.api.nvim_buf_clear_namespace
_G.film = { frames = {} }
vim.uv.hrtime = function() return now end
vim.uv.new_timer = function()
  local timer = new_timer()
  local methods = getmetatable(timer).__index
  return setmetatable({ start = function(_, delay, every, callback)
    film.tick_ms = every > 0 and every or film.tick_ms
    timer:start(delay, every, callback)
  end }, { __index = function(_, name)
    return function(_, ...) return methods[name](timer, ...) end
  end })
end
vim.api.nvim_buf_clear_namespace = function(buf, cleared, ...)
  if cleared == namespace then
    local texts = {}
    for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buf, cleared, 0, -1, { details = true })) do
      table.insert(texts, mark[4].virt_text[1][1])
    end
    local ink = vim.api.nvim_get_hl(0, { name = "ImpetusFading" }).fg
    table.insert(film.frames, { text = table.concat(texts), ink = ink })
    film.ms, now = now / 1e6, now + film.tick_ms * 1e6
  end
  clear(buf, cleared, ...)
end
function film.has_ended()
  local anchors = vim.api.nvim_create_namespace("impetus.anchors")
  if #film.frames > 0 and #vim.api.nvim_buf_get_extmarks(0, anchors, 0, -1, {}) == 0 then
    vim.uv.hrtime, vim.uv.new_timer, vim.api.nvim_buf_clear_namespace = hrtime, new_timer, clear
    return #vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, {}) == 0
  end
end
"""


def film(nvim, effect, keys, milliseconds):
    nvim.lua(FILM, effect)
    nvim.press(keys)
    nvim.until(lambda: nvim.lua("return film.has_ended()"))
    frames, length = nvim.lua("return { film.frames, film.ms }")
    assert length == pytest.approx(milliseconds, abs=35)
    assert len(frames) / (length / 1000) >= 30
    return frames[1:]


def background(nvim, row):
    nvim.api.command("redraw")
    return nvim.api.api._inspect_cell(1, row, 5)[1].get("background")


def test_the_marker_is_concealed_unless_the_writer_wants_it(nvim):
    nvim.open(LOCKED_STORY)
    assert nvim.screen.split("\n")[2].startswith("┃ Muse: The lighthouse keeper is lying.")
    assert "lock:" not in nvim.screen
    nvim.open(LOCKED_STORY, conceal=False)
    assert "lock:keeper-1" in nvim.screen


def test_a_buffer_with_no_lock_keeps_its_conceal_level(nvim):
    nvim.open(LOCKED_STORY)
    nvim.open(f"{STORY}\n")
    assert nvim.api.current.window.options["conceallevel"] == 0


def test_each_source_has_its_own_colour_in_each_theme(nvim):
    nvim.open(f"{LOCKED_STORY}\n{OTHER_LOCK}\n")
    background(nvim, 0)  # The first look turns on the recording of colours.
    colours = []
    for theme in ("light", "dark"):
        nvim.press(f":set background={theme}<CR>:colorscheme default<CR>")
        colours += [background(nvim, 2), background(nvim, 6)]
    assert all(colours)
    assert len(set(colours)) == 4
    assert min(colours[:2]) > 0xA00000 > max(colours[2:])


def test_a_label_counts_the_answer_as_it_is_typed(nvim):
    nvim.open(f"{BEFORE}\n\n{LOCK}\n\n\n")
    nvim.press("GiOne two three")
    nvim.until(lambda: re.search(r"keeper is lying\.  3\D", nvim.screen))
    nvim.press(" four")
    nvim.until(lambda: re.search(r"keeper is lying\.  4\D", nvim.screen))


@pytest.mark.parametrize(
    ("keys", "cursor"),
    [
        ("jj", (4, 0)),
        ("Gkk", (2, 0)),
        ("wjjj", (5, 6)),
        ("/lighthouse<CR>", (4, 0)),
        ("i<Down><Down>", (4, 0)),
        ("jVj<Esc>", (4, 0)),
    ],
)
def test_the_cursor_skips_a_lock(nvim, keys, cursor):
    nvim.open(LOCKED_STORY)
    nvim.press(keys)
    assert nvim.cursor == cursor


def test_the_cursor_skips_a_lock_that_has_moved_or_starts_the_file(nvim):
    nvim.open(f"{LOCK}\n\n{BEFORE}\n\n{OTHER_LOCK}\n\n{AFTER}\n")
    assert nvim.cursor == (2, 0)
    nvim.press("k")
    assert nvim.cursor == (2, 0)
    nvim.press("joNew<Esc>jj")
    assert nvim.cursor == (7, 0)


@pytest.mark.parametrize("keys", [":3d<CR>", "G0i<BS>"], ids=["repaired", "blocked"])
def test_an_attacked_lock_shakes_three_times(nvim, keys):
    nvim.open(LOCKED_STORY)
    frames = film(nvim, "shake", keys, 300)
    assert sum(is_out for is_out, _ in groupby(len(frame["text"]) > 1 for frame in frames)) == 3


def test_a_new_lock_glitches(nvim):
    nvim.open(f"{STORY}\n")
    frames = film(nvim, "glitch", ":Impetus stuck<CR>", 500)
    assert len({frame["text"] for frame in frames}) > 15


def test_a_deleted_sentence_fades(nvim):
    nvim.open(f"{STORY}\n", **quick_loki(delete_chance=1))
    frames = film(nvim, "fade", "$:Impetus loki<CR>", 400)
    assert {frame["text"].strip() for frame in frames} == {LAST_SENTENCE}
    inks = [frame["ink"] for frame in frames]
    assert inks == sorted(set(inks), reverse=True)


def test_animations_can_be_turned_off(nvim):
    nvim.open(f"{STORY}\n", animations=False)
    nvim.lua("""
        _G.moving = nil
        require('impetus.document').of(0):on('impetus/feedback', function()
          local anchors = vim.api.nvim_create_namespace('impetus.anchors')
          moving = { count = #vim.api.nvim_buf_get_extmarks(0, anchors, 0, -1, {}) }
        end)
    """)
    nvim.press(":Impetus stuck<CR>")
    assert nvim.until(lambda: nvim.lua("return moving")) == {"count": 0}
    assert lock_lines(nvim.text)


def test_the_countdown_approaches_and_a_key_sends_it_away(nvim):
    nvim.open("Start.\n", muse={"idleSeconds": 1, "stuckSeconds": 11})

    def seconds():
        shown = re.search(r"Start\. +Muse in (\d+)s", nvim.screen)
        return int(shown[1]) if shown else 0

    nvim.press(":Impetus muse<CR>A")
    first = nvim.until(seconds)
    nvim.until(lambda: 0 < seconds() < first)
    assert re.fullmatch(r"Muse · \d+s · 1 word", nvim.statusline)
    nvim.press("x")
    nvim.until(lambda: "Muse in" not in nvim.screen)

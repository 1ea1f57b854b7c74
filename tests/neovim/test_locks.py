"""Locks under every way that Neovim has of changing text."""

import random

import psutil
import pytest

from tests.neovim.driver import until
from tests.support.programs import require_program
from tests.support.story import AFTER, BEFORE, LOCK, LOCKED_STORY, OTHER_LOCK, lock_lines, prose_of

pytestmark = pytest.mark.slow

TWO_LOCKS = f"{LOCKED_STORY}\n{OTHER_LOCK}\n\n沈秋没有回头。\n"


def assert_stands_alone(text, *locks):
    lines = ["", *text.split("\n")]
    assert sorted(line for line in lines if "<!--" in line or "-->" in line) == sorted(locks)
    for lock in locks:
        row = lines.index(lock)
        assert lines[row - 1 : row + 2] == ["", lock, ""]


@pytest.mark.parametrize(
    "keys",
    [
        ":3normal x<CR>",
        ":3normal $X<CR>",
        ":3normal wdw<CR>",
        ":3normal D<CR>",
        ":3d<CR>",
        "jdd",
        "jjdd",
        "jdj",
        "jVjd",
        "jVjjd",
        "j3dd",
        "jJ",
        "jJJJ",
        ":3s/.*//<CR>",
        ":%s/keeper/cook/g<CR>",
        ":%s/<lt>!--.*-->//<CR>",
        ":g/Muse/d<CR>",
        ":g/^$/d<CR>",
        ":3><CR>",
        ":3normal >><CR>",
        "j>j",
        "jgUj",
        "j<C-v>jjd",
        "qqggjdjq5@q",
        "jdjggj.ggj.",
        "G0i" + "<BS>" * 200 + "<Esc>",
        "G0i<C-w><C-u><C-h><Esc>",
        "A" + "<Del>" * 200 + "<Esc>",
    ],
    ids=lambda keys: keys[:24],
)
def test_an_attack_on_a_lock_leaves_no_trace(nvim, keys):
    nvim.open(LOCKED_STORY)
    nvim.press(keys)
    assert nvim.text == LOCKED_STORY


@pytest.mark.parametrize(
    ("keys", "prose"),
    [
        ("ggdG", ""),
        ("ggVGcA new start.<Esc>", "A new start."),
        ("ggVGc从头再来。<Esc>", "从头再来。"),
        (":g/./d<CR>", ""),
        ("ggVGJ", f"{BEFORE}{AFTER}沈秋没有回头。"),
        (":%s/e/E/g<CR>", f"{BEFORE}{AFTER}沈秋没有回头。".replace("e", "E")),
        (":sort<CR>", f"{BEFORE}{AFTER}沈秋没有回头。"),
        (":sort!<CR>", f"沈秋没有回头。{AFTER}{BEFORE}"),
        (":%!sed s/e/E/g<CR>", f"{BEFORE}{AFTER}沈秋没有回头。".replace("e", "E")),
        (":%!tr a-z A-Z<CR>", f"{BEFORE}{AFTER}沈秋没有回头。".upper()),
        (":%!head -1<CR>", BEFORE),
        ("gg>G", f"{BEFORE}{AFTER}沈秋没有回头。"),
        ("gg<C-v>Glld", None),
        ("gg<C-v>G$d", ""),
        ("qqddq20@q", ""),
        ("dd" + "." * 20, ""),
        (":3normal Atyped<CR>", f"{BEFORE}typed{AFTER}沈秋没有回头。"),
    ],
)
def test_the_edit_goes_through_and_the_locks_stay(nvim, keys, prose):
    if keys.startswith(":%!"):
        require_program(keys[3:].split()[0])
    nvim.open(TWO_LOCKS)
    nvim.press(keys)
    assert_stands_alone(nvim.text, LOCK, OTHER_LOCK)
    if prose is None:
        assert all(prose_of(nvim.text).count(end) == 1 for end in ("dark.", "spoke.", "回头。"))
    else:
        assert prose_of(nvim.text) == prose_of(prose)


def test_gq_wraps_the_prose_and_the_lock_still_holds(nvim):
    nvim.open(LOCKED_STORY)
    nvim.press(":setlocal textwidth=30<CR>gggqG")
    assert nvim.text.startswith("Marta opened the door. The\nhall was dark.\n\n> Muse:")
    wrapped = nvim.text
    nvim.press(":g/^>/d<CR>")
    assert nvim.text == wrapped
    assert [lock["lockId"] for lock in nvim.status()["locks"]] == ["keeper-1"]


@pytest.mark.parametrize("keys", [":3normal yyGp<CR>", ":3normal yyp<CR>", ":3t$<CR>", "jyjGp"])
def test_a_copy_is_plain_text(nvim, keys):
    nvim.open(LOCKED_STORY)
    nvim.press(keys)
    assert_stands_alone(nvim.text, LOCK)
    assert nvim.text.split("\n").count("> Muse: The lighthouse keeper is lying.") == 1


def test_a_lock_may_be_moved_whole(nvim):
    nvim.open(LOCKED_STORY)
    nvim.press(":3,4m0<CR>")
    assert nvim.text == f"{LOCK}\n\n{BEFORE}\n\n{AFTER}\n"


def test_a_repair_leaves_registers_search_and_dot_repeat_alone(nvim):
    nvim.open(f"{LOCKED_STORY}\none\ntwo\nthree\n")
    nvim.press("/door<CR>yiwjdj")
    assert [nvim.api.funcs.getreg(name) for name in '"01/'] == [
        f"\n{LOCK}\n",
        "door",
        f"\n{LOCK}\n",
        "door",
    ]
    nvim.press("Gk.")
    assert nvim.text == f"{LOCKED_STORY}\none\n"


def test_a_change_that_was_repaired_midway_repeats_as_typed(nvim):
    nvim.open(f"{LOCKED_STORY}\none\ntwo\nthree\n")
    nvim.press("jcjNew words<Esc>Gk.")
    assert_stands_alone(nvim.text, LOCK)
    assert nvim.text.count("New words") == 2
    assert nvim.text.endswith("one\nNew words\n")


@pytest.mark.parametrize("row", [2, 4])
def test_words_typed_on_the_blank_line_beside_a_lock_stay_there(nvim, row):
    nvim.open(LOCKED_STORY)
    nvim.press(f"{row}Gi她 said so<Esc>")
    assert_stands_alone(nvim.text, LOCK)
    assert nvim.text.split("\n").count("她 said so") == 1


def test_a_file_that_ends_in_a_lock_can_be_written_on(nvim):
    nvim.open(f"{BEFORE}\n\n{LOCK}\n")
    nvim.press("GoOn we go.<Esc>")
    assert nvim.text == f"{BEFORE}\n\n{LOCK}\n\nOn we go.\n"


@pytest.mark.parametrize("keys", ["ggdG:wq<CR>", "jdjZZ", ":%d|x<CR>", ":3d|wqa<CR>"])
def test_deleting_straight_into_a_quit_saves_the_lock(start_nvim, keys):
    nvim = start_nvim()
    nvim.open(LOCKED_STORY)
    process = psutil.Process(nvim.api.funcs.getpid())
    written = nvim.path.stat().st_mtime_ns
    nvim.api.input(keys)
    until(lambda: has_ended(process))
    assert nvim.path.stat().st_mtime_ns != written
    assert_stands_alone(nvim.path.read_text(), LOCK)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_lock_deleted_before_the_server_has_started_comes_back(start_nvim):
    nvim = start_nvim()
    nvim.begin(LOCKED_STORY)
    nvim.press(":3d<CR>")
    nvim.until(lambda: nvim.text == LOCKED_STORY)


@pytest.mark.parametrize(
    "story",
    [LOCKED_STORY.replace("\n", "\r\n"), "\ufeff" + LOCKED_STORY, f"a\rb😀\0\f\n\n{LOCKED_STORY}"],
    ids=["crlf", "bom", "control"],
)
def test_a_repaired_file_is_saved_byte_for_byte(nvim, story):
    nvim.open(story)
    nvim.press(":g/Muse/d<CR>:silent w<CR>")
    assert nvim.path.read_bytes() == story.encode()


def test_a_thousand_deletion_attempts(nvim):
    chance = random.Random(0)
    attacks = [
        ":{row}d<CR>",
        ":{row}normal 0{column}lx<CR>",
        ":{row}normal 0{column}ld3w<CR>",
        ":{row}normal 0{column}lD<CR>",
        ":{row}normal 0{column}ld0<CR>",
        ":{row}normal S<CR>",
        ":{row}s/lock.*//<CR>",
        ":g/^>/d<CR>",
        "{above}Gdj",
        "{above}GVjjd",
        "{below}Gdk",
        "{above}G<C-v>j$d",
    ]
    nvim.open(TWO_LOCKS)
    for _ in range(1000):
        row = nvim.text.split("\n").index(chance.choice([LOCK, OTHER_LOCK])) + 1
        column = chance.randint(1, 30)
        keys = chance.choice(attacks).format(row=row, above=row - 1, below=row + 1, column=column)
        tick = nvim.api.current.buffer.vars["changedtick"]
        nvim.press(keys)
        assert nvim.api.current.buffer.vars["changedtick"] > tick, keys
        assert lock_lines(nvim.text) == [LOCK, OTHER_LOCK], keys
    assert_stands_alone(nvim.text, LOCK, OTHER_LOCK)
    assert prose_of(nvim.text) == prose_of(TWO_LOCKS)

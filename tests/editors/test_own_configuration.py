"""``impetus write`` adds to a writer's own set-up, and changes none of it."""

import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.editors.sessions import ESCAPE, Emacs, Helix, Neovim, control
from tests.editors.terminal import Terminal
from tests.support.programs import require_program
from tests.support.story import AFTER, LOCK, LOCKED_STORY, lock_lines, quick_muse

pytestmark = pytest.mark.slow

CLIENTS = Path(__file__).parents[2] / "clients"

# Each binds Ctrl-T to type a word. Neovim's also resets the runtimepath, as lazy.nvim does.
OWN_FILES = {
    Neovim: {
        ".config/nvim/init.lua": """
            vim.keymap.set("i", "<C-t>", "mine")
            vim.opt.runtimepath = vim.tbl_filter(function(folder)
              return not folder:find("clients.neovim")
            end, vim.opt.runtimepath:get())
            vim.o.loadplugins = false
            vim.g.impetus_cmd = { "an-older-install" }
        """
    },
    Helix: {
        ".config/helix/config.toml": 'theme = "own"\n[keys.insert]\nC-t = "@mine"',
        ".config/helix/themes/own.toml": 'inherits = "onedark"',
        ".config/helix/languages.toml": '[[language]]\nname = "markdown"\nlanguage-servers = []',
    },
    Emacs: {
        ".emacs.d/init.el": """
            (keymap-global-set "C-t" (lambda () (interactive) (insert "mine")))
            (setq make-backup-files nil eglot-confirm-server-edits 'diff)
        """
    },
}


def put(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize("kind", [Neovim, Helix, Emacs])
@pytest.mark.parametrize("name", ["new.md", "new.txt"])
def test_muse_runs_beside_the_writers_own_keys(write, configure, user_home, kind, name) -> None:
    put(user_home, OWN_FILES[kind])
    session = write(kind, None, "muse", quick_muse(awayAfter=1), name)
    session.wait_for("Muse: ")
    configure({})
    session.start_typing()
    session.press(control("t"))
    session.wait_for("mine\n")
    session.stop_typing()
    text = session.save_until(lambda text: "mine" in text)
    assert text.strip() == f"{lock_lines(text)[0]}\n\nmine"
    assert list(session.path.parent.iterdir()) == [session.path]
    assert {name: (user_home / name).read_text() for name in OWN_FILES[kind]} == OWN_FILES[kind]


def test_a_folders_settings_do_not_reach_the_server_through_emacs(write, user_home, tmp_path):
    theirs = '(:impetus (:provider (:kind "openai" :baseUrl "none") :language "zh"))'
    put(tmp_path, {".dir-locals.el": f"((nil . ((eglot-workspace-configuration . {theirs}))))"})
    put(user_home, {".emacs.d/init.el": "(setq impetus-settings '(:awayAfter 1))"})
    session = write(Emacs, "“Café,” she said.", "muse", quick_muse(awayAfter=0))
    session.wait_for("> Muse: ")
    session.press(f"{ESCAPE}xeglot-events-buffer\r")
    session.wait_for("EGLOT")
    # Beyond ASCII the log holds raw bytes, and Emacs would ask how to save them.
    as_bytes = control("x") + "\rcraw-text\r"
    session.press(control("x") + "o" + as_bytes + control("xw") + "events.log\r")
    events = tmp_path / "events.log"
    session.wait_until(lambda: events.exists() and "applyEdit" in events.read_text(), "the log")
    assert '"initializationOptions":{"awayAfter":1}' in events.read_text()
    assert "openai" not in events.read_text()


def test_emacs_saves_a_lock_that_was_deleted_straight_into_the_save(write) -> None:
    session = write(Emacs, LOCKED_STORY)
    session.press(Emacs.delete_all_keys + Emacs.save_keys)
    session.wait_until(lambda: session.saved and AFTER not in session.saved, "the save")
    assert session.saved.strip() == LOCK


def test_the_quit_key_of_emacs_ends_nothing(write) -> None:
    session = write(Emacs, LOCKED_STORY)
    session.wait_for("/50 words")  # Until Eglot has connected, the key would cancel that.
    session.press(control("g"))
    session.wait_for("Quit")
    session.press(control("xc"))
    session.wait_until(lambda: not session.process.isalive(), "the exit")
    assert session.process.exitstatus == 0


def test_a_client_without_versioned_edits_gets_messages_only(write, user_home) -> None:
    unversioned = """
        (advice-add 'eglot-client-capabilities :filter-return
          (lambda (all) (plist-put (plist-get all :workspace) :workspaceEdit nil) all))
    """
    put(user_home, {".emacs.d/init.el": f"(with-eval-after-load 'eglot {unversioned})"})
    session = write(Emacs, AFTER, "muse", quick_muse(awayAfter=1))
    session.wait_for("Muse: ")
    session.type("!")
    assert session.save_until(lambda text: "!" in text).strip() == AFTER + "!"
    session.press(control("h") + "e")
    session.wait_for("will not edit your text")


@pytest.mark.parametrize("kind", [Helix, Emacs])
def test_the_ready_configuration_works_as_it_is(kind, user_home, tmp_path, monkeypatch) -> None:
    shutil.copytree(CLIENTS / "helix", user_home / ".config" / "helix")
    init = rf"""
        (add-to-list 'load-path "{CLIENTS / "emacs"}")
        (require 'impetus)
        (add-to-list 'auto-mode-alist '("\\.md\\'" . impetus-text-mode))
    """
    put(user_home, {".emacs.d/init.el": init})
    put(tmp_path, {"draft.md": LOCKED_STORY})
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    command = [require_program(kind.program), *kind.options.split(), "draft.md"]
    with closing(Terminal(command, tmp_path)) as terminal:

        def shows_the_hint() -> bool:
            terminal.press(
                ESCAPE if kind is Helix else ""
            )  # Helix asks for hints only after a key.
            terminal.watch(0.5)
            return "5/50 words" in terminal.screen

        terminal.wait_until(shows_the_hint, "the hint")

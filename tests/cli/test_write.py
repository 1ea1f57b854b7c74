"""Choosing and starting an editor. Real ones are in tests/editors; these record their start."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from impetus_lock.cli.editors.choice import choose
from impetus_lock.store.home import Home
from impetus_lock.store.server_store import SqliteServerStore
from tests.support.programs import run_impetus

pytestmark = pytest.mark.slow

STAND_IN = """#!{python}
import json, os, sys
if sys.argv[-1] in ("--version", "--list-extensions"):
    print({answer!r})
else:
    print(json.dumps({{"argv": sys.argv, "config": os.environ.get("XDG_CONFIG_HOME")}}))
    sys.exit(7)
"""
ANSWERS = {
    "nvim": "NVIM v0.11.0",
    "hx": "helix 25.07.1",
    "helix": "helix 25.07.1",
    "emacs": "GNU Emacs 30.2",
    "code": "other.extension\nimpetus-lock.impetus-lock",
}


@pytest.fixture(autouse=True)
def desk(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "my programs").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path / "my programs"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for name in ("VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)


def install(name: str, answer: str | None = None) -> Path:
    program = Path(os.environ["PATH"], name)
    program.write_text(STAND_IN.format(python=sys.executable, answer=answer or ANSWERS[name]))
    program.chmod(0o755)
    return program


def put(name: str, text: str) -> Path:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return Path(name)


def started(*arguments: object) -> dict:
    result = run_impetus("write", *arguments)
    assert (result.returncode, result.stderr) == (7, "")
    return json.loads(result.stdout)


def refusal(*arguments: object) -> str:
    result = run_impetus("write", *arguments)
    assert (result.returncode, result.stdout, result.stderr[:9]) == (1, "", "impetus: ")
    assert invited() is None
    return result.stderr


def invited() -> str | None:
    uri = Path("a.md").absolute().as_uri()
    with closing(SqliteServerStore(Home.locate())) as server:
        server.attach(uri)
        return next((message.mode for message in server.receive([uri])), None)


@pytest.mark.parametrize(
    ("installed", "variables", "options", "expected"),
    [
        ("emacs hx nvim", {}, [], "nvim"),
        ("emacs helix", {}, [], "helix"),
        ("emacs hx nvim", {"VISUAL": "emacs -nw", "EDITOR": "hx"}, [], "emacs -nw"),
        ("hx nvim", {"VISUAL": "nano", "EDITOR": "hx"}, [], "hx"),
        ("emacs nvim", {"EDITOR": "emacsclient -t"}, [], "emacs --no-splash"),
        ("hx", {"VISUAL": 'unclosed "quote', "EDITOR": "nvim"}, [], "hx"),
        ("hx nvim", {"EDITOR": "nvim"}, ["--editor", "Helix"], "hx"),
        ("hx nvim", {}, ["--editor", "my programs/hx"], "hx"),
    ],
)
def test_the_choice_of_editor(monkeypatch, installed, variables, options, expected) -> None:
    for name in installed.split():
        install(name)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    program, *arguments = started("a.md", *options)["argv"]
    assert " ".join([Path(program).name, *arguments]).startswith(expected + " ")


@pytest.mark.parametrize(("options", "mode"), [([], "muse"), (["--mode", "loki"], "loki")])
def test_the_mode_waits_for_the_server_and_no_file_is_made(options, mode) -> None:
    install("nvim")
    started("a.md", *options)
    assert (invited(), Path("a.md").exists()) == (mode, False)


def test_with_no_file_it_opens_the_chapter_last_written_in() -> None:
    install("nvim")
    first = started(put("a.md", "One."))
    assert started() == first


def test_coming_back_goes_to_the_line_and_leaves_the_mode_to_the_book(editor) -> None:
    install("nvim")
    install("code")
    chapter = editor.open("One.\n\nTwo.\n\nThree.\n")
    chapter.replace(10, 10, "!")
    chapter.save()
    chapter.status()
    assert "normal! 3G$" in started()["argv"]
    editor.wait_until(lambda: "You stopped in draft: “One. Two.!”" in editor.messages)
    assert chapter.status()["mode"] == "off"
    assert started("--editor", "code", "--mode", "muse")["argv"][-1] == f"{chapter.path}:3:6"
    editor.wait_until(lambda: chapter.status()["mode"] == "muse")


def test_an_old_neovim_is_named_or_passed_over(capsys) -> None:
    install("nvim", "NVIM v0.9.5")
    assert choose(None) is None
    assert "version 0.9, and 0.11" in capsys.readouterr().err
    program = install("hx")
    assert "version 0.9, and 0.11" in refusal("a.md", "--editor", "nvim")
    assert started("a.md")["argv"][0] == str(program)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.md", "--editor", "nano"], "Choose one of"),
        (["a.md", "--editor", "emacs"], "not found"),
        (["a.md", "--editor", "hx"], "no display"),
        (["."], "is a folder"),
        (["missing/a.md"], "no folder"),
        (["a.docx"], "ends in .md"),
    ],
)
def test_bad_input_is_explained(arguments, cause) -> None:
    install("nvim")
    install("hx").write_text("#!/bin/sh\necho no display >&2; exit 1")
    assert cause in refusal(*arguments)


def test_vs_code_needs_its_extension_and_a_file() -> None:
    install("code", "other.extension")
    assert "code --install-extension" in refusal("a.md", "--editor", "code")
    assert not Path("a.md").exists()
    install("code")
    assert started("a.md")["argv"][1:] == ["--goto", f"{Path('a.md').absolute()}:1"]
    assert Path("a.md").read_text() == ""
    put("a.md", "One.\n\nTwo.")
    assert started("a.md")["argv"][-1].endswith("a.md:3:5")
    assert Path("a.md").read_text() == "One.\n\nTwo."


def test_helix_keeps_the_writers_settings_and_other_programs_theirs() -> None:
    install("hx")
    put("config/git/config", "mine")
    gone = put("config/gone", "")
    put("config/helix/config.toml", "editor.soft-wrap.enable = false")
    put(
        "config/helix/languages.toml",
        """
        language-server.impetus = { command = "older", config = { sound = false } }
        language = [
            { name = "rust", auto-format = false },
            { name = "markdown", text-width = 60, language-servers = ["harper", "impetus"] },
        ]
        """,
    )
    started("a.md")
    gone.unlink()
    folder = Path(started("a.md")["config"])
    assert sorted(entry.name for entry in folder.iterdir()) == ["git", "helix"]
    assert (folder / "git/config").read_text() == "mine"
    editor = tomllib.loads((folder / "helix/config.toml").read_text())["editor"]
    assert editor == {"soft-wrap": {"enable": False}, "lsp": {"display-inlay-hints": True}}
    languages = tomllib.loads((folder / "helix/languages.toml").read_text())
    assert languages["language"][:2] == [
        {"name": "rust", "auto-format": False},
        {"name": "markdown", "text-width": 60, "language-servers": ["impetus", "harper"]},
    ]
    server = languages["language-server"]["impetus"]
    assert (server["command"], server["config"]) == (sys.executable, {"sound": False})
    assert server["environment"] == {"XDG_CONFIG_HOME": os.environ["XDG_CONFIG_HOME"]}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("config/helix/config.toml", "theme = "),
        ("config/helix/languages.toml", "[language]\nname = 'markdown'"),
        (".helix/languages.toml", "[[language]]\nname = 'markdown'\nlanguage-servers = []"),
    ],
)
def test_helix_configuration_that_would_shut_the_server_out_is_named(name, text) -> None:
    install("hx")
    assert str(put(name, text).absolute()) in refusal("a.md")


def test_a_wheel_built_from_the_sdist_finds_the_editors_files(monkeypatch) -> None:
    def build(kind: str, source: Path) -> Path:
        command = [sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", Path.cwd() / kind]
        subprocess.run(command, cwd=source, check=True, capture_output=True)
        (archive,) = Path(kind).iterdir()
        shutil.unpack_archive(archive, f"{kind}.out", "zip" if kind == "wheel" else None)
        return Path(f"{kind}.out").absolute()

    (source,) = build("sdist", Path(__file__).parents[2]).iterdir()
    assert not [*source.rglob("node_modules"), *source.rglob("dist")]
    monkeypatch.setenv("PYTHONPATH", str(site := build("wheel", source)))
    clients = site / "impetus_lock" / "clients"
    install("emacs")
    assert str(clients / "emacs" / "impetus.el") in started("a.md")["argv"]
    for name in (
        "emacs/impetus.el",
        "helix/languages.toml",
        "neovim/plugin/impetus.lua",
        "room/dist/room.js",
    ):
        assert (clients / name).is_file()

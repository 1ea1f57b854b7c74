"""The package as a user gets it: in a new environment, far from the checkout."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.editors.terminal import Terminal
from tests.room.support import RoomProcess, Tab
from tests.support.browser import chromium
from tests.support.programs import IMPETUS, require_program

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)


def must(*command, cwd):
    result = run(*command, cwd=cwd)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def built(kind, folder):
    must(sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", folder / kind, cwd=ROOT)
    return next((folder / kind).iterdir())


def from_wheel(folder):
    return f"impetus-lock[serve] @ {built('wheel', folder).as_uri()}"


def from_git(folder):
    git = require_program("git")
    shutil.unpack_archive(built("sdist", folder), folder / "source")
    (source,) = (folder / "source").iterdir()
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for arguments in (["init"], ["add", "."], [*identity, "commit", "--message=Source"]):
        must(git, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def programs_but_node(folder):
    folder.mkdir()
    for name in {program.name for place in os.get_exec_path() for program in Path(place).glob("*")}:
        if name not in ("node", "nodejs", "npm", "npx", "deno") and (path := shutil.which(name)):
            (folder / name).symlink_to(path)
    return folder


@pytest.fixture(scope="module", params=[from_wheel, from_git])
def impetus(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    uv, scripts = (sys.executable, "-m", "uv"), folder / "env" / "bin"
    must(*uv, "venv", "--python", sys.executable, "env", cwd=folder)
    package = request.param(folder)
    with pytest.MonkeyPatch.context() as machine:
        machine.setenv("PATH", str(programs_but_node(folder / "programs")))
        must(*uv, "pip", "install", "--python", scripts / "python", package, cwd=folder)
    return scripts / "impetus"


@pytest.fixture(autouse=True)
def no_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_the_demo_runs_and_a_missing_extra_is_named(impetus, tmp_path):
    assert "Loki" in must(impetus, "demo", cwd=tmp_path)
    result = run(impetus, "listen", cwd=tmp_path)
    assert result.returncode == 1 and "[voice]" in result.stderr


def test_the_room_provokes_a_blank_page(impetus, impetus_home, tmp_path):
    (impetus_home / "config.toml").write_text("muse.stuckSeconds = 1")
    command = [impetus, "room", tmp_path / "new.md", "--no-browser", "--port=0"]
    with chromium() as browser, RoomProcess(command=command) as room:
        tab = Tab(browser.new_context(), room.address).ready()
        tab.cards.first.wait_for()
    assert tab.errors == []


@pytest.mark.parametrize("kind", ["docx", "epub"])
def test_a_manuscript_is_imported_and_its_book_exported(impetus, tmp_path, kind):
    lock = "> Muse: Who is lying? <!-- lock:a -->"
    draft = f"# One\n\nMarta listened.\n\n{lock}\n\n# 二\n\n她推开了门。\n"
    (tmp_path / "draft.md").write_text(draft, "utf-8")
    must(impetus, "import", "draft.md", "-o", "novel", cwd=tmp_path)
    must(impetus, "export", "novel", "-o", f"novel.{kind}", cwd=tmp_path)
    text = must(require_program("pandoc"), f"novel.{kind}", "--to=plain", cwd=tmp_path)
    assert "Marta listened." in text and "她推开了门。" in text
    assert "lying" not in text


def test_a_page_that_cannot_be_built_fails_only_in_ci(tmp_path, monkeypatch):
    shutil.unpack_archive(built("sdist", tmp_path), tmp_path / "source")
    (source,) = (tmp_path / "source").iterdir()
    (source / "clients/room/deno.lock").write_text("damaged")
    build = (sys.executable, "-m", "hatchling", "build", "-t", "wheel")
    monkeypatch.setenv("CI", "true")
    assert "deno" in run(*build, cwd=source).stderr and not list(source.glob("dist/*.whl"))
    monkeypatch.delenv("CI")
    must(*build, cwd=source)
    shutil.unpack_archive(next(source.glob("dist/*.whl")), tmp_path / "site", "zip")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    result = run(*IMPETUS, "room", "--no-browser", "--port=0", cwd=tmp_path)
    assert result.returncode == 1 and "install again" in result.stderr
    assert must(*IMPETUS, "history", cwd=tmp_path)


def test_write_provokes_a_blank_page_in_neovim(impetus, impetus_home, tmp_path, monkeypatch):
    require_program("nvim")
    monkeypatch.setenv("TERM", "xterm-256color")
    (impetus_home / "config.toml").write_text("muse.stuckSeconds = 1")
    command = [str(impetus), "write", "new.md", "--editor", "nvim --clean -n"]
    with closing(Terminal(command, tmp_path)) as terminal:
        terminal.wait_for("Muse: ")
        assert "<!-- lock:" not in terminal.screen, "The plugin hides the marker"

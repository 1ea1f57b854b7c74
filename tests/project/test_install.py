"""The package as a user gets it: in a new environment, far from the checkout."""

import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.editors.terminal import Terminal
from tests.support.programs import require_program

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
    return built("wheel", folder)


def from_git(folder):
    git = require_program("git")
    shutil.unpack_archive(built("sdist", folder), folder / "source")
    (source,) = (folder / "source").iterdir()
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for arguments in (["init"], ["add", "."], [*identity, "commit", "--message=Source"]):
        must(git, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module", params=[from_wheel, from_git])
def impetus(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    uv, scripts = (sys.executable, "-m", "uv"), folder / "env" / "bin"
    must(*uv, "venv", "--python", sys.executable, "env", cwd=folder)
    must(*uv, "pip", "install", "--python", scripts / "python", request.param(folder), cwd=folder)
    return scripts / "impetus"


@pytest.fixture(autouse=True)
def no_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_the_demo_runs_and_a_missing_extra_is_named(impetus, tmp_path):
    assert "Loki" in must(impetus, "demo", cwd=tmp_path)
    for command, extra in (("serve", "[serve]"), ("listen", "[voice]")):
        result = run(impetus, command, cwd=tmp_path)
        assert result.returncode == 1 and extra in result.stderr


def test_write_provokes_a_blank_page_in_neovim(impetus, impetus_home, tmp_path, monkeypatch):
    require_program("nvim")
    monkeypatch.setenv("TERM", "xterm-256color")
    (impetus_home / "config.toml").write_text("muse.stuckSeconds = 1")
    command = [str(impetus), "write", "new.md", "--editor", "nvim --clean -n"]
    with closing(Terminal(command, tmp_path)) as terminal:
        terminal.wait_for("Muse: ")
        assert "<!-- lock:" not in terminal.screen, "The plugin hides the marker"

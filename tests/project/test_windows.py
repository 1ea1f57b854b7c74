"""What only Windows does. ``make wine`` runs these elsewhere."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.programs import run_impetus
from tests.support.wire import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows, or Wine")

_CLI = """
import json, pathlib, sys
print("impetus-lock.impetus-lock")
pathlib.Path(__file__).with_name("arguments.json").write_text(json.dumps(sys.argv[1:]))
"""


_LOADING_NUMPY = """
import os, threading, time
from impetus_lock.stdin import take_stdin
threading.Thread(target=os.read, args=(take_stdin(), 1), daemon=True).start()
time.sleep(0.5)
import numpy
os._exit(0)
"""


def test_numpy_loads_while_the_editor_s_pipe_is_being_read():
    with subprocess.Popen([sys.executable, "-c", _LOADING_NUMPY], stdin=subprocess.PIPE) as child:
        assert child.wait(PATIENCE) == 0


def expands_twice():
    environment = {**os.environ, "OUTER": "%INNER%", "INNER": "twice"}
    return b"twice" in subprocess.check_output("echo %OUTER%", shell=True, env=environment)


@pytest.mark.parametrize("name", ["Q&A.md", "(a^b) !OS! 第一章.md", "100% %OS%.md"])
def test_a_file_name_passes_through_code_cmd_as_it_is(tmp_path, monkeypatch, name):
    if "%" in name and expands_twice():
        pytest.skip("Wine's cmd.exe expands a value again, so no batch file can pass this name on")
    folder = tmp_path / "VS Code"
    folder.mkdir()
    (folder / "cli.py").write_text(_CLI)
    (folder / "code.cmd").write_text(f'@echo off\n"{sys.executable}" "%~dp0cli.py" %*\n')
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)

    result = run_impetus("write", tmp_path / name, "--editor", "code")

    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads((folder / "arguments.json").read_text()) == ["--goto", f"{tmp_path / name}:1"]


def test_a_file_has_one_history_in_any_case(editor, tmp_path):
    buffer = editor.open("It was late.\n", "Draft.md")
    lock = buffer.provoke()
    buffer.save()
    buffer.close()

    assert (
        lock["content"]
        in run_impetus("history", str(tmp_path / "DRAFT.MD").swapcase(), "--json").stdout
    )


def test_a_book_goes_out_to_word_and_comes_back(tmp_path):
    (draft := tmp_path / "第一章.md").write_text("# 一\n\n夜深了。\n", encoding="utf-8")
    assert run_impetus("export", draft, "-o", tmp_path / "书.docx").returncode == 0
    result = run_impetus("import", tmp_path / "书.docx", "-o", tmp_path / "book")

    assert result.returncode == 0, result.stderr
    assert "夜深了。" in run_impetus("export", tmp_path / "book").stdout

"""Finding, installing and losing the server."""

import sys
from pathlib import Path

import pytest
import uv

from tests.support.story import BEFORE, lock_lines
from tests.support.waiting import PATIENCE, becomes

pytestmark = pytest.mark.slow


@pytest.fixture
def bare_machine(vscode, tmp_path):
    """An empty folder that stands for the PATH, with no server installed."""
    change = "const before = { ...process.env }; Object.assign(process.env, to); return before"
    bare = {
        "PATH": str(tmp_path),
        "HOME": str(tmp_path),
        # Only uv looks here, which spares it the download of a Python.
        "UV_PYTHON_SEARCH_PATH": str(Path(sys.executable).resolve().parent),
        "UV_PYTHON_DOWNLOADS": "never",
    }
    original = vscode.evaluate(change, to=bare)
    yield tmp_path
    vscode.evaluate(change, to=original)
    vscode.evaluate(
        """const storage = vscode.Uri.file(path);
        await vscode.workspace.fs.delete(storage, { recursive: true }).then(null, () => {})""",
        path=str(vscode.root / "data/User/globalStorage/impetus-lock.impetus-lock"),
    )
    vscode.command("impetusLock.restart")


@pytest.mark.parametrize("installer", ["python3", "uv"])
def test_first_run_says_what_to_install_and_then_installs_the_wheel(
    vscode, bare_machine, installer
):
    python = Path(sys.executable).resolve()
    program = python if installer == "python3" else uv.find_uv_bin()
    vscode.open(BEFORE)
    vscode.command("impetusLock.restart")
    advice = vscode.notification("needs Python 3.11 to 3.15")
    advice.wait_for()
    assert vscode.page.locator(".notification-list-item").count() == 1

    (bare_machine / installer).symlink_to(program)
    advice.get_by_role("button", name="Try again").click()
    vscode.notification("Setting up Impetus Lock").wait_for()
    vscode.status_item("stuck").wait_for(timeout=8 * PATIENCE * 1000)
    assert "globalStorage" in vscode.server.cmdline()[0]
    vscode.command("workbench.action.focusActiveEditorGroup")
    assert lock_lines(vscode.provoke())


def test_the_configured_program_comes_first_and_a_wrong_one_is_named(vscode, tmp_path):
    vscode.open(BEFORE)
    program = tmp_path / "my impetus"
    vscode.configure({"impetus.serverPath": str(program)})
    advice = vscode.notification("Correct or clear the setting impetus.serverPath")
    advice.wait_for()
    program.symlink_to(Path(sys.executable).with_name("impetus"))
    advice.get_by_role("button", name="Try again").click()
    vscode.status_item("stuck").wait_for()
    assert str(program) in vscode.server.cmdline()


def test_a_server_that_dies_comes_back_with_its_mode_and_locks(vscode):
    vscode.open(BEFORE)
    vscode.set_mode("muse")
    text = vscode.provoke()
    vscode.logs.expect("got closed|SIGKILL|EPIPE|failed")
    vscode.server.kill()
    vscode.status_item("stuck").wait_for(state="hidden")
    vscode.type("Still here")
    vscode.status_item("mode").filter(has_text="Muse").wait_for()
    assert vscode.text == f"{text}Still here"
    assert len(vscode.status["locks"]) == 1


def test_a_command_given_as_the_server_starts_has_the_writers_settings(vscode):
    vscode.open(BEFORE)
    vscode.configure({"impetus.language": "zh"})
    status = vscode.evaluate(
        """await vscode.commands.executeCommand("impetusLock.restart");
        await editor.edit((edit) => edit.insert(editor.selection.active, " She"));
        const uri = editor.document.uri.toString();
        return vscode.commands.executeCommand("impetus.setMode", { uri, mode: "off" })"""
    )
    assert status["todayLabel"].startswith("今")


def test_with_no_server_editing_undo_and_saving_go_on(vscode, tmp_path):
    path = vscode.open(BEFORE)
    text = vscode.provoke()
    broken = tmp_path / "impetus"
    broken.write_text("#!/bin/sh\nexit 1\n")
    broken.chmod(0o755)
    vscode.logs.expect(".")
    vscode.configure({"impetus.serverPath": str(broken)})
    vscode.notification("did not start").wait_for()
    assert vscode.page.locator(".notification-list-item").count() == 1
    vscode.type("kept lost")
    vscode.press("Control+Z", "Control+S")
    becomes(path.read_text, f"{text}kept")

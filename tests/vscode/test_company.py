"""A window of its own: the workspace is not trusted, and a modal editor is installed."""

import pytest

from tests.support.story import BEFORE, CHINESE_STORY, LOCK
from tests.support.waiting import eventually
from tests.vscode.support import extensions
from tests.vscode.support.launch import launch
from tests.vscode.support.scenes import compose_under_fire

pytestmark = pytest.mark.slow

WORKSPACE_SETTINGS = {
    "impetus.muse.stuckSeconds": 5000,
    "impetus.provider.kind": "service",
    "impetus.serverPath": "not-a-program",
}


@pytest.fixture(scope="module")
def shared_window(browser, vsix, tmp_path_factory):
    packages = [vsix, extensions.vim_stand_in(tmp_path_factory.mktemp("vim"))]
    with launch(browser, packages, trusted=False, workspace_settings=WORKSPACE_SETTINGS) as window:
        yield window


def test_the_first_sound_leaves_the_sidebar_alone_and_chinese_has_no_boxes(vscode):
    """It comes first, while the workspace is untrusted and nothing has sounded."""
    vscode.command("workbench.view.search")
    vscode.open(CHINESE_STORY)
    vscode.provoke()
    offer = vscode.status_item("sound")
    offer.wait_for()
    assert vscode.page.locator(".search-view").is_visible()
    assert vscode.page.locator(".unicode-highlight").count() == 0
    offer.click()
    frame = vscode.webview("audio")
    eventually(lambda: frame.evaluate("document.getElementById('clank').ended"))
    offer.wait_for(state="hidden")

    vscode.command("workbench.view.search")
    vscode.open(f"{LOCK}\n\n")
    vscode.press("Backspace")
    eventually(lambda: frame.evaluate("document.getElementById('bonk').ended"))
    assert vscode.page.locator(".search-view").is_visible()


def test_vim_can_start_after_us_and_composition_waits_for_a_pause(vscode):
    vscode.open(BEFORE)
    vim = 'return vscode.extensions.getExtension("vscodevim.vim").activate()'
    assert vscode.evaluate(vim) == "started"
    compose_under_fire(vscode, strikes=2)


def test_backspace_beside_a_lock_is_ours_only_where_vim_would_erase(vscode):
    """With no Vim here to take it, a key that we leave alone erases, and shows in the version."""
    ours = {"Insert": True, "Replace": True, "Disabled": True}
    vims = ["Normal", "Visual", "VisualLine", "CommandlineInProgress", "SearchInProgressMode"]
    for mode, is_ours in (dict.fromkeys(vims, False) | ours).items():
        vscode.command("setContext", "vim.active", mode != "Disabled")
        vscode.command("setContext", "vim.mode", mode)
        vscode.open(f"{LOCK}\n\n|{BEFORE}")
        vscode.press("Backspace")
        assert (vscode.evaluate("return editor.document.version") == 1) == is_ours, mode


def test_a_workspace_sets_the_pace_once_trusted_but_never_the_program_or_provider(vscode):
    vscode.open(BEFORE)
    vscode.set_mode("muse")
    assert vscode.status["stuckInSeconds"] <= 60

    vscode.command("workbench.trust.manage")
    vscode.page.locator(".workspace-trust-editor .monaco-button", has_text="Trust").first.click()
    eventually(lambda: vscode.evaluate("return vscode.workspace.isTrusted"))
    vscode.press("Escape")
    vscode.open(BEFORE)
    vscode.set_mode("muse")
    eventually(lambda: vscode.status["stuckInSeconds"] > 4000)
    vscode.provoke()

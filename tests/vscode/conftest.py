"""One code-server and one browser serve every test that takes ``vscode``."""

from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser

from tests.support.browser import chromium
from tests.support.programs import require_program
from tests.vscode.support import extensions
from tests.vscode.support.launch import launch
from tests.vscode.support.window import Window


@pytest.fixture(scope="package")
def vsix(tmp_path_factory: pytest.TempPathFactory) -> Path:
    require_program("code-server")
    return extensions.package(tmp_path_factory.mktemp("vsix"))


@pytest.fixture(scope="package")
def browser() -> Iterator[Browser]:
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def shared_window(browser: Browser, vsix: Path) -> Iterator[Window]:
    with launch(browser, [vsix]) as window:
        yield window


@pytest.fixture
def vscode(shared_window: Window, tmp_path: Path) -> Iterator[Window]:
    """The window, with nothing open. A picture of how a test left it goes into its folder.

    The test fails if it leaves a warning or an error of ours in a log, unless it expects that.
    """
    yield shared_window
    shared_window.page.screenshot(path=tmp_path / "window.png")
    shared_window.reset()
    assert shared_window.logs.take_noise() == []

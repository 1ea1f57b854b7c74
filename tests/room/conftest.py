from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
import tomli_w
from playwright.sync_api import Browser, BrowserContext, expect

from tests.room.support import RoomProcess, Tab
from tests.support.browser import chromium
from tests.support.waiting import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="package")
def browser() -> Iterator[Browser]:
    with chromium() as running:
        yield running


@pytest.fixture
def context_options() -> dict:
    return {}


@pytest.fixture
def context(browser: Browser, context_options: dict) -> Iterator[BrowserContext]:
    """One browser profile: its tabs share their storage."""
    options = {"viewport": {"width": 1200, "height": 800}, "locale": "en-US", **context_options}
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options) as made:
        made.set_default_timeout(PATIENCE * 1000)
        yield made


@pytest.fixture
def configure(impetus_home: Path) -> Callable[..., None]:
    def write(settings: dict | None = None) -> None:
        quiet = {"dareChance": 0, "muse": {"stuckSeconds": 3600}}
        (impetus_home / "config.toml").write_text(tomli_w.dumps(quiet | (settings or {})))

    write()
    return write


@pytest.fixture
def start_room(configure) -> Iterator[Callable[..., RoomProcess]]:
    with ExitStack() as running:

        def start(*arguments: object, **options) -> RoomProcess:
            return running.enter_context(RoomProcess(*arguments, **options))

        yield start


@pytest.fixture
def visit(context: BrowserContext) -> Iterator[Callable[..., Tab]]:
    """Opens a tab on a room. An error in its console, such as a breach of the CSP, is a failure."""
    tabs: list[Tab] = []

    def open_tab(room: RoomProcess, **options) -> Tab:
        tabs.append(Tab(context, room.address, **options))
        return tabs[-1]

    yield open_tab
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def chapter(tmp_path: Path) -> Path:
    return tmp_path / "one.md"


@pytest.fixture
def write(chapter: Path, start_room, visit) -> Callable[..., Tab]:
    """A tab on a room on ``chapter``, which is given this text first."""

    def open_text(text: str, *arguments: str, **options) -> Tab:
        chapter.write_bytes(text.encode())
        return visit(start_room(chapter, *arguments), **options).ready()

    return open_text

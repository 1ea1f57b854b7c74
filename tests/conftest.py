"""What every test gets: a home of its own, an English locale and repeatable randomness."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.editor import Editor
from tests.support.transcriber import transcriber

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    # A busy machine says nothing about the code.
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def impetus_home(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Keeps a test, and the processes that it starts, away from the user's own data."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("IMPETUS_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def english_locale(monkeypatch: pytest.MonkeyPatch) -> None:
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.fixture
def start_editor(tmp_path: Path, impetus_home: Path) -> Iterator[Callable[..., Editor]]:
    """Starts simulated editors, each with a real server. Takes ``Editor``'s keywords."""
    with ExitStack() as running:
        yield lambda **options: running.enter_context(Editor(tmp_path, **options))


@pytest.fixture
def editor(start_editor: Callable[..., Editor]) -> Editor:
    """A well-behaved editor with default settings."""
    return start_editor()


@pytest.fixture
def voice() -> Iterator[dict[str, object]]:
    """The ``voice`` settings for a scripted transcriber."""
    with transcriber() as url:
        yield {"enabled": True, "baseUrl": url}

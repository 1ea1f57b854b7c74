from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.neovim.driver import Neovim


@pytest.fixture(scope="module")
def nvim(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Neovim]:
    """One Neovim and one server for a module. Each test starts with ``nvim.open``."""
    folder = tmp_path_factory.mktemp("neovim")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IMPETUS_HOME", str(folder / "home"))
        patch.setenv("XDG_STATE_HOME", str(folder / "state"))
        patch.setenv("LC_ALL", "C.UTF-8")
        shared = Neovim(folder)
    with closing(shared):
        yield shared


@pytest.fixture
def start_nvim(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[..., Neovim]]:
    """Starts a Neovim of the test's own, to quit or to harm. Takes ``Neovim``'s keywords."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    with ExitStack() as running:
        yield lambda **options: running.enter_context(closing(Neovim(tmp_path, **options)))

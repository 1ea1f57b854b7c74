"""A version is a file's text, though the plugin reports none of the last line's ending."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from impetus_lock.store.home import Home
from impetus_lock.store.versions import VersionStore
from tests.support.programs import run_impetus
from tests.support.story import AFTER, LOCKED_STORY, OTHER_LOCK, STORY
from tests.support.versions import kept_texts

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("present", "version"),
    [("", AFTER), (LOCKED_STORY, f"{STORY}\n\n{OTHER_LOCK}\n\n")],
    ids=["empty", "locks"],
)
def test_a_version_is_restored_in_the_buffer(start_nvim, present, version):
    nvim = start_nvim()
    nvim.open(present)
    with closing(VersionStore(Home.locate().store)) as store:
        store.keep(str(nvim.path), version)
        (kept,) = store.versions(str(nvim.path))
    with ThreadPoolExecutor(1) as pool:
        command = pool.submit(run_impetus, "restore", kept.token)
        nvim.until(command.done)
    nvim.settle()

    assert command.result().stderr == ""
    assert nvim.text == version.removesuffix("\n") + "\n"
    with closing(VersionStore(Home.locate().store)) as store:
        assert kept_texts(store, nvim.path)[-1] == (present or version)

from contextlib import closing

import pytest

from tests.support.loop import Study


@pytest.fixture
def study(impetus_home):
    study = Study(impetus_home / "store.sqlite3")
    with closing(study.journal):
        yield study

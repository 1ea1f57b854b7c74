import pytest

from tests.support.agent import renaming, streamed
from tests.support.model_server import ModelServer


@pytest.fixture
def model():
    with ModelServer(*map(streamed, renaming())) as server:
        yield server


@pytest.fixture
def start(start_editor, model):
    settings = {"provider": model.provider(timeoutSeconds=120)}
    return lambda **options: start_editor(settings=settings, **options)

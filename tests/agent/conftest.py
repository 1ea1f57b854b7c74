import pytest

from impetus_lock.llm.chat import ModelChat
from tests.support.agent import Bench
from tests.support.model_server import ModelServer


@pytest.fixture(scope="module")
def served():
    with ModelServer() as model:
        yield model, ModelChat(model.settings(timeout_seconds=60))


@pytest.fixture
def bench(served):
    model, chat = served
    model.calls.clear()
    return Bench(model, chat)

"""What both remote providers promise, against a server on loopback."""

import asyncio
import logging
import time
import traceback
from email.utils import formatdate

import pytest

from impetus_lock.app.providers import bare_provider
from impetus_lock.locale import ImpetusError
from impetus_lock.remote.endpoint import Endpoint
from impetus_lock.settings.model import ProviderSettings
from impetus_lock.store.home import Home
from tests.support.model_server import ModelServer, Reply, fails, hangs, refusing_url, says
from tests.support.requests import FINE, asking
from tests.support.story import LAST_SENTENCE, STORY
from tests.support.wire import PATIENCE

pytestmark = pytest.mark.slow

KEY = "sk-the-writers-own"
LIBRARIES = ("openai", "instructor", "httpx2", "httpcore2")


class Remote(ModelServer):
    """Plays a model or a service."""

    kind = "openai"

    def provokes(self, content=FINE):
        if self.kind == "openai":
            return says({"content": content})
        return Reply({"action": "provoke", "content": content, "action_id": "a1"})

    def client(self, **settings):
        return bare_provider(Home.locate(), self.settings(kind=self.kind, **settings))

    async def failure(self, *steps, **settings):
        self.script(*steps)
        with pytest.raises(ImpetusError) as raised:
            await self.client(**settings).intervene(asking())
        return raised.value


@pytest.fixture(params=["openai", "service"])
def remote(request, monkeypatch):
    monkeypatch.setenv("IMPETUS_API_KEY", KEY)
    with Remote() as server:
        server.kind = request.param
        yield server


@pytest.mark.parametrize(
    ("status", "advice"),
    [
        (400, "did not understand"),
        (401, "IMPETUS_API_KEY"),
        (402, "credit"),
        (403, "does not allow"),
        (404, "no such model"),
        (422, "fields"),
        (429, "limiting"),
        (500, "fault of its own"),
        (503, "fault of its own"),
    ],
)
async def test_each_status_has_its_message_and_costs_one_request(remote, status, advice):
    error = await remote.failure(fails(status), output_mode="json_schema")

    assert advice in error.phrase.en
    assert f"（{status}）" in error.phrase.zh
    has_another_path = (remote.kind, status) == ("service", 404)
    assert len(remote.calls) == 1 + has_another_path


async def test_a_refused_connection_names_the_address(remote):
    with refusing_url() as url:
        assert f"{url} cannot be reached" in str(await remote.failure(base_url=url))


async def test_one_deadline_covers_the_second_asking_too(remote):
    steps = remote.provokes("").after(0.6), remote.provokes().after(0.6)

    assert "within 1 s" in str(await remote.failure(*steps, timeout_seconds=1))


@pytest.mark.parametrize(
    "body", [b"", b"<html>Sign in</html>", b"[]", {"choices": []}, {"action": "delete"}]
)
async def test_a_reply_from_the_wrong_kind_of_server_points_at_the_settings(remote, body):
    assert "provider." in str(await remote.failure(Reply(body)))


async def test_a_redirect_does_not_take_the_manuscript_elsewhere(remote):
    with ModelServer() as elsewhere:
        error = await remote.failure(Reply(b"", 307, {"Location": elsewhere.url}))

    assert "redirects" in str(error)
    assert elsewhere.calls == []


async def test_an_unusable_answer_is_asked_for_again_under_a_new_key(remote):
    remote.script(remote.provokes(LAST_SENTENCE), remote.provokes())

    assert (await remote.client().intervene(asking())).content == FINE

    first, second = remote.calls
    assert first.key != second.key


async def test_a_second_unusable_answer_is_a_failure(remote):
    assert "was empty" in str(await remote.failure(remote.provokes(" ")))
    assert len(remote.calls) == 2


async def test_a_short_retry_after_is_waited_out_under_the_same_key(remote):
    remote.script(fails(429, retry_after=0.3), remote.provokes())

    assert (await remote.client().intervene(asking())).content == FINE

    first, second = remote.calls
    assert first.key == second.key
    assert second.at - first.at >= 0.29


@pytest.mark.parametrize("as_date", [False, True])
async def test_a_long_retry_after_is_reported_and_respected_by_later_calls(remote, as_date):
    remote.script(fails(429, retry_after=formatdate(time.time() + 600) if as_date else 600))
    client = remote.client()

    for _ in range(2):
        with pytest.raises(ImpetusError, match=r"Try again in (600|5\d\d) s"):
            await client.intervene(asking())

    assert len(remote.calls) == 1


@pytest.mark.parametrize("retry_after", ["soon", "nan", "inf", "-5"])
async def test_a_senseless_retry_after_is_still_a_429(remote, retry_after):
    assert "(429)" in str(await remote.failure(fails(429, retry_after=retry_after)))


async def test_cancelling_hangs_up(remote):
    remote.script(hangs())
    call = asyncio.create_task(remote.client(fallback=True).intervene(asking()))
    async with asyncio.timeout(PATIENCE):
        while not remote.calls:
            await asyncio.sleep(0.01)

    call.cancel()

    assert await asyncio.to_thread(remote.calls[0].abandoned.wait, PATIENCE)
    assert call.cancelled()


async def test_neither_key_nor_manuscript_is_in_a_log_or_a_traceback(remote, caplog):
    for name in (None, *LIBRARIES):
        caplog.set_level(logging.DEBUG, name)
    quoted = f"{KEY} {STORY}"
    tracebacks = []
    for step in (fails(401, quoted), says(quoted), Reply({"action": quoted, "choices": quoted})):
        tracebacks += traceback.format_exception(await remote.failure(step))
        await remote.client(fallback=True).intervene(asking())

    written = caplog.text + "".join(tracebacks)
    assert "stands in" in written
    assert [r.name for r in caplog.records if r.name.startswith(LIBRARIES)] == []
    assert KEY not in written
    assert "Tobias" not in written


async def test_only_the_writers_key_is_sent_to_another_endpoint(remote, monkeypatch):
    remote.script(remote.provokes())
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: ambient\nX-Secret: ambient")

    await remote.client().intervene(asking())
    monkeypatch.delenv("IMPETUS_API_KEY")
    await remote.client().intervene(asking())

    keyed, keyless = (call.headers for call in remote.calls)
    assert keyed["authorization"] == f"Bearer {KEY}"
    assert "authorization" not in keyless
    assert "ambient" not in f"{keyed}{keyless}"


async def test_a_local_endpoint_is_not_reached_through_a_proxy(remote, monkeypatch):
    remote.script(remote.provokes())
    with ModelServer() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        await remote.client().intervene(asking())

    assert proxy.calls == []


async def test_half_a_surrogate_pair_does_not_stop_a_call(remote):
    remote.script(remote.provokes())

    assert (await remote.client().intervene(asking(f"{STORY} \ud83d"))).content == FINE


async def test_the_fallback_stands_in_only_while_calls_fail(remote):
    remote.script(fails(500), remote.provokes())
    client = remote.client(fallback=True)

    assert (await client.intervene(asking())).content not in ("", FINE)
    assert (await client.intervene(asking())).content == FINE


async def test_the_fallback_covers_bad_settings_which_are_still_reported(remote):
    client = remote.client(fallback=True, base_url=remote.url.replace("//", "//me:hunter2@"))

    with pytest.raises(ImpetusError, match="no password") as raised:
        await client.warm_up(asking())

    assert "hunter2" not in str(raised.value)
    assert (await client.intervene(asking())).content


async def test_a_mangled_key_is_named_but_not_shown(remote, monkeypatch):
    monkeypatch.setenv("IMPETUS_API_KEY", "sk-one\ntwo")

    message = str(await remote.failure())

    assert "IMPETUS_API_KEY" in message
    assert "sk-one" not in message


@pytest.mark.parametrize(
    ("kind", "url", "is_used"),
    [
        ("openai", None, True),
        ("openai", "https://API.openai.com:443/v1/", True),
        ("openai", "http://api.openai.com/v1", False),
        ("openai", "https://api.openai.com.example/v1", False),
        ("service", None, False),
    ],
)
def test_openais_key_is_for_its_own_endpoint_alone(monkeypatch, kind, url, is_used):
    """No client is built here, and nothing is sent."""
    monkeypatch.delenv("IMPETUS_API_KEY", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)

    endpoint = Endpoint.of(ProviderSettings(kind, url))

    assert endpoint.key == (KEY if is_used else "")
    assert KEY not in repr(endpoint)

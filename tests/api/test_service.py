"""The HTTP contract, on a real port, with a scripted model behind it."""

import asyncio
import json
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import datetime
from uuid import UUID, uuid4

import httpx2
import pytest

from impetus_lock.api.contract import INTERVENTION_PATH, LARGEST_BODY
from impetus_lock.api.http_server import listen, server_for, url_of
from impetus_lock.api.provider import ServiceProvider
from impetus_lock.api.service import HttpService, ServiceConfig
from impetus_lock.game.requests import LockAnchor, PosAnchor, RangeAnchor
from impetus_lock.llm.provider import ModelProvider
from impetus_lock.provoke.decks.provider import DeckProvider
from impetus_lock.provoke.offline import OfflineProvider
from impetus_lock.settings.model import ProviderSettings
from tests.support.model_server import ModelServer, Reply, fails, says
from tests.support.requests import ALSO_FINE, CHINESE_FINE, FACTS, FINE, asking
from tests.support.story import STORY

pytestmark = pytest.mark.slow

MUSE = {"context": STORY, "mode": "muse"}
FOOTSTEPS = "突然，𠮷门后传来脚步声。"
CONTEXT = f"他打开门，犹豫着要不要进去。{FOOTSTEPS}"


@pytest.fixture
def model():
    with ModelServer(says({"content": FINE}), says({"content": ALSO_FINE})) as server:
        yield server


class Client(httpx2.AsyncClient):
    async def ask(self, body=MUSE, key=None, **headers):
        content = json.dumps(body) if isinstance(body, dict | list) else body
        headers = {"Idempotency-Key": str(uuid4()) if key is None else key, **headers}
        return await self.post(INTERVENTION_PATH, content=content, headers=headers)


@pytest.fixture
async def serve(model):
    async def start(provider=None, **changes):
        config = replace(ServiceConfig("", 100, "en", 0.4), **changes)
        reports = []
        server = server_for(
            HttpService(provider or ModelProvider(model.settings()), config, reports.append).app
        )
        listener = running.enter_context(listen("127.0.0.1", 0))
        task = asyncio.create_task(server.serve([listener]))
        running.push_async_callback(asyncio.wait, [task])
        running.callback(setattr, server, "should_exit", True)
        client = Client(base_url=url_of(listener), trust_env=False, timeout=60)
        client.reports = reports
        return await running.enter_async_context(client)

    async with AsyncExitStack() as running:
        yield start


@pytest.fixture
async def client(serve):
    return await serve()


async def test_a_provocation_has_the_specifications_fields(client):
    reply = (await client.ask()).json()

    assert UUID(reply.pop("lock_id")) != UUID(reply.pop("action_id"))
    assert datetime.fromisoformat(reply.pop("issued_at")).tzinfo
    assert reply == {"action": "provoke", "content": FINE, "source": "muse"}


async def test_a_deletion_is_the_last_finished_sentence_in_code_points(client, model):
    model.script(says({"action": "delete"}))
    meta = {"doc_version": 4, "selection_from": 1312, "selection_to": 1312}
    body = {"context": f"{CONTEXT}他想", "mode": "loki", "client_meta": meta, "doc_length": 1400}

    reply = (await client.ask(body)).json()

    assert reply["anchor"] == {"type": "range", "from": 1310 - len(FOOTSTEPS), "to": 1310}
    assert reply.keys() == {"action", "anchor", "action_id", "issued_at", "source"}


@pytest.mark.parametrize(
    ("fields", "action"),
    [
        ({"doc_length": 50 + len(FOOTSTEPS)}, "delete"),
        ({"doc_length": 49 + len(FOOTSTEPS)}, "provoke"),
        ({}, "provoke"),
        ({"doc_length": 900, "delete_chance": 0}, "provoke"),
        ({"doc_length": 900, "mode": "muse"}, "provoke"),
        ({"doc_length": 900, "context": "很长" * 100 + "。"}, "provoke"),
        ({"doc_length": 900, "client_meta": {"selection_from": 3}}, "provoke"),
    ],
)
async def test_the_floor_holds_against_a_model_that_wants_to_delete(client, model, fields, action):
    model.script(says({"action": "delete", "content": CHINESE_FINE}))

    reply = await client.ask({"context": CONTEXT, "mode": "loki", **fields})

    assert reply.json()["action"] == action


@pytest.mark.parametrize(
    ("path", "headers"),
    [("/impetus/generate-intervention", {}), (INTERVENTION_PATH, {"X-Contract-Version": "1.0.1"})],
)
async def test_the_web_app_gets_a_range_only_where_it_counts_as_we_do(client, model, path, headers):
    model.script(says({"action": "delete", "content": FINE}))
    meta, cursor = {"selection_from": 900}, {"type": "pos", "from": 900}

    for ending, anchor in [
        ("𠮷 came.\n\nHe ran. So", {"type": "range", "from": 890, "to": 897}),
        ("He ran.\n\nSo", cursor),
        ("He *ran* off.", cursor),
        ("He ran to 𠮷.", cursor),
    ]:
        body = {"context": f"{STORY} {ending}", "mode": "loki", "client_meta": meta}
        key = {"Idempotency-Key": str(uuid4())}
        reply = await client.post(path, json=body, headers=headers | key)
        assert reply.json()["anchor"] == anchor


async def test_one_key_gets_one_reply_even_concurrently_and_is_charged_once(serve, model):
    client = await serve(requests_per_minute=1)
    model.script(says({"content": FINE}).after(0.2))

    replies = await asyncio.gather(*(client.ask(key="same") for _ in range(8)))
    replies.append(await client.ask(key="same"))

    assert {(reply.status_code, reply.text) for reply in replies} == {(200, replies[0].text)}
    assert len(model.calls) == 1


async def test_a_key_and_a_rate_limit_both_expire(serve):
    client = await serve(replay_seconds=0.2, rate_seconds=0.3, requests_per_minute=1)
    await client.ask(key="same")

    async with asyncio.timeout(60):
        while (await client.ask(key="same")).json().get("content") != ALSO_FINE:
            await asyncio.sleep(0.05)


async def test_bad_requests_are_refused_before_the_model_is_asked(client, model):
    async def endless():
        for _ in range(20):
            yield b" " * (LARGEST_BODY // 10)

    for status, body in [
        (400, b"{not json"),
        (400, b""),
        (400, b'{"context": "\xff", "mode": "muse"}'),
        (400, b"[" * 5000),
        (400, {**MUSE, "client_meta": {"selection_from": 9, "selection_to": 2}}),
        (400, {**MUSE, "client_meta": {"selection_from": 9}, "doc_length": 8}),
        (422, []),
        (422, {"mode": "muse"}),
        (422, {**MUSE, "mode": "off"}),
        (422, {**MUSE, "context": 7}),
        (422, {**MUSE, "client_meta": {"selection_from": -1}}),
        (422, {**MUSE, "facts": {"missing": [STORY]}}),
        (413, {**MUSE, "context": "x" * LARGEST_BODY}),
        (413, endless()),
    ]:
        reply = await client.ask(body)
        assert (reply.status_code, reply.json().keys()) == (status, {"code", "message"}), body
        assert "Marta" not in reply.text
    assert "Idempotency-Key" in (await client.ask(key="")).json()["message"]
    assert "必须" in (await client.ask(b"", **{"Accept-Language": "zh-CN"})).json()["message"]
    assert model.calls == []


async def test_too_many_requests_are_told_when_to_come_back(serve):
    client = await serve(requests_per_minute=2)

    replies = [await client.ask() for _ in range(3)]

    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert 1 <= int(replies[2].headers["Retry-After"]) <= 60


async def test_the_models_429_is_passed_on_and_not_replayed(client, model):
    model.script(fails(429), says({"content": FINE}))

    assert (await client.ask(key="same")).headers["Retry-After"] == "30"
    assert (await client.ask(key="same")).json()["content"] == FINE


async def test_the_models_failure_is_a_500_whose_cause_only_the_host_sees(client, model):
    model.script(fails(401))

    reply = await client.ask()

    assert reply.status_code == 500
    assert model.url not in reply.text
    assert "(401)" in client.reports[0].en


async def test_a_token_guards_the_model_but_not_the_health_check(serve):
    client = await serve(token="open-sesame")

    for given, status in [("", 401), ("Bearer open", 401), ("Bearer open-sesame", 200)]:
        assert (await client.ask(Authorization=given)).status_code == status
    assert (await client.get("/health")).json()["status"] == "ok"


async def test_with_no_token_only_local_names_are_answered(client):
    for host in ("rebound.example", "localhost.example", "odd!name.example", "["):
        assert (await client.ask(Host=host)).status_code == 403
    for host in ("localhost:1", "[::1]:1"):
        assert (await client.ask(Host=host)).status_code == 200


async def test_through_the_service_a_model_is_told_just_what_it_is_told_directly(client, model):
    model.script(says({"action": "delete"}))
    service = ServiceProvider(ProviderSettings("service", str(client.base_url)))
    request = asking(source="loki", delete_chance=0.7, facts=FACTS, recent=(ALSO_FINE,))

    action = await service.intervene(request)
    await ModelProvider(model.settings()).intervene(request)

    relayed, direct = model.calls
    assert relayed.body == direct.body
    assert (action.kind, action.anchor) == ("delete", PosAnchor(request.cursor))


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ({"type": "pos", "from": 3}, PosAnchor(3)),
        ({"type": "range", "from": 3, "to": 9}, RangeAnchor(3, 9)),
        ({"type": "lock_id", "ref_lock_id": "lock_x"}, LockAnchor("lock_x")),
    ],
)
async def test_the_client_speaks_the_contract_to_any_service(model, sent, read):
    model.script(Reply({"action": "delete", "anchor": sent, "action_id": "a1"}))
    service = ServiceProvider(model.settings(kind="service"))
    request = asking(source="loki", text="A private chapter.", cursor=18)

    action = await service.intervene(request)

    (call,) = model.calls
    assert action.anchor == read
    assert call.path.endswith("/api/v1/impetus/generate-intervention")
    assert call.body["client_meta"] == {"doc_version": 1, "selection_from": 18, "selection_to": 18}
    assert "private" not in str(call.body)


@pytest.mark.parametrize(
    "facts",
    [
        {"avoid": [f"t{n}" for n in range(12_000)]},
        {"avoid": ["x" * 201]},
        {"present": ["Tom"] * 101},
        {"characters": ["Tom"] * 101},
        {"missing": [{"name": "Tom", "words": 1}] * 101},
        {"planted": [{"name": "x" * 201, "words": 1}]},
        {"tone": "x" * 201},
        {"point_of_view": "x" * 201},
    ],
)
async def test_facts_past_a_limit_are_refused_with_the_limit(client, facts):
    reply = await client.ask({**MUSE, "facts": facts})

    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_request")
    assert all(part in reply.json()["message"] for part in (*facts, "100", "200"))


async def test_the_largest_book_file_and_any_number_of_recent_ones_are_taken(serve):
    client = await serve(OfflineProvider(DeckProvider()))
    names = [f"{n:x>200}" for n in range(100)]
    body = {**MUSE, "facts": {"avoid": names, "characters": names}, "recent": ["Go."] * 5000}

    assert (await client.ask(body)).json()["content"]


async def test_having_nothing_to_say_is_a_failure_not_an_empty_reply(serve):
    client = await serve(OfflineProvider(DeckProvider()))
    body = {"context": CONTEXT, "mode": "muse", "facts": {"avoid": [*"的了一是不在你，。？！"]}}

    reply = await client.ask(body)

    assert (reply.status_code, reply.json()["code"]) == (500, "provider_failed")
    assert "topics to avoid" in client.reports[0].en

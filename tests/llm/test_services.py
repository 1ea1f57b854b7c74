"""Each service works with only its address and model set, or the failure names the fix."""

import json
from itertools import count

import pytest

from impetus_lock.agent.book import AgentBook
from impetus_lock.agent.interfaces import ChapterEntry
from impetus_lock.agent.task import AgentTask
from impetus_lock.app.agent import chat_for
from impetus_lock.app.providers import bare_provider
from impetus_lock.app.voice import hear
from impetus_lock.formats.markdown import MARKDOWN
from impetus_lock.locale import ImpetusError
from impetus_lock.remote.rehearsal import first_request
from impetus_lock.settings.layers import resolve
from impetus_lock.store.home import Home
from tests.support import model_services as rules
from tests.support.model_server import ModelServer, Reply, calls_tools, fails, says
from tests.support.model_services import Behaviour, as_asked, serving
from tests.support.requests import FINE, asking
from tests.support.story import CHINESE_STORY, STORY

pytestmark = pytest.mark.slow

THINKS = {"reasoning_content": rules.THOUGHT}
SERVICES = {
    "DeepSeek": serving(
        Behaviour(THINKS), rules.thoughts_back, rules.no_json_schema, rules.no_forced_tool
    ),
    "Gemini": serving(
        Behaviour(adds_to_call={"extra_content": rules.SIGNATURE}), rules.signature_back
    ),
    "OpenRouter": serving(Behaviour({"reasoning_details": rules.DETAILS}), rules.details_back),
    "GPT-5.6 on Azure": serving(
        Behaviour(thinks_for=3000), rules.no_max_tokens, rules.no_reasoning_with_tools
    ),
    "vLLM with 4k": serving(Behaviour(), rules.context_of(4096)),
    "ignores the schema": serving(Behaviour(needs_schema_in_prompt=True)),
    "has only tools": serving(Behaviour(), rules.no_response_format),
    "has only text": serving(Behaviour(), rules.no_response_format, rules.no_forced_tool),
    "refuses what it does not know": serving(
        Behaviour({"reasoning": rules.THOUGHT}), rules.no_stream_options, rules.no_reasoning_back
    ),
}
either_way = pytest.mark.parametrize("streams", [False, True], ids=["whole", "streamed"])


@pytest.fixture
def model():
    with ModelServer() as server:
        yield server


def settings_for(model, **others):
    settings, complaints = resolve({"provider": model.provider(**others)})
    assert complaints == []
    return settings.provider


def provider_of(model, **others):
    return bare_provider(Home.locate(), settings_for(model, **others))


async def provoke(model, context=STORY, **others):
    return (await provider_of(model, **others).intervene(asking(context))).content


async def edit(model, streams=True, text=STORY, **others):
    async def read(uri):
        return text

    book = AgentBook([ChapterEntry("one", "one.md", MARKDOWN)], "one", read)
    task = AgentTask(book, "Improve it.", "en", count(1))
    await task.run(chat_for(settings_for(model, **others)), [].append if streams else None)
    return task.ending, task.summary


@either_way
@pytest.mark.parametrize("service", SERVICES)
async def test_the_first_try_works_and_the_next_wastes_no_request(model, service, streams):
    model.script(SERVICES[service])

    for _ in range(2):
        model.calls.clear()
        assert await provoke(model) == FINE
        assert await edit(model, streams) == ("finished", "Done.")
        assert len({call.key for call in model.calls}) == len(model.calls)

    assert len(model.calls) == 3
    shown = await first_request(lambda: provoke(model))
    assert json.loads(shown.body) == model.calls[0].body


async def test_what_was_found_gives_way_when_the_service_changes(model):
    model.script(SERVICES["has only tools"])
    await provoke(model)
    model.script(serving(Behaviour(), rules.no_forced_tool))

    assert await provoke(model) == FINE


async def test_one_slip_in_the_only_mode_that_works_is_forgiven(model):
    model.script(SERVICES["has only text"])
    await provoke(model)
    model.script(says("Sure!"), SERVICES["has only text"])

    assert await provoke(model) == FINE


async def test_a_model_that_keeps_to_no_form_is_asked_five_times_at_most(model):
    model.script(says("Sure!"))

    with pytest.raises(ImpetusError, match="not in the form"):
        await provoke(model)
    assert len(model.calls) == 5


async def test_a_failure_teaches_nothing_and_ends_after_every_mode(model):
    model.script(fails(400, "No such model."))
    with pytest.raises(ImpetusError, match=r"provider\.model"):
        await provoke(model)
    model.script(serving(Behaviour()))
    await provoke(model)

    assert [call.body == model.calls[0].body for call in model.calls] == [1, 0, 0, 0, 1]


@pytest.mark.parametrize("damage", ["torn", "unwritable"])
async def test_a_memory_that_cannot_be_used_costs_only_requests(model, impetus_home, damage):
    model.script(SERVICES["DeepSeek"])
    if damage == "torn":
        await provoke(model)
        [file] = (impetus_home / "dialects").iterdir()
        file.write_bytes(b'{"output_mode": "\xff')
    else:
        (impetus_home / "dialects").write_text("A file, where the folder would be.")
    provider = provider_of(model)
    model.calls.clear()

    for _ in range(2):
        assert (await provider.intervene(asking())).content == FINE
    assert len(model.calls) == 3


async def test_a_mode_that_the_writer_chose_is_kept(model):
    model.script(SERVICES["DeepSeek"])

    with pytest.raises(ImpetusError, match=r"provider\.outputMode"):
        await provoke(model, outputMode="json_schema")
    assert len(model.calls) == 1


async def test_a_request_for_json_says_so_though_its_prompt_does_not(model):
    model.script(says({"intent": "stuck", "confidence": 0.9}))

    heard = await hear("honestly the words have dried up", settings_for(model))

    assert (heard.intent, len(model.calls)) == ("stuck", 1)


async def test_the_writers_fields_go_with_every_request_and_win(model):
    model.script(serving(Behaviour()))
    fields = {"thinking": {"type": "disabled"}, "max_completion_tokens": 77}

    await provoke(model, extraBody=fields)
    await edit(model, extraBody=fields)

    assert [call.body | fields == call.body for call in model.calls] == [True] * 3
    assert not any("max_tokens" in call.body for call in model.calls)


@pytest.mark.parametrize(
    "fields",
    ["low", ["a"], {"messages": []}, {"stream": True}, {"a": float("nan")}, {"a": "\ud800"}],
)
def test_fields_that_cannot_be_sent_are_named(fields):
    settings, [complaint] = resolve({"provider": {"extraBody": fields}})

    assert settings.provider.extra_body is None
    assert "provider.extraBody must be a table" in complaint.en


@pytest.mark.parametrize(
    ("rule", "others", "fix"),
    [
        (rules.no_tool_parser, {}, "--enable-auto-tool-choice"),
        (rules.no_jinja, {}, "--jinja"),
        (rules.no_reasoning_with_tools, {"extraBody": {"reasoning_effort": "low"}}, '"none"'),
        (rules.context_of(100), {}, "larger context"),
    ],
)
async def test_a_refusal_that_only_the_writer_can_mend_names_the_fix(model, rule, others, fix):
    model.script(serving(Behaviour(), rule))

    with pytest.raises(ImpetusError, match=fix):
        await edit(model, **others)


def refusal():
    reply = says("")
    reply.body["choices"][0]["message"] |= {"content": None, "refusal": "I cannot help with that."}
    return reply


def filtered_call():
    reply = calls_tools(("read_block", {"block_id": "b1"}))
    reply.body["choices"][0]["finish_reason"] = "content_filter"
    return reply


@either_way
@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (refusal(), "declined"),
        (says({"content": FINE}, "content_filter"), "declined"),
        (says("", "content_filter"), "declined"),
        (filtered_call(), "declined"),
        (Reply({"error": {"code": "content_filter", "message": STORY}}, 400), "declined"),
        (Reply({"error": {"code": "data_inspection_failed"}}, 400), "declined"),
        (says({"content": FINE}, "insufficient_system_resource"), "broke off"),
    ],
)
async def test_a_refusal_or_a_filter_is_a_failure_and_is_not_pressed(model, reply, cause, streams):
    model.script(lambda call: as_asked(reply, call) if reply.status == 200 else reply)

    for work in (lambda: provoke(model), lambda: edit(model, streams)):
        with pytest.raises(ImpetusError, match=cause) as raised:
            await work()
        assert "Marta" not in str(raised.value)
    assert len(model.calls) == 2


@pytest.mark.parametrize("story", [STORY, CHINESE_STORY], ids=["en", "zh"])
async def test_a_passage_that_was_silently_cut_is_noticed(model, story):
    passage = " ".join([story] * (24_000 // len(story.encode())))
    model.script(serving(Behaviour(silent_context=4096)))
    with pytest.raises(ImpetusError, match=r"only 2,048 tokens.*OLLAMA_CONTEXT_LENGTH"):
        await provoke(model, passage)

    model.script(serving(Behaviour()))
    await edit(model, text=passage)


@either_way
async def test_the_agent_stops_soon_after_its_instruction_is_silently_dropped(model, streams):
    text = "\n\n".join([" ".join([STORY] * 8)] * 25)
    roomy, cramped = Behaviour(blocks=25), Behaviour(blocks=25, silent_context=4096)
    model.script(serving(roomy))
    assert await edit(model, streams, text) == ("finished", "Done.")

    model.calls.clear()
    model.script(serving(cramped))
    with pytest.raises(ImpetusError, match="OLLAMA_CONTEXT_LENGTH"):
        await edit(model, streams, text)

    assert 1 <= sum(roomy.tokens_read(call.body) > 4096 for call in model.calls) <= 3


async def test_tokens_that_are_counted_apart_as_cached_were_still_read(model):
    reply = says({"content": FINE})
    reply.body["usage"] = {"prompt_tokens": 300, "prompt_tokens_details": {"cached_tokens": 4000}}
    model.script(reply)

    assert await provoke(model, " ".join([STORY] * 100)) == FINE

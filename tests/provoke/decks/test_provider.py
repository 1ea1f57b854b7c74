"""The provider as the server meets it."""

import asyncio
import random
import subprocess
import sys
from dataclasses import replace
from uuid import UUID

import pytest

from impetus_lock.formats.markdown import MARKDOWN
from impetus_lock.game.interventions.inert import inert
from impetus_lock.game.requests import Facts, Request, Source
from impetus_lock.locale import Language
from impetus_lock.provoke.decks.files import load_decks
from impetus_lock.provoke.decks.provider import DeckProvider
from impetus_lock.provoke.markup import is_inert
from impetus_lock.provoke.offline import OfflineProvider

pytestmark = pytest.mark.slow

VOICES = pytest.mark.parametrize("source", ["muse", "loki"])


def request_on(text: str, language: Language = "en", source: Source = "muse") -> Request:
    return Request("file:///draft.md", source, language, "", text, len(text), 1, MARKDOWN)


def seeded(seed: int = 1) -> OfflineProvider:
    return OfflineProvider(DeckProvider(rng=random.Random(seed)), random.Random(seed))


async def draws(provider: OfflineProvider, request: Request, count: int) -> list[str]:
    return [(await provider.intervene(request)).content for _ in range(count)]


async def test_a_provocation_has_fresh_ids_and_no_anchor() -> None:
    action = await seeded().intervene(request_on("Mara opened the door."))
    assert (action.kind, action.anchor) == ("provoke", None)
    assert UUID(action.action_id).version == UUID(action.lock_id).version == 4
    assert action.action_id != action.lock_id


@pytest.mark.parametrize(("chance", "least", "most"), [(0, 0, 0), (0.4, 25, 55), (1, 100, 100)])
async def test_deletions_come_at_the_rate_asked(chance: float, least: int, most: int) -> None:
    provider, request = seeded(), replace(request_on("", source="loki"), delete_chance=chance)
    actions = [await provider.intervene(request) for _ in range(100)]
    deletions = [action for action in actions if action.kind == "delete"]
    assert least <= len(deletions) <= most
    assert all(action.anchor is None and not action.content for action in deletions)


@VOICES
@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", ""),
        ("en", "It rained."),
        ("zh", ""),
        ("zh", "下雨了。"),
    ],
)
async def test_no_repeat_in_200_draws_across_a_reopening(
    language: Language, text: str, source: Source
) -> None:
    request = request_on(text, language, source)
    earlier = await draws(seeded(), request, 100)
    later = await draws(seeded(), replace(request, recent=tuple(earlier)), 100)
    assert len({*earlier, *later}) == 200
    assert all(is_inert(content) and inert(content) == content for content in earlier + later)


@VOICES
@pytest.mark.parametrize(
    ("language", "text", "names"),
    [("en", "Mara opened the door.", ("Mara", "door")), ("zh", "林晚推开门。", ("林晚", "门"))],
)
async def test_one_line_is_enough_for_200_cards_about_it(
    language: Language, text: str, names: tuple[str, ...], source: Source
) -> None:
    request = replace(request_on(text, language, source), facts=Facts(present=names[:1]))
    contents = await draws(seeded(), request, 200)
    assert len(set(contents)) == 200
    assert sum(any(name in content for name in names) for content in contents) >= 80


@VOICES
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("genre", ["essay", "memoir"])
async def test_non_fiction_gets_its_own_cards_and_none_of_a_story(
    genre: str, language: Language, source: Source
) -> None:
    text = {"en": "Mara opened the door.", "zh": "林晚推开门。"}[language]
    facts = Facts(present=("Mara",), genre=genre)
    contents = await draws(seeded(), replace(request_on(text, language, source), facts=facts), 80)
    own = [card.signature for card in load_decks().decks[language].cards if card.pile == genre]
    assert all(any(signature in content for signature in own) for content in contents)
    assert len(set(contents[:24])) == 24


async def test_concurrent_calls_get_different_cards() -> None:
    provider, request = seeded(), request_on("")
    actions = await asyncio.gather(*(provider.intervene(request) for _ in range(40)))
    assert len({action.content for action in actions}) == 40


async def test_a_cancelled_call_does_not_block_the_next() -> None:
    provider, request = seeded(), request_on("")
    call = asyncio.create_task(provider.intervene(request))
    await asyncio.sleep(0)
    call.cancel()
    with pytest.raises(asyncio.CancelledError):
        await call
    assert (await provider.intervene(request)).content


async def test_a_forgotten_document_starts_afresh() -> None:
    rng = random.Random(1)
    provider, request = DeckProvider(rng=rng), request_on("")
    await provider.warm_up(request)
    first = await draws(provider, request, 3)
    provider.forget(request.uri)
    rng.seed(1)
    assert await draws(provider, request, 3) == first


def test_making_a_provider_loads_neither_parser_nor_segmenter() -> None:
    script = (
        "import sys; from impetus_lock.provoke.decks.provider import DeckProvider as D; D();"
        "print({'rjieba', 'markdown_it'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"

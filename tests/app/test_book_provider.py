"""A provider that has been told about a book on disk."""

import asyncio
import random
from dataclasses import replace

import pytest

from impetus_lock.app.book_provider import BookProvider, facts_for
from impetus_lock.app.providers import provider_for
from impetus_lock.formats.markdown import MARKDOWN
from impetus_lock.game.interventions.dares import UseWord, split_dare
from impetus_lock.game.requests import Absence, Action, Facts, Request
from impetus_lock.locale import ImpetusError
from impetus_lock.provoke.decks.provider import DeckProvider
from impetus_lock.settings.model import ProviderSettings
from impetus_lock.store.home import Home
from tests.provoke.cast.test_index import MARA, filler, names

pytestmark = pytest.mark.slow


class Scripted:
    """Gives its lines in turn, and then the last for ever."""

    def __init__(self, *lines):
        self.lines, self.requests = lines, []

    async def warm_up(self, request):
        pass

    async def intervene(self, request):
        self.requests.append(request)
        return Action("provoke", "id", self.lines[: len(self.requests)][-1])

    def forget(self, uri):
        self.requests.clear()


@pytest.fixture
def second_chapter(tmp_path):
    def request(book_file="chapters = ['*.md']", words=4000):
        (tmp_path / "1.md").write_text(MARA)
        (tmp_path / "2.md").write_text("Mara was here when this was last saved.")
        if book_file:
            (tmp_path / "book.toml").write_text(book_file, encoding="utf-8")
        text = filler(words)
        return Request((tmp_path / "2.md").as_uri(), "muse", "en", "", text, len(text), 1, MARKDOWN)

    return request


def offline():
    return BookProvider(DeckProvider(rng=random.Random(1)), random.Random(1))


async def contents(provider, request, count):
    return [(await provider.intervene(request)).content for _ in range(count)]


async def test_muse_calls_back_someone_from_an_earlier_chapter(second_chapter):
    request = second_chapter()
    said = await contents(offline(), replace(request, facts=await facts_for(request)), 60)
    assert any("Mara" in content and " 4,000 words" in content for content in said)
    assert any("locket" in content for content in said)


async def test_without_a_book_file_the_neighbours_are_not_read(second_chapter):
    assert await facts_for(second_chapter(None)) == Facts(present=("Tom",))


async def test_changes_on_disk_apply_to_the_next_provocation(second_chapter, tmp_path):
    request, inner = second_chapter(), Scripted("Go.")
    provider = BookProvider(inner)
    await provider.intervene(request)
    (tmp_path / "1.md").write_text(MARA.replace("Mara", "Nadia"))
    (tmp_path / "book.toml").write_text("chapters = ['*.md']\ntone = 'dry'")
    await provider.intervene(request)
    first, second = (seen.facts for seen in inner.requests)
    assert (names(first.missing), names(second.missing), second.tone) == (
        ["Mara"],
        ["Nadia"],
        "dry",
    )
    assert second == await facts_for(request)


async def test_a_struck_name_is_kept_from_every_card(second_chapter):
    assert "Tom" in " ".join(await contents(offline(), second_chapter("", 50), 30))
    struck = second_chapter("notPeople = ['Tom']", 50)
    assert "Tom" not in " ".join(await contents(offline(), struck, 100))


async def test_an_offline_deletion_reads_no_book_and_no_deck(second_chapter, tmp_path, monkeypatch):
    provider = provider_for(Home.at(tmp_path), ProviderSettings())
    monkeypatch.setattr(provider, "inner", None)
    request = replace(second_chapter(), source="loki", delete_chance=1)
    assert (await provider.intervene(request)).kind == "delete"


async def test_a_long_book_is_read_after_the_first_answer(second_chapter):
    request, inner = (
        second_chapter("chapters = ['*.md']\ncharacters = 'Mara'", 20_000),
        Scripted("Go."),
    )
    provider = BookProvider(inner)
    await provider.intervene(request)
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
    await provider.intervene(request)
    assert [names(seen.facts.missing) for seen in inner.requests] == [[], ["Mara"]]


@pytest.mark.parametrize(
    ("book_file", "message"),
    [("chapters = [", "not valid TOML"), ("chapters = ['*.txt']", "bad.txt is not text")],
)
async def test_a_fault_is_told_and_stops_nothing(second_chapter, tmp_path, book_file, message):
    (tmp_path / "bad.txt").write_bytes(b"\xff\x00\xff")
    request, provider = second_chapter(book_file, 20_000), offline()
    with pytest.raises(ImpetusError, match=message):
        await provider.warm_up(request)
    assert (await provider.intervene(request)).content


async def test_warming_up_after_an_answer_tells_its_faults_without_reading_again(
    second_chapter, tmp_path
):
    request, provider = second_chapter("chapters = [", 10), BookProvider(Scripted("Go."))
    await provider.intervene(request)
    (tmp_path / "book.toml").write_text("chapters = ['*.txt', '*.md']")
    (tmp_path / "bad.txt").write_bytes(b"\xff\x00\xff")
    for message in ("not valid TOML", "bad.txt is not text"):
        with pytest.raises(ImpetusError, match=message):
            await provider.warm_up(request)


async def test_the_deck_keeps_off_avoided_topics(second_chapter):
    async def mentions_death(book_file):
        request = replace(second_chapter(book_file, 10), source="loki")
        said = " ".join(await contents(offline(), request, 120))
        return any(word in said for word in ("dead", "funeral", "gravedigger"))

    assert await mentions_death("tone = 'dry'")
    assert not await mentions_death("avoid = ['death']")


async def test_a_model_that_strays_is_asked_once_more(second_chapter):
    request = second_chapter("avoid = ['dogs']", 10)
    assert await contents(BookProvider(Scripted("A dog.", "A cat.")), request, 1) == ["A cat."]
    with pytest.raises(ImpetusError, match="says to avoid"):
        await BookProvider(Scripted("A dog.", "Two dogs.", "A cat.")).intervene(request)


@pytest.mark.parametrize(("chance", "least", "most"), [(0, 0, 0), (0.25, 8, 22), (1, 60, 60)])
async def test_dares_come_at_the_rate_asked(second_chapter, chance, least, most):
    inner, earlier = Scripted("Go."), "Run. Dare: 100 words without “was”."
    request = replace(second_chapter(words=10), dare_chance=chance, recent=(earlier,))
    said = await contents(BookProvider(inner, random.Random(1)), request, 60)
    assert least <= sum(bool(split_dare(content)[1]) for content in said) <= most
    assert inner.requests[0].recent == ("Run.",)


async def test_facts_and_context_are_enough_without_the_document():
    facts = Facts(present=("Ysolde", "<b>"), missing=(Absence("Quill", 4321),))
    text = "She lit the lantern."
    request = Request("service:", "muse", "en", text, text, len(text), 0, MARKDOWN, facts=facts)
    said = " ".join(await contents(offline(), request, 120))
    assert all(word in said for word in ("Ysolde", "Quill", "4,300 words", "lantern"))
    assert "<" not in said


def test_a_dare_is_set_and_checked_in_an_editor(start_editor):
    editor = start_editor(settings={"dareChance": 1})
    buffer = editor.open("Ysolde smiled.")
    _, dare = split_dare(buffer.provoke()["content"])
    assert isinstance(dare, UseWord), "no word is leant on, and there is nobody to talk to"
    buffer.close()
    buffer = editor.open(buffer.text)

    def hint():
        buffer.flush()
        whole = {"start": buffer.position(0), "end": buffer.position(len(buffer.text))}
        params = {"textDocument": {"uri": buffer.uri}, "range": whole}
        return editor.request("textDocument/inlayHint", params)[0]["label"]

    buffer.type("She took the ")
    assert hint() == f"“{dare.word}”: 47 words left"
    buffer.type(dare.word)
    assert hint() == "Dare met"

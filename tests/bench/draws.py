"""Draws offline provocations at seeded points of some texts, and prints them as JSON.

Run ``python -m tests.bench.draws FILE...``, then ``tests.bench.labels`` to have them judged.
The points depend on the seed and the text alone, so two versions of the code can be compared.
Muse and Loki take turns, each draw sees the text only up to its point, and there is no book file.

Tune only on ``drafts/tuning``, The Adventures of Sherlock Holmes and 红楼梦. Read nothing but
totals from the held-out texts; after more than that, replace them.
"""

import argparse
import asyncio
import json
import random
import re
from pathlib import Path

from impetus_lock.app.book_provider import BookProvider
from impetus_lock.formats.markdown import MARKDOWN
from impetus_lock.formats.words import detect_language
from impetus_lock.game.requests import Request
from impetus_lock.provoke.decks.provider import DeckProvider
from impetus_lock.settings.model import Settings
from impetus_lock.store.files import read_text_file

LONGEST_DRAFT = 10_000
SHOWN = {"en": 1200, "zh": 450}
"""How many characters before the cursor a judge reads."""

_SENTENCE_END = re.compile(r"(?:[。！？]|(?<=[a-z]{2})(?<!Mrs)[.!?]|[—…](?=[\"”’」]))[\"”’」』']*")


def cursors_in(text, count, seed):
    """Sentence ends in order, and the very end of a draft, where its writer stopped."""
    ends = [end.end() for end in _SENTENCE_END.finditer(text)][2:]
    stops = [len(text.rstrip())] if len(text) <= LONGEST_DRAFT else []
    others = [end for end in ends if end not in stops]
    return sorted(stops + random.Random(seed).sample(others, min(len(others), count - len(stops))))


async def draw(path, cursors, rng):
    """Muse and Loki in turn. The text ends at the cursor, as it did when it was being written."""
    text, provider, draws = read_text_file(path).text, BookProvider(DeckProvider(rng=rng), rng), []
    language = detect_language(text)
    for number, cursor in enumerate(cursors, start=rng.randrange(2)):
        request = Request(
            uri=path.resolve().as_uri(),
            source="loki" if number % 2 else "muse",
            language=language,
            context=MARKDOWN.context_before(text, cursor, []),
            text=text[:cursor],
            cursor=cursor,
            version=number,
            format=MARKDOWN,
            recent=tuple(earlier["provocation"] for earlier in draws),
            dare_chance=Settings.dare_chance,
        )
        await provider.warm_up(request)
        draws.append(
            {
                "text": path.stem,
                "group": f"{'drafts' if len(text) <= LONGEST_DRAFT else 'books'} {language}",
                "cursor": cursor,
                "before": text[max(0, cursor - SHOWN[language]) : cursor],
                "provocation": (await provider.intervene(request)).content,
            }
        )
    return draws


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.draws", description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--per-draft", type=int, default=7)
    parser.add_argument("--per-book", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    draws = []
    for path in options.files:
        text, seed = read_text_file(path).text, f"{options.seed} {path.stem}"
        count = options.per_draft if len(text) <= LONGEST_DRAFT else options.per_book
        draws += asyncio.run(draw(path, cursors_in(text, count, seed), random.Random(seed)))
    print(json.dumps(draws, ensure_ascii=False, indent=1))


if __name__ == "__main__":
    main()

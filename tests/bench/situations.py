"""Draws where each cue fires, so that ``tests.bench.labels`` can judge the cues one by one.

Run ``python -m tests.bench.situations FILE...``, on the drafts for tuning.

A cue is kept if its cards are at least 70% apt and, once the causes found are mended, at most 5%
nonsense. A sample is 18 firings, or as few as two for a rare cue, so each figure is rough.
These were tried and fell short: any statement, action or description; a gesture, a promise, a
wish, a threat, a remark about the listener, a long speech; money, a number, a time of day, a
relative in a story, an object, an animal and the weather.
"""

import argparse
import asyncio
import json
import random
from collections import defaultdict
from pathlib import Path

from impetus_lock.formats.markdown import MARKDOWN
from impetus_lock.formats.words import detect_language
from impetus_lock.game.requests import Request
from impetus_lock.provoke.moment.reader import moment_of
from impetus_lock.store.files import read_text_file
from tests.bench.draws import cursors_in, draw

MOST_CURSORS = 400


def firings(paths, seed):
    """For each situation, the file of each cursor where it fires, by its words and offset."""
    found = defaultdict(dict)
    for path in paths:
        text = read_text_file(path).text
        language = detect_language(text)
        for at in cursors_in(text, MOST_CURSORS, seed):
            request = Request("", "muse", language, "", text[:at], at, 0, MARKDOWN)
            for situation in moment_of(request).situations[:1]:
                found[situation.name][situation.words, at] = path
    return found


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.situations", description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, draws = random.Random(options.seed), []
    for name, places in firings(options.files, options.seed).items():
        for (words, at), path in rng.sample(list(places.items()), min(options.count, len(places))):
            # A second draw passes those words over, and gives the judge something to compare.
            first, second = asyncio.run(draw(path, [at, at], rng))
            if words in first["provocation"]:  # Loki has no cards for some.
                draws += [first | {"group": name}, second | {"group": "second"}]
    print(json.dumps(rng.sample(draws, len(draws)), ensure_ascii=False, indent=1))


if __name__ == "__main__":
    main()

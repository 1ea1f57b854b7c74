"""The scene at the cursor: what kind of writing it is, and what it offers to a card."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from impetus_lock.provoke.cards import Genre, is_inert
from impetus_lock.provoke.mentions import NOUN_KINDS, Reading
from impetus_lock.provoke.passages import passages_near
from impetus_lock.text.language import Language

REACH: Mapping[Language, int] = {"en": 12_000, "zh": 4_000}
"""How far back a scene is read, in characters: about the same amount of story in each."""
CACHED_PASSAGES = 1024
MOST_OFFERS = 8
FAINTEST_OFFER = 0.03


@dataclass(frozen=True)
class Scene:
    genre: Genre
    offers: Mapping[str, Mapping[str, float]]
    """For each kind of slot, its fillers and how present each is: 1 is a mention at the cursor."""


class SceneReader:
    """Reads scenes in one language. A passage is read once, however the text around it moves."""

    def __init__(self, language: Language) -> None:
        self._reach = REACH[language]
        self._read = lru_cache(CACHED_PASSAGES)(_passage_reader(language))

    def scene_at(self, text: str, cursor: int) -> Scene:
        passages = passages_near(text, cursor, self._reach)
        if not passages:
            return Scene("blank", {})
        half_way = self._reach / 8
        readings = [(self._read(p.text), 1 / (1 + p.distance / half_way) ** 2) for p in passages]
        return Scene(_genre([reading for reading, _ in readings]), _offers(readings))


def _passage_reader(language: Language) -> Callable[[str], Reading]:
    # An English writer never pays for the Chinese dictionary.
    if language == "zh":
        from impetus_lock.provoke.chinese import ChineseReader

        return ChineseReader().read
    from impetus_lock.provoke.english import EnglishReader

    return EnglishReader().read


def _genre(readings: Sequence[Reading]) -> Genre:
    story = sum(reading.story_signs for reading in readings)
    essay = sum(reading.essay_signs for reading in readings)
    return "essay" if essay > max(1, story) else "story"


def _offers(readings: Sequence[tuple[Reading, float]]) -> dict[str, dict[str, float]]:
    believed = _believed([reading for reading, _ in readings])
    presence: defaultdict[tuple[str, str], float] = defaultdict(float)
    for reading, nearness in readings:
        for found in dict.fromkeys(mention[:2] for mention in reading.mentions):
            if found in believed:
                presence[found] += nearness
    # In a short text all is near; in a long one, what is faint has left the scene.
    faintest = FAINTEST_OFFER * max(nearness for _, nearness in readings)
    offers: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (kind, text), weight in sorted(presence.items(), key=lambda item: -item[1]):
        if weight >= faintest and is_inert(text):
            for slot in (kind, *NOUN_KINDS.get(kind, ())):
                if len(offers[slot]) < MOST_OFFERS:
                    offers[slot][text] = weight
    return dict(offers)


def _believed(readings: Sequence[Reading]) -> set[tuple[str, str]]:
    """The kind and text of each mention that has evidence enough."""
    evidence: defaultdict[tuple[str, str], float] = defaultdict(float)
    strongest: defaultdict[str, float] = defaultdict(float)
    for kind, text, weight in (mention for reading in readings for mention in reading.mentions):
        evidence[kind, text] += weight
        strongest[kind] = max(strongest[kind], evidence[kind, text])
    plain_words = frozenset[str]().union(*(reading.plain_words for reading in readings))

    def needed(kind: str, text: str) -> float:
        if kind in ("person", "town") and text.lower() in plain_words:
            return 3
        if kind == "town" and evidence.get(("person", text), 0) >= 1:
            return math.inf
        # Names and terms are guessed. Where the true ones recur, a lone sighting is suspect.
        return min(2, max(1, strongest[kind] / 3)) if kind in ("person", "term") else 1

    return {found for found, weight in evidence.items() if weight >= needed(*found)}

"""The signs by which a moment is read, one data file for each language.

A new cue needs cards, and must meet the bar in ``tests/bench/situations.py``.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from impetus_lock.locale import Language
from impetus_lock.provoke.scene.lexicon import pattern_in

CUES = Path(__file__).parent / "cues"
_NEVER = "(?!)"


@dataclass(frozen=True)
class Cue:
    situation: str
    """The pile of cards that it calls for."""
    description: str
    """What a model is told."""
    places: frozenset[str]
    """In a story, ``speech`` or ``narration``; or a ``memoir``, its ``quotation``, an ``essay``."""
    pattern: re.Pattern[str]
    exception: re.Pattern[str]
    after: re.Pattern[str]
    """What the speech that ends the paragraph before must match."""
    lingers: bool
    """Whether it still holds when one more sentence has followed."""


@dataclass(frozen=True)
class CueBook:
    cues: tuple[Cue, ...]
    """The most telling first."""
    speech_tag: re.Pattern[str]
    longest_quote: int
    """In words, or in Chinese characters."""


@cache
def load_cues(language: Language) -> CueBook:
    data = tomllib.loads((CUES / f"{language}.toml").read_text(encoding="utf-8"))
    return CueBook(
        cues=tuple(_cue(name, table, data) for name, table in data["situations"].items()),
        speech_tag=pattern_in(data["speech_tag"]),
        longest_quote=data["longest_quote"],
    )


def _cue(situation: str, table: dict[str, Any], data: dict[str, Any]) -> Cue:
    match = table.get("match") or data["question"].replace("{}", table["asks"])
    return Cue(
        situation,
        table["description"],
        frozenset(table["in"]),
        pattern_in(match),
        pattern_in(table.get("unless", _NEVER)),
        pattern_in(table.get("after", "")),
        table.get("lingers", False),
    )

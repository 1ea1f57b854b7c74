"""The ways in which one person's name may be written."""

import re
from functools import lru_cache

from impetus_lock.provoke.lexicon import load_lexicon
from impetus_lock.text.words import HAN

_IS_HAN = re.compile(f"[{HAN}]")
_HAN_OR_WORD = re.compile(rf"[{HAN}]|[^\W\d_]+")


@lru_cache(maxsize=1024)
def short_forms(name: str) -> frozenset[str]:
    """What any mention of the name contains: Irene or Adler, 黛玉 for 林黛玉, 凤姐 for 凤姐儿."""
    if not _IS_HAN.match(name):
        titles = load_lexicon("en").words["titles"]
        parts = {part for part in name.split() if part[0].isupper() and not part.endswith(".")}
        return frozenset({part for part in parts if part.lower() not in titles} or {name})
    if "·" in name:
        return frozenset(filter(None, name.split("·")))
    if len(name) < 3 or is_titled(name):
        return frozenset({name})
    if name.endswith("儿"):
        return frozenset({name[:-1]})
    surnames = load_lexicon("zh").words["surnames"]
    return frozenset({name[-2:] if name[:-2] in surnames else name})


def is_titled(name: str) -> bool:
    """Whether it is a form of address, such as 林姑娘, whose owner has another name too."""
    if not _IS_HAN.match(name):
        return False
    words = load_lexicon("zh").words
    return name in words["kin"] or name.endswith(tuple(words["titles"]))


def may_be_one_person(name: str, other: str) -> bool:
    """As may Holmes and Mr. Holmes, or 林黛玉 and 林姑娘. It errs towards yes."""
    return not set(_HAN_OR_WORD.findall(name)).isdisjoint(_HAN_OR_WORD.findall(other))


def last_mention(forms: frozenset[str], prose: str) -> int:
    """Where the last mention of any of the forms ends, or 0."""
    return max(
        (
            found.end()
            for form in forms
            if form in prose
            for found in _pattern(form).finditer(prose)
        ),
        default=0,
    )


@lru_cache(maxsize=1024)
def _pattern(form: str) -> re.Pattern[str]:
    ending = "" if _IS_HAN.match(form) else "(?:e?s)?(?![a-z])"
    start = "(?<![A-Za-z])" if form.isascii() and form.islower() else ""
    return re.compile(start + re.escape(form) + ending)

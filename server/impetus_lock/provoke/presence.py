"""Who is in the scene at the cursor, given what the rest of the book knows of its people."""

from collections.abc import Mapping

from impetus_lock.game.actions import Request
from impetus_lock.provoke.names import last_mention, short_forms
from impetus_lock.provoke.scene import scene_reader

MOST_PRESENT = 5
FAINTEST_SHARE = 0.15
"""Whoever is this much fainter than the most present person has left the scene."""
LARGE_CAST = 12
"""A book that knows this many people knows better than one scene's guess at a name."""


def present_at(
    request: Request, listed: Mapping[str, frozenset[str]], cast: Mapping[str, float]
) -> list[str]:
    """Most present first, and each person under one name: the book file's, or the commonest."""
    reader = scene_reader(request.language)
    passages = reader.nearness_at(request.text, request.cursor)
    guessed = reader.scene_of(passages).offers.get("person", {})
    prose = "\n".join(text for text, _ in passages)
    candidates = sorted((name for name in cast if name in prose), key=lambda name: -cast[name])
    if len(cast) < LARGE_CAST or len(candidates) < 2:
        candidates += guessed
    else:
        candidates += (name for name, weight in guessed.items() if weight >= 1.5)
    people = dict(listed)
    for name in candidates:
        forms = short_forms(name)
        if not any(form in other or other in form for form in forms for other in _all(people)):
            people[name] = forms
    presence = {
        name: sum(nearness for text, nearness in passages if last_mention(forms, text))
        for name, forms in people.items()
        if last_mention(forms, prose)
    }
    faintest = FAINTEST_SHARE * max(presence.values(), default=0)
    nearest = sorted(presence, key=lambda name: -presence[name])
    return [name for name in nearest if presence[name] >= faintest][:MOST_PRESENT]


def _all(people: Mapping[str, frozenset[str]]) -> frozenset[str]:
    return frozenset[str]().union(*people.values())

"""Who and what the book has left behind, as seen from the cursor.

The readers' guesses only nominate. Every absence is then measured by searching the prose itself,
because a provocation quotes it and the writer can check.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from impetus_lock.game.facts import Absence
from impetus_lock.provoke.leaves import Leaf
from impetus_lock.provoke.lexicon import load_lexicon
from impetus_lock.provoke.names import is_titled, last_mention, short_forms
from impetus_lock.text.language import Language
from impetus_lock.text.words import count_words

MISSING_AFTER = 2500
PLANTED_AFTER = 800
"""In words."""
MOST_ABSENCES = 4

_LEAST_EVIDENCE = {"en": 3, "zh": 4}
_TITLED_EVIDENCE = 20
_WORDS_PER_EVIDENCE = 1000
"""The more the book has made of someone, the longer it is before they are taken to be gone."""
_PLANTED_LEAVES = 3
_FADING_WORDS = 5000
_MOST_SEARCHES = 16
_SENTENCE_END = re.compile(r"[。！？!?\n]|(?<=[a-z]{3})\.")


class Survey:
    def __init__(self, language: Language, behind: Sequence[Leaf], ahead: Sequence[Leaf]) -> None:
        """``behind`` runs back from the cursor, and ``ahead`` on from it."""
        self._language = language
        self._behind = behind
        self._ahead = ahead
        self._evidence: dict[str, float] = {}
        self._last_seen: dict[str, int] = {}
        distance = 0
        for leaf in behind:
            for name, evidence in leaf.people.items():
                self._evidence[name] = self._evidence.get(name, 0) + evidence
                self._last_seen.setdefault(name, distance)
            for thing in leaf.things:
                self._last_seen.setdefault(thing, distance)
            distance += leaf.words

    def cast(self) -> dict[str, float]:
        """The names that the book has often enough shown to be people's, with the evidence."""
        least = _LEAST_EVIDENCE[self._language]
        return {name: weight for name, weight in self._evidence.items() if weight >= least}

    def missing(self, listed: Mapping[str, frozenset[str]], never: frozenset[str]) -> list[Absence]:
        """``listed`` is the book file's cast, with their name forms; ``never`` is forms to omit."""
        never |= self._narrators()
        cast = self.cast()
        guessed = self._by_appeal(
            {
                name: weight
                for name, weight in cast.items()
                if MISSING_AFTER <= self._last_seen[name] <= weight * _WORDS_PER_EVIDENCE + 5000
                and (weight >= _TITLED_EVIDENCE or not is_titled(name))
            }
        )
        known = frozenset[str]().union(*listed.values())
        others = ((name, short_forms(name)) for name in guessed)
        unlisted = ((name, forms) for name, forms in others if forms.isdisjoint(known))
        absences = []
        for name, forms in [*listed.items(), *islice(unlisted, _MOST_SEARCHES)]:
            if forms.isdisjoint(never):
                never |= frozenset() if name in listed else forms
                words, leaf = self._since(forms)
                if leaf and words >= MISSING_AFTER and not self._dies_in(leaf, forms):
                    absences.append(Absence(name, words))
                    if len(absences) == MOST_ABSENCES:
                        break
        return absences

    def planted(self) -> list[Absence]:
        """Portable things that came up in one stretch of the book and nowhere else."""
        mentions = Counter(thing for leaf in self._behind for thing in leaf.things)
        everywhere = (*self._behind, *self._ahead)
        spread = Counter(
            head for leaf in everywhere if leaf.things for head in set(map(_head, leaf.things))
        )
        rare = {
            thing: count
            for thing, count in mentions.items()
            if spread[_head(thing)] <= _PLANTED_LEAVES and self._last_seen[thing] >= PLANTED_AFTER
        }
        return list(islice(self._unused(self._by_appeal(rare)[:_MOST_SEARCHES]), MOST_ABSENCES))

    def _unused(self, things: Iterable[str]) -> Iterator[Absence]:
        for head, thing in {_head(thing): thing for thing in things}.items():
            forms = frozenset({head})
            words, _ = self._since(forms)
            is_latest = words >= max(PLANTED_AFTER, self._last_seen[thing])
            if is_latest and not any(
                head in leaf.prose and last_mention(forms, leaf.prose) for leaf in self._ahead
            ):
                yield Absence(thing, words)

    def _by_appeal(self, weights: Mapping[str, float]) -> list[str]:
        """What the book made much of, and not too long ago, comes first."""
        return sorted(weights, key=lambda n: (_FADING_WORDS + self._last_seen[n]) ** 2 / weights[n])

    def _since(self, forms: frozenset[str]) -> tuple[int, Leaf | None]:
        """The words since the last mention, and the leaf that has it."""
        words = 0
        for leaf in self._behind:
            if any(map(leaf.prose.__contains__, forms)) and (
                end := last_mention(forms, leaf.prose)
            ):
                return words + count_words(leaf.prose[end:]), leaf
            words += leaf.words
        return words, None

    def _narrators(self) -> frozenset[str]:
        """Someone who is spoken to but seldom seen to act is the "I", and is never away."""
        addressed = Counter(name for leaf in self._behind for name in leaf.addressed)
        names = (n for n, count in addressed.items() if count > max(1, self._evidence.get(n, 0)))
        return frozenset[str]().union(*map(short_forms, names))

    def _dies_in(self, leaf: Leaf, forms: frozenset[str]) -> bool:
        deaths = load_lexicon(self._language).words["deaths"]
        return any(
            last_mention(forms, sentence) and last_mention(deaths, sentence)
            for sentence in _SENTENCE_END.split(leaf.prose)
        )


def _head(thing: str) -> str:
    return thing.rpartition(" ")[2]

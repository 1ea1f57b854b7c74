"""Finding people, things and places in Chinese prose.

The segmenter's tag for people is unreliable (it gives it to 冷笑 and 叶子, and not to 老周), so a
name also needs the shape of one, or to be seen doing what only people do.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import rjieba

from impetus_lock.provoke.lexicon import load_lexicon
from impetus_lock.provoke.mentions import Mention, Reading

_CLAUSE = re.compile(r"[\u3400-\u9fff·]+：?")
_QUOTE = re.compile(r"(?:(?<=[：。，])|^)[“「]([\u4e00-\u9fff]{4,12})[。！？][”」]")
_SIMILE = re.compile(r"(?:像|如|似|仿佛)[^，。]{0,3}$")
_GRAMMAR_TAGS = frozenset({"r", "c", "p", "d", "u", "uj", "ul", "uz", "y", "e", "o", "m", "f"})
_NAME_TAGS = frozenset({"nr", "nrt", "nrfg"})
_TERM_TAGS = frozenset({"n", "vn", "nz", "l"})


class _Word(NamedTuple):
    text: str
    tag: str


def _any_of(words: Iterable[str]) -> str:
    return "(?:{})".format("|".join(sorted(words, key=lambda word: (-len(word), word))))


class ChineseReader:
    def __init__(self) -> None:
        lexicon = load_lexicon("zh")
        self._kinds = lexicon.kinds
        self._words = words = lexicon.words
        adverbs = _any_of(words["adverbs"]) + "{0,2}"
        self._acts = re.compile(adverbs + _any_of(words["human_verbs"] | words["speech_verbs"]))
        self._speaks = re.compile(adverbs + _any_of(words["speech_verbs"]))
        self._lead_in = re.compile(_any_of(words["lead_ins"]) + "*")
        surname, title = _any_of(words["surnames"]), _any_of(words["titles"])
        self._full_name = re.compile(f"{surname}.{{1,2}}")
        self._address = re.compile(f"[老小]{surname}|阿.|{surname}{title}")
        self._nickname = re.compile(f"小.|.儿|.{{1,2}}{title}")
        self._story_sign = re.compile(_any_of(words["story_signs"] | words["speech_verbs"]))
        self._essay_sign = re.compile(_any_of(words["essay_signs"]))
        self._not_in_names = frozenset("".join(words["not_in_names"]))

    def read(self, passage: str) -> Reading:
        mentions = [Mention("quote", quote) for quote in _QUOTE.findall(passage)]
        for clause in _CLAUSE.findall(passage):
            words = [_Word(*tagged) for tagged in rjieba.tag(clause)]
            mentions += self._subject(clause, words)
            mentions += self._proper_names(words)
            mentions += self._nouns(words)
            mentions += self._terms(words)
            mentions += (Mention("hedge", w.text) for w in words if w.text in self._words["hedges"])
        return Reading(
            tuple(mentions),
            story_signs=len(self._story_sign.findall(passage)),
            essay_signs=len(self._essay_sign.findall(passage)),
        )

    def _subject(self, clause: str, words: Sequence[_Word]) -> Iterator[Mention]:
        """Whoever opens the clause and then acts. The segmenter may have cut the name anywhere."""
        lead_in = self._lead_in.match(clause)
        start = lead_in.end() if lead_in else 0
        for end in range(start + 2, min(start + 6, len(clause))):
            name = clause[start:end]
            if not self._acts.match(clause, end):
                continue
            if self._may_be_name(name):
                speaks = bool(self._speaks.match(clause, end))
                yield Mention("person", name, self._personhood(name, speaks, words))
            return

    def _personhood(self, name: str, speaks: bool, clause: Sequence[_Word]) -> float:
        if self._address.fullmatch(name) or name in self._words["kin"]:
            return 1
        parts = [_Word(*tagged) for tagged in rjieba.tag(name)]
        is_tagged = parts[-1].tag in _NAME_TAGS
        is_common_word = len(parts) == 1 and not is_tagged and self._is_in_dictionary(name)
        if self._full_name.fullmatch(name) and not is_common_word:
            return 1 if is_tagged or speaks or len(parts) != 2 or len(name) == 2 else 0.5
        if all(part.tag in _NAME_TAGS for part in parts):
            return 1
        if len(name) > 3 or any(part.tag in _GRAMMAR_TAGS for part in parts):
            return 0
        if self._nickname.fullmatch(name):
            return 1 if speaks or not is_common_word else 0.5
        opens_with_verb = clause[0].tag.startswith(("v", "a", "z"))
        return 0 if opens_with_verb or not speaks else 0.34

    @staticmethod
    def _is_in_dictionary(word: str) -> bool:
        return len(rjieba.cut(word, False)) == 1

    def _may_be_name(self, name: str) -> bool:
        if name in self._words["never_names"] or name in self._kinds:
            return False
        return (
            name in self._words["kin"]
            or bool(self._address.fullmatch(name))
            or self._not_in_names.isdisjoint(name)
        )

    def _proper_names(self, words: Sequence[_Word]) -> Iterator[Mention]:
        """Names anywhere in a clause. Most only show that someone known is still in the scene."""
        for at, (text, tag) in enumerate(words):
            if text in self._words["towns"]:
                yield Mention("town", text)
            elif len(text) < 2 or not self._may_be_name(text):
                continue
            elif self._address.fullmatch(text) and text[0] != "阿":
                yield Mention("person", text, 1 if tag in _NAME_TAGS else 0.5)
            elif tag in _NAME_TAGS:
                is_addressed = at > 0 and words[at - 1].text in self._words["towards_people"]
                is_likely = is_addressed and self._full_name.fullmatch(text)
                yield Mention("person", text, 0.5 if is_likely else 0)

    def _nouns(self, words: Sequence[_Word]) -> Iterator[Mention]:
        before = ""
        for word, following in zip(words, [*words[1:], _Word("", "")], strict=True):
            noun = self._noun_in(word.text, before)
            is_modifier = following.tag == "n" and following.text not in self._kinds
            if noun and not is_modifier and not _SIMILE.search(before):
                yield Mention(self._kinds[noun], noun)
            before += word.text

    def _noun_in(self, word: str, before: str) -> str | None:
        """The known noun in a word, which may be joined to a place (厨房里) or a verb (开门)."""
        if word in self._kinds:
            # Alone, 信 is as often "believe" as "letter": it needs a measure word or the like.
            is_framed = before.endswith(tuple(self._words["before_nouns"]))
            return word if len(word) > 1 or is_framed else None
        if word in self._words["noun_phrases"]:
            return next((character for character in word if character in self._kinds), None)
        stem = word.rstrip("里上中内外下前边旁")
        return stem if len(stem) > 1 and stem in self._kinds else None

    def _terms(self, words: Sequence[_Word]) -> Iterator[Mention]:
        """Runs of nouns. Those that recur, or that open a clause, are the subject."""
        run: list[_Word] = []
        for at, word in enumerate([*words, _Word("", "")]):
            if word.tag in _TERM_TAGS and len(word.text) > 1:
                run.append(word)
                continue
            term = "".join(part.text for part in run)
            if 2 <= len(term) <= 6 and term not in self._words["empty_nouns"]:
                yield Mention("term", term, 1 if at == len(run) and word.text else 0.5)
            run = []

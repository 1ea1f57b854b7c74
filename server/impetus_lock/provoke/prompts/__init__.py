"""What a model is told. The words are in the TOML files beside this one."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from impetus_lock.game.actions import Request
from impetus_lock.game.facts import Absence, Facts
from impetus_lock.game.inert import LONGEST_PROVOCATION
from impetus_lock.text.language import Language

_RECENT_SHOWN = 12


class Prompt(NamedTuple):
    system: str
    user: str

    @property
    def messages(self) -> list[dict[str, str]]:
        return [{"role": "system", "content": self.system}, {"role": "user", "content": self.user}]


def prompt_for(request: Request) -> Prompt:
    voice, brief = _words(request.source, request.language), _words("brief", request.language)
    system = [voice["role"], brief["rules"]]
    if may_delete(request):
        system.append(voice["deletion"].format(percent=round(100 * request.delete_chance)))

    user = ["\n".join(_notes(request.facts, brief))]
    if recent := recent_of(request, _RECENT_SHOWN):
        user.append("\n- ".join([brief["recent"], *recent]))
    passage = encodable(request.context).strip()
    user += [f"{brief['passage']}\n{passage}" if passage else brief["blank"], voice["ask"]]
    return Prompt("\n\n".join(system), "\n\n".join(filter(None, user)))


def may_delete(request: Request) -> bool:
    return request.source == "loki" and request.delete_chance > 0


def recent_of(request: Request, count: int) -> list[str]:
    """The latest provocations. One that was read from the file may be of any length."""
    return [encodable(earlier[:LONGEST_PROVOCATION]) for earlier in request.recent[-count:]]


def encodable(text: str) -> str:
    """An editor's buffer can hold half of a surrogate pair, and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def _notes(facts: Facts, brief: dict[str, str]) -> Iterator[str]:
    def spelt(absences: tuple[Absence, ...]) -> list[str]:
        return [brief["absence"].format(name=each.name, words=each.words) for each in absences]

    known = {
        "characters": facts.characters,
        "point_of_view": [facts.point_of_view],
        "tone": [facts.tone],
        "avoid": facts.avoid,
        "present": facts.present,
        "missing": spelt(facts.missing),
        "planted": spelt(facts.planted),
    }
    for name, values in known.items():
        if listed := brief["separator"].join(values):
            yield brief[name].format(listed)


@cache
def _words(name: str, language: Language) -> dict[str, str]:
    text = (files(__name__) / f"{name}.toml").read_text(encoding="utf-8")
    words: dict[str, str] = tomllib.loads(text)[language]
    return words

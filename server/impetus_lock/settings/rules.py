"""What each setting accepts, where its type does not say enough.

Every server checks settings, and pydantic's core alone would add a twentieth to its memory.
"""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from impetus_lock.locale import Phrase, msg

Check = Callable[[Any], object]
"""Returns the value as the settings hold it, or raises ``ValueError``."""


class Rule(NamedTuple):
    check: Check
    expects: Phrase


def _accepting(is_right: Callable[[Any], object], convert: Check = lambda value: value) -> Check:
    def check(value: object) -> object:
        if not is_right(value):
            raise ValueError
        return convert(value)

    return check


def _one_of(*choices: str) -> Rule:
    quoted = [f'"{choice}"' for choice in choices]
    expects = Phrase(" or ".join(quoted), " 或 ".join(quoted))
    return Rule(_accepting(lambda value: value in choices), expects)


def _number(is_in_range: Callable[[float], bool], kind: type = float) -> Check:
    return _accepting(lambda value: type(value) in (int, float) and is_in_range(value), kind)


def _whole(least: int, most: int = 1_000_000) -> Check:
    """Some editors send every number as a float."""
    return _number(lambda value: least <= value <= most and value % 1 == 0, int)


def _text(pattern: str = "") -> Check:
    def is_right(value: object) -> object:
        return isinstance(value, str) and re.search(pattern, value) and not _HALF_PAIR.search(value)

    return _accepting(is_right)


def _texts(value: object) -> tuple[object, ...]:
    if not isinstance(value, list | tuple):
        raise ValueError
    return tuple(map(_text(), value))


def _request_fields(value: object) -> str | None:
    if not isinstance(value, dict) or not value.keys().isdisjoint(_OUR_FIELDS):
        raise ValueError
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, sort_keys=True)
    except (RecursionError, TypeError) as error:
        raise ValueError from error
    text.encode()  # Half a surrogate pair cannot be sent.
    return text if value else None


_OUR_FIELDS = ("model", "messages", "stream", "tools", "tool_choice", "response_format")
_HALF_PAIR = re.compile(r"[\ud800-\udfff]")

_SECONDS = Rule(
    _number(lambda n: 0 < n <= 86_400), msg("a number of seconds above 0 and at most 86400")
)
_CHANCE = Rule(_number(lambda n: 0 <= n <= 1), msg("a number from 0 to 1"))
_ADDRESS = Rule(
    _text(r"\A(?i:https?)://[^\s/]\S*\Z"),
    msg("an address that starts with http:// or https://"),
)

RULES = {
    "mode": Rule(
        _one_of("off", "muse").check,
        msg('"off" or "muse" (Loki is never a default: choose it on a document)'),
    ),
    "exclude": Rule(_texts, msg('a list of globs such as ["notes/**"]')),
    "awayAfter": Rule(_whole(0), msg("a whole number from 0 to 1000000")),
    "dareChance": _CHANCE,
    "muse.idleSeconds": _SECONDS,
    "muse.stuckSeconds": _SECONDS,
    "loki.minSeconds": _SECONDS,
    "loki.maxSeconds": _SECONDS,
    "loki.deleteChance": _CHANCE,
    "loop.dayStartsAt": Rule(_number(lambda n: 0 <= n < 24), msg("an hour from 0 to below 24")),
    "voice.model": Rule(_text(r"\S"), msg("a model's name or folder")),
    "voice.baseUrl": _ADDRESS,
    "provider.baseUrl": _ADDRESS,
    "provider.model": Rule(_text(), msg("a model's name, in quotes")),
    "provider.timeoutSeconds": _SECONDS,
    "provider.maxTokens": Rule(_whole(1), msg("a whole number from 1 to 1000000")),
    "provider.extraBody": Rule(
        _request_fields,
        msg("a table of JSON values (without {names})").format(names=", ".join(_OUR_FIELDS)),
    ),
    "provider.contextWords": Rule(_whole(0, 5000), msg("a whole number from 0 to 5000")),
}


def rule_for(name: str, annotation: object) -> Rule:
    """A switch, or a choice of words, needs no entry above."""
    if annotation is bool:
        return Rule(_accepting(lambda value: isinstance(value, bool)), msg("true or false"))
    return RULES.get(name) or _one_of(*get_args(annotation))

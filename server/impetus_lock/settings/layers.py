"""From untrusted sources to one checked ``Settings``, and a complaint for each thing left out."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Any

from impetus_lock.locale import Phrase, msg
from impetus_lock.settings.model import LokiSettings, MuseSettings, Settings
from impetus_lock.settings.rules import rule_for

_NOT_A_TABLE = msg("Settings must be a table of names and values, not {value}. They are ignored.")
_NOT_A_GROUP = msg("The setting {name} is a group, so it cannot be {value}. Set one of: {members}.")
_MISSPELT = msg("The setting {name} is unknown and is ignored. Did you mean {guess}?")
_UNKNOWN = msg("The setting {name} is unknown and is ignored. Remove it, or see docs/settings.md.")
_BAD_VALUE = msg("The setting {name} must be {expects}, not {value}. The default is used.")
_OUT_OF_ORDER = msg(
    "The setting {low} ({low_value:g}) must not be above {high} ({high_value:g}). "
    "The defaults of both are used."
)


def values_of(settings: Settings) -> dict[str, object]:
    """Each setting under its dotted name, as users write it."""
    return {name: value for name, _, value in _walk(settings)}


def _walk(group: Any, prefix: str = "") -> Iterator[tuple[str, object, object]]:
    """The name, type and value of each setting."""
    for field in fields(group):
        name = prefix + re.sub("_(.)", lambda m: m[1].upper(), field.name)
        value = getattr(group, field.name)
        yield from _walk(value, f"{name}.") if is_dataclass(value) else [(name, field.type, value)]


TYPES = {name: annotation for name, annotation, _ in _walk(Settings())}
_DEFAULTS = values_of(Settings())
_GROUPS = {name.partition(".")[0] for name in _DEFAULTS if "." in name}


def resolve(*sources: object) -> tuple[Settings, list[Phrase]]:
    """Layer the sources, the later winning. Nothing in them can make this raise."""
    given: dict[str, object] = {}
    complaints = []
    for source in sources:
        for name, value in _entries(source):
            if name in _DEFAULTS:
                given[name] = value
            else:
                complaints.append(_not_a_setting(name, value))

    settings = Settings()
    for name, value in given.items():
        rule = rule_for(name, TYPES[name])
        try:
            settings = _with(settings, name, rule.check(value))
        except ValueError:
            shown = _shown(value)
            complaints.append(_BAD_VALUE.format(name=name, expects=rule.expects, value=shown))
    settings, conflicts = _reconciled(settings)
    return settings, list(dict.fromkeys(complaints + conflicts))


def is_excluded(settings: Settings, path: str) -> bool:
    """Whether the default mode skips this file. A glob may match from any folder down."""
    parts = _parts(path)
    return any(_matches(_parts(glob), parts) for glob in settings.exclude)


def _entries(value: object, name: str = "", wrapped: bool = False) -> Iterator[tuple[str, object]]:
    """Dotted names and their values. Only known groups are entered, so depth is bounded."""
    # Lua cannot tell an empty table from an empty list, and forms send "" for a blank field.
    if value is None or (value == [] and name != "exclude"):
        return
    if value == "" and _DEFAULTS.get(name, "") is None:
        return
    if not (isinstance(value, Mapping) and (not name or name in _GROUPS)):
        yield name, value
        return
    for key, member in value.items():
        if name:
            yield from _entries(member, f"{name}.{key}")
        elif key == "impetus" and not wrapped:
            yield from _entries(member, wrapped=True)
        else:
            yield from _entries(member, str(key).removeprefix("impetus.") or '""')


def _not_a_setting(name: str, value: object) -> Phrase:
    if not name:
        return _NOT_A_TABLE.format(value=_shown(value))
    if name in _GROUPS:
        members = ", ".join(known for known in _DEFAULTS if known.startswith(f"{name}."))
        return _NOT_A_GROUP.format(name=name, value=_shown(value), members=members)
    name = name[:80]
    spellings = {known.rpartition(".")[2].lower(): known for known in _DEFAULTS}
    spellings |= {known.lower(): known for known in [*_DEFAULTS, *_GROUPS]}
    for guess in get_close_matches(name.lower(), spellings, n=1, cutoff=0.7):
        return _MISSPELT.format(name=name, guess=spellings[guess])
    return _UNKNOWN.format(name=name)


def _shown(value: object) -> str:
    try:
        shown = json.dumps(value, ensure_ascii=False, default=str)
    except (RecursionError, TypeError, ValueError):
        return "…"
    return shown if len(shown) <= 60 else f"{shown[:59]}…"


def _with(holder: Any, name: str, value: object) -> Any:
    head, _, rest = name.partition(".")
    field = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", head)
    return replace(holder, **{field: _with(getattr(holder, field), rest, value) if rest else value})


def _reconciled(settings: Settings) -> tuple[Settings, list[Phrase]]:
    """Settle the pairs of values that are each valid but contradict one another."""
    muse, loki, conflicts = settings.muse, settings.loki, []

    def conflict(low: str, low_value: float, high: str, high_value: float) -> None:
        conflicts.append(
            _OUT_OF_ORDER.format(low=low, low_value=low_value, high=high, high_value=high_value)
        )

    if muse.idle_seconds > muse.stuck_seconds:
        if muse.idle_seconds == MuseSettings.idle_seconds:
            muse = replace(muse, idle_seconds=muse.stuck_seconds)
        else:
            conflict("muse.idleSeconds", muse.idle_seconds, "muse.stuckSeconds", muse.stuck_seconds)
            muse = MuseSettings()
    if loki.min_seconds > loki.max_seconds:
        conflict("loki.minSeconds", loki.min_seconds, "loki.maxSeconds", loki.max_seconds)
        loki = LokiSettings(delete_chance=loki.delete_chance)
    return replace(settings, muse=muse, loki=loki), conflicts


def _parts(path: str) -> list[str]:
    folder = "**" if path.endswith(("/", "\\")) else ""
    return [part for part in re.split(r"[/\\]", (path + folder).lower()) if part not in ("", ".")]


def _matches(glob: list[str], parts: list[str]) -> bool:
    reached = set(range(len(parts)))
    for piece in glob:
        if piece == "**" and reached:
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {
                at + 1 for at in reached if at < len(parts) and fnmatchcase(parts[at], piece)
            }
    return len(parts) in reached

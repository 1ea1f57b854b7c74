"""TOML as writers type it: with any line ending, and perhaps with an input method on."""

import re
import tomllib
import unicodedata
from typing import Any

from impetus_lock.text.language import ImpetusError, Phrase

_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)\Z")
_MEANT = {"“": '"', "”": '"', "‘": "'", "’": "'", "【": "[", "】": "]", "、": ",", "。": "."}
_LOOK_ALIKE = Phrase(
    "line {line} has {found} (U+{code:04X}) at column {column}, where it needs {meant}",
    "第 {line} 行第 {column} 列是{found}（U+{code:04X}），此处应使用{meant}",
)
_ODD_SPACE = Phrase("a special space", "特殊空格")
_SPACE = Phrase("an ordinary space", "普通的半角空格")
_PLAIN = Phrase("a plain {mark}", "半角的 {mark} ")
_TOO_DEEP = Phrase("it is nested too deeply", "嵌套层数过多")


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ``ImpetusError`` with the cause alone, as a clause for the caller's own message."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise ImpetusError(_TOO_DEEP) from error
    except ValueError as error:
        cause = str(error)
        raise ImpetusError(_look_alike(text, cause) or Phrase(cause, cause)) from error


def _look_alike(text: str, cause: str) -> Phrase | None:
    """The parser says only "Invalid value" of a character that looks right on the screen."""
    place = _PLACE.search(cause)
    if not place:
        return None
    line, column = map(int, place.groups())
    found = text.split("\n")[line - 1][column - 1 : column]
    meant = _MEANT.get(found) or unicodedata.normalize("NFKC", found)
    if found.isascii() or not meant.isascii():
        return None
    return _LOOK_ALIKE.format(
        line=line,
        column=column,
        code=ord(found),
        found=_ODD_SPACE if meant == " " else found,
        meant=_SPACE if meant == " " else _PLAIN.format(mark=meant),
    )

"""Telling how a file is encoded, so that it can be written back the same way."""

import codecs
import re
from typing import NamedTuple


class Encoding(NamedTuple):
    codec: str = "utf-8"
    bom: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.codec)


# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKED = (
    Encoding("utf-8", codecs.BOM_UTF8),
    Encoding("utf-32-le", codecs.BOM_UTF32_LE),
    Encoding("utf-32-be", codecs.BOM_UTF32_BE),
    Encoding("utf-16-le", codecs.BOM_UTF16_LE),
    Encoding("utf-16-be", codecs.BOM_UTF16_BE),
    Encoding("gb18030", b"\x84\x31\x95\x33"),
)
# A common character, a four-byte one, or (captured) a rare one.
_GB_CHARACTER = re.compile(rb"[\xa1-\xfe]{2}|[\x81-\xfe][0-9].[0-9]|([\x81-\xfe].)", re.DOTALL)
_SAMPLE = 65_536


def decode(data: bytes) -> tuple[str, Encoding]:
    """The text, without its byte order mark. Raises ``UnicodeDecodeError`` rather than guess."""
    for encoding in _MARKED:
        if data.startswith(encoding.bom):
            return data[len(encoding.bom) :].decode(encoding.codec), encoding
    if b"\0" in data:
        raise UnicodeDecodeError("utf-8", data, data.index(0), data.index(0) + 1, "NUL byte")
    try:
        return data.decode("utf-8"), Encoding()
    except UnicodeDecodeError:
        if (text := _as_gb18030(data)) is None:
            raise
        return text, Encoding("gb18030")


def _as_gb18030(data: bytes) -> str | None:
    try:
        text = data.decode("gb18030")
    except UnicodeDecodeError:
        return None
    # Windows-1252 often decodes too, but into rare characters: an accent and the next letter.
    rare = _GB_CHARACTER.findall(data, 0, _SAMPLE)
    if 2 * sum(map(bool, rare)) > len(rare):
        return None
    return text if text.encode("gb18030") == data else None

"""One text, stored as its compressed differences from another.

The format is zlib around JSON: a list in which ``[start, end]`` copies those code points of the
other text, and a string is new text. It is in every store, so it can only be added to.
"""

import json
import zlib

from impetus_lock.text.changes import Edit
from impetus_lock.text.diff import narrowed


def encode_delta(old: str, new: str) -> bytes:
    """From an empty ``old``, it is a whole copy."""
    pieces: list[str | tuple[int, int]] = []
    at = 0
    for edit in narrowed(Edit(0, old, new), signs=()).edits:
        pieces += [(at, edit.start), edit.inserted]
        at = edit.end
    listing = json.dumps([*pieces, (at, len(old))], ensure_ascii=False, separators=(",", ":"))
    return zlib.compress(listing.encode(errors="surrogatepass"))


def apply_delta(old: str, delta: bytes) -> str:
    """Raises ``ValueError`` if the delta is damaged."""
    try:
        pieces = json.loads(zlib.decompress(delta).decode(errors="surrogatepass"))
        return "".join(p if isinstance(p, str) else old[p[0] : p[1]] for p in pieces)
    except (zlib.error, TypeError, LookupError) as error:
        raise ValueError("not a delta") from error

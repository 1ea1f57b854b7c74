"""Spoken phrases with their intents, kept as TOML: ``intent = "one | another"``."""

import tomllib
from pathlib import Path


def labelled(path: Path) -> list[tuple[str, str | None]]:
    """Each phrase and its intent, which is None for those listed under ``nothing``."""
    return [
        (text.strip(), None if label == "nothing" else label)
        for label, listing in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for text in listing.split("|")
    ]

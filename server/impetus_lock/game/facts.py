"""What is known about the book, for a provider to draw on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Absence:
    name: str
    words: int
    """How many words have gone by since it was last mentioned."""


@dataclass(frozen=True)
class Facts:
    """Short and bounded, because a provider may send all of it to a model."""

    present: tuple[str, ...] = ()
    """Who is in this scene."""
    missing: tuple[Absence, ...] = ()
    """People who have been away for long."""
    planted: tuple[Absence, ...] = ()
    """Things that came up and were never used again."""
    characters: tuple[str, ...] = ()
    """This and the rest are what the writer has put in the book file."""
    point_of_view: str = ""
    tone: str = ""
    avoid: tuple[str, ...] = ()

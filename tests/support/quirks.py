"""The ways in which real editors fall short of an ideal one."""

from dataclasses import dataclass


@dataclass
class Quirks:
    """A test may change these while its editor runs."""

    lag: float = 0
    """Seconds between an edit's arrival and its handling. ``math.inf`` holds edits back."""
    batch: float = 0
    """Seconds for which changes are collected into one didChange."""
    refusals: int = 0
    """How many of the next edits are refused, however fresh."""
    false_confirmations: int = 0
    """How many of the next edits are skipped, yet reported as applied."""
    confirms_stale_edits: bool = False
    """A stale edit is skipped, yet reported as applied, as in Neovim."""
    confirms_before_echo: bool = False
    """The reply to an edit comes before its didChange, as in VS Code."""
    rediffs: bool = False
    """An applied edit is reported as one range, found by comparing the texts."""
    syncs_whole_text: bool = False
    caret_follows_insertions: bool = False
    """Text inserted at the caret pushes it along."""

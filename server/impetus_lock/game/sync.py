"""Keeping a page in step with its editor: whose change is this, and did our edit land?

An edit is recognised by the text that results. The editor's reply is no evidence, because
some editors confirm edits that they skipped, and most report their own idea of the range.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from impetus_lock.game.effects import Effect
from impetus_lock.game.jobs import ErrandJob, Job
from impetus_lock.game.keystrokes import is_formatting
from impetus_lock.game.locks import Lock
from impetus_lock.game.page import Page
from impetus_lock.game.undo import Direction
from impetus_lock.text.changes import Change
from impetus_lock.text.diff import narrowed
from impetus_lock.text.positions import Replacement


@dataclass(frozen=True)
class Walk:
    direction: Direction
    count: int


@dataclass(frozen=True)
class Offer:
    """An edit handed to the editor for the present version."""

    change: Change
    purpose: Job | Walk | None = None
    """None is a repair."""


@dataclass
class Receipt:
    """What one notification from the editor turned out to hold."""

    changes: list[Change] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    landed: Offer | None = None
    missed: list[Job] = field(default_factory=list)
    """Jobs whose edit was for the version that has now gone by."""
    attacked: list[Lock] = field(default_factory=list)
    is_keystroke: bool = False


class Sync:
    def __init__(self, page: Page, version: int) -> None:
        self._page = page
        self.version = version
        self.offers: list[Offer] = []

    def receive(
        self,
        version: int,
        replacements: Sequence[Replacement],
        now: float,
        *,
        joins: bool = False,
        typed: bool = True,
    ) -> Receipt:
        """Apply the editor's changes. ``joins`` keeps them in the undo step that is open."""
        buffer, receipt = self._page.buffer, Receipt()
        offers, self.offers, self.version = self.offers, [], version
        steps: list[Change] = []
        length = len(buffer)
        for replacement in replacements:
            if step := narrowed(buffer.edit_for(replacement), hint="<!--"):
                buffer.apply(step)
                steps.append(step)
            if not receipt.landed and (offer := self._echo(offers, steps, len(buffer) - length)):
                self._land(offer, receipt)
                steps = []
        jobs = list(dict.fromkeys(o.purpose for o in offers if isinstance(o.purpose, Job)))
        change = Change.chain(steps)
        if not buffer.is_unchanged_by(change.inverted()):
            self._write(change, steps, [] if receipt.landed else jobs, receipt, now, joins, typed)
        landed = receipt.landed and receipt.landed.purpose
        receipt.missed = [job for job in jobs if job is not landed]
        return receipt

    def _echo(self, offers: list[Offer], steps: list[Change], growth: int) -> Offer | None:
        for offer in reversed(offers):
            if steps and offer.change.growth == growth:
                difference = Change.chain(steps).inverted().then(offer.change)
                if self._page.buffer.is_unchanged_by(difference):
                    return offer
        return None

    def _land(self, offer: Offer, receipt: Receipt) -> None:
        page, change = self._page, offer.change
        receipt.landed = offer
        receipt.changes.append(change)
        match offer.purpose:
            case None:
                page.repaired(change)
            case Walk(direction, count):
                page.walked(change, direction, count)
                receipt.is_keystroke = True
            case ErrandJob() as job:
                page.rescanned(change, {lock.id: lock.text for lock, _ in page.guard.locks()})
                receipt.effects += job.land(change, page)
            case job:
                page.intervened(change)
                receipt.effects += job.land(change, page)

    def _write(
        self,
        change: Change,
        steps: list[Change],
        jobs: list[Job],
        receipt: Receipt,
        now: float,
        joins: bool,
        typed: bool,
    ) -> None:
        page = self._page
        # A step stays open while a lock is broken, so that undo never stops in such a state.
        joins = page.runs.continues(change, now) or joins or page.needs_repair
        receipt.changes.append(change)
        receipt.attacked = page.written(change, steps, typed=typed)
        receipt.is_keystroke |= not is_formatting(change, page.buffer)
        for job in jobs:
            if without := job.hidden_in(change, page):
                page.history.record(change.then(without), joins=joins)
                page.is_touched = True
                receipt.landed = Offer(without.inverted(), job)
                receipt.effects += job.land(without.inverted(), page)
                return
        page.history.record(change, joins=joins)

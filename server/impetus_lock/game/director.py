"""Muse and Loki: asking the provider when the time has come, and acting on its answer."""

from collections import deque
from collections.abc import Callable, Iterable
from math import inf

from impetus_lock.game import phrases
from impetus_lock.game.actions import Action, Request, Source
from impetus_lock.game.answers import Question, job_for
from impetus_lock.game.circles import Circles
from impetus_lock.game.courier import Courier
from impetus_lock.game.effects import Ask, CancelAsk, Effect, Say, WarmUp
from impetus_lock.game.jobs import Job, Provocation, Strike
from impetus_lock.game.lead import Lead
from impetus_lock.game.pacer import Pacer
from impetus_lock.game.page import Page
from impetus_lock.game.placement import context_before, victim
from impetus_lock.game.sync import Receipt
from impetus_lock.game.table import Table
from impetus_lock.text.language import ImpetusError, Language, Phrase
from impetus_lock.text.words import detect_language

_PATIENCE_SECONDS = 8.0
"""How long a deletion waits for a pause in the typing before Loki provokes instead."""
_REMEMBERED = 1000
_LANGUAGE_REACHES = (4000, 40_000, 400_000)
"""A run of locks may stand between the cursor and the nearest prose."""
_LANGUAGE_EVIDENCE = 100


class Director:
    def __init__(
        self,
        table: Table,
        page: Page,
        pacer: Pacer,
        courier: Courier,
        emit: Callable[[Effect], None],
    ) -> None:
        self._table = table
        self._page = page
        self._pacer = pacer
        self._courier = courier
        self._emit = emit
        self._question: Question | None = None
        self._lead = Lead()
        self._circles = Circles()
        self._patience_ends = inf
        self._is_typing_on = False
        """Whether the writer has typed since the last job was queued."""
        self._recent: deque[str] = deque(maxlen=_REMEMBERED)
        self._action_ids: deque[str] = deque(maxlen=_REMEMBERED)

    @property
    def is_thinking(self) -> bool:
        return self._question is not None and not self._question.is_early

    @property
    def due_at(self) -> float:
        return min(self._pacer.due_at, self._patience_ends, self._asks_at)

    def remember(self, provocations: Iterable[str]) -> None:
        self._recent = deque(dict.fromkeys([*provocations, *self._recent]), maxlen=_REMEMBERED)

    def warm_up(self) -> None:
        self._emit(WarmUp(self.request("muse")))

    def tick(self, now: float) -> None:
        if now < self.due_at:
            return
        is_due = now >= self._pacer.due_at
        gives_up = now >= self._patience_ends or (is_due and self._is_typing_on)
        is_time_to_ask = now >= self._asks_at
        if is_due:
            self._pacer.fire(now)
            self._circles.reset()
        if gives_up:
            self._patience_ends = inf
        job = next(iter(self._interventions()), None)
        if gives_up and job and job.deletes and not self._courier.is_on_its_way(job):
            # The writer has left no pause to delete in.
            self._courier.withdraw(job)
            self.fell_through(job, now)
        elif is_time_to_ask:
            source: Source = "loki" if self._pacer.mode == "loki" else "muse"
            request = self.request(source, may_delete=source == "loki" and self._table.takes_edits)
            self._ask(Question(request, now, is_early=not is_due))
        elif is_due and self._question:
            self._ripen(self._question, now)

    def summon(self, now: float) -> None:
        """The writer says that they are stuck."""
        if self._pacer.mode == "loki":
            self._emit(Say(phrases.NO_MANUAL_LOKI))
            return
        self._pacer.present(now)
        self._pacer.restart(now)
        question = self._question
        if question and question.is_early and question.request.cursor != self._page.cursor:
            self._drop_question()
        if self._question:
            self._question.is_invited = True
            self._ripen(self._question, now)
        elif not self._interventions():
            self._ask(Question(self.request("muse"), now, is_invited=True))

    def cancel(self) -> None:
        self._drop_question()
        for job in self._interventions():
            self._courier.withdraw(job)

    def received(self, receipt: Receipt, now: float) -> None:
        self._is_typing_on |= receipt.is_keystroke
        if question := self._question:
            question.changes += receipt.changes
            if (
                receipt.is_keystroke
                and question.request.source == "muse"
                and not question.is_invited
            ):
                self._drop_question()
        if receipt.landed and isinstance(receipt.landed.purpose, Provocation | Strike):
            self._intervened(now)
        elif receipt.written and self._pacer.settings.muse.circles:
            is_composing = receipt.manner.is_composing
            self._circles.written(receipt.written, self._page.buffer, is_composing=is_composing)
            self._pacer.is_circling = self._circles.is_circling

    def answered(self, request: Request, outcome: Action | Phrase, now: float) -> None:
        """Take the provider's action, or the reason why there is none."""
        question = self._question
        if not question or question.request is not request:
            return
        if isinstance(outcome, Action):
            self._lead.took(now - question.asked_at)
        question.outcome = outcome
        if not question.is_early:
            self._ripen(question, now)

    def fell_through(self, job: Job, now: float) -> None:
        """Loki provokes when it cannot delete."""
        if isinstance(job, Strike) and self._pacer.mode == "loki" and not self._question:
            self._ask(Question(self.request("loki"), now))

    def request(self, source: Source, *, may_delete: bool = False) -> Request:
        """What the provider would be asked now."""
        page, settings = self._page, self._pacer.settings
        text, locks = page.buffer.text, page.guard.spans()
        can_delete = may_delete and victim(text, page.cursor, locks, plain=page.plain)
        return Request(
            uri=self._table.uri,
            source=source,
            language=self._language(),
            context=context_before(text, page.cursor, locks, plain=page.plain),
            text=text,
            cursor=page.cursor,
            version=self._courier.version,
            delete_chance=settings.loki.delete_chance if can_delete else 0,
            dare_chance=settings.dare_chance,
            recent=tuple(self._recent),
        )

    @property
    def _asks_at(self) -> float:
        if self._question or self._interventions():
            return inf
        return self._pacer.asks_at(self._lead.seconds)

    def _ripen(self, question: Question, now: float) -> None:
        """The time for this question has come: act on its answer, now or when it arrives."""
        question.is_early = False
        if question.outcome is None:
            return
        self._question = None
        try:
            if isinstance(question.outcome, Phrase):
                raise ImpetusError(question.outcome)
            self._act(question.outcome, question, now)
        except ImpetusError as error:
            self._failed(error.phrase, now)

    def _act(self, action: Action, question: Question, now: float) -> None:
        request = question.request
        job = job_for(action, question, self._page, self._table.new_id)
        is_forbidden = job.deletes and not request.delete_chance
        if is_forbidden and question.is_second_try:
            raise ImpetusError(phrases.BAD_DELETE)
        if is_forbidden:
            self._ask(Question(self.request("loki"), now, is_second_try=True))
            return
        self._pacer.answered()
        if action.action_id in self._action_ids:
            return
        self._action_ids.append(action.action_id)
        if isinstance(job, Provocation):
            self._recent.append(job.content)
        if self._table.takes_edits:
            self._courier.jobs.append(job)
            self._is_typing_on = False
            self._patience_ends = now + _PATIENCE_SECONDS if job.deletes else inf
        elif isinstance(job, Provocation):
            self._emit(Say(phrases.SPOKEN.format(who=request.source.title(), what=job.content)))
            self._intervened(now)

    def _failed(self, reason: Phrase, now: float) -> None:
        was_offline = self._pacer.paused == "offline"
        self._pacer.failed(now)
        self._emit(Say(reason, "warning"))
        if self._pacer.paused == "offline" and not was_offline:
            self._emit(Say(phrases.OFFLINE, "warning"))

    def _intervened(self, now: float) -> None:
        if self._pacer.mode != "loki":
            self._pacer.restart(now)
        self._pacer.intervened(now)
        self.warm_up()  # Reports any fault that has come into the book or the decks.
        self._circles.reset()

    def _interventions(self) -> list[Job]:
        return [job for job in self._courier.jobs if isinstance(job, Provocation | Strike)]

    def _drop_question(self) -> None:
        if self._question:
            self._question = None
            self._emit(CancelAsk())

    def _ask(self, question: Question) -> None:
        self._question = question
        self._emit(Ask(question.request, is_offline=question.is_second_try))

    def _language(self) -> Language:
        page, language = self._page, self._pacer.settings.language
        if language != "auto":
            return language
        for reach in _LANGUAGE_REACHES:
            near = max(page.buffer.body_start(), page.cursor - reach)
            sample = page.prose(near, page.cursor + reach)
            if len("".join(sample.split())) >= _LANGUAGE_EVIDENCE:
                break
        return detect_language(sample, self._table.language)

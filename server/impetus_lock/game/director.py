"""Muse and Loki: asking the provider when the time has come, and acting on its answer."""

from collections import deque
from collections.abc import Callable, Iterable
from math import inf

from impetus_lock.game import phrases
from impetus_lock.game.actions import Action, Request, Source
from impetus_lock.game.answers import Question, job_for
from impetus_lock.game.courier import Courier
from impetus_lock.game.effects import Ask, CancelAsk, Effect, Say, WarmUp
from impetus_lock.game.jobs import Job, Provocation, Strike
from impetus_lock.game.pacer import Pacer
from impetus_lock.game.page import Page
from impetus_lock.game.placement import context_before, victim
from impetus_lock.game.sync import Receipt
from impetus_lock.game.table import Table
from impetus_lock.text.language import ImpetusError, Phrase
from impetus_lock.text.words import detect_language

_PATIENCE_SECONDS = 8.0
"""How long a deletion waits for a pause in the typing before Loki provokes instead."""
_REMEMBERED = 1000
_LANGUAGE_SAMPLE = 4000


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
        self._patience_ends = inf
        self._recent: deque[str] = deque(maxlen=_REMEMBERED)
        self._action_ids: deque[str] = deque(maxlen=_REMEMBERED)

    @property
    def is_thinking(self) -> bool:
        return self._question is not None

    @property
    def due_at(self) -> float:
        return min(self._pacer.due_at, self._patience_ends)

    def remember(self, provocations: Iterable[str]) -> None:
        self._recent = deque(dict.fromkeys([*provocations, *self._recent]), maxlen=_REMEMBERED)

    def warm_up(self) -> None:
        self._emit(WarmUp(self._request("muse", may_delete=False)))

    def tick(self, now: float) -> None:
        if now < self.due_at:
            return
        is_due, self._patience_ends = now >= self._pacer.due_at, inf
        if is_due:
            self._pacer.fire(now)
        waiting = self._interventions()
        if waiting and waiting[0].deletes and not self._courier.is_on_its_way(waiting[0]):
            # The writer has left no pause to delete in.
            self._courier.withdraw(waiting[0])
            self.fell_through(waiting[0])
        elif is_due and not (waiting or self._question):
            source: Source = "loki" if self._pacer.mode == "loki" else "muse"
            self._ask(source, may_delete=source == "loki" and self._table.takes_edits)

    def summon(self, now: float) -> None:
        """The writer says that they are stuck."""
        if self._pacer.mode == "loki":
            self._emit(Say(phrases.NO_MANUAL_LOKI))
            return
        self._pacer.present(now)
        self._pacer.restart(now)
        if self._question:
            self._question.is_invited = True
        elif not self._interventions():
            self._ask("muse", is_invited=True)

    def cancel(self) -> None:
        self._drop_question()
        for job in self._interventions():
            self._courier.withdraw(job)

    def received(self, receipt: Receipt, now: float) -> None:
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

    def answered(self, request: Request, action: Action, now: float) -> None:
        question = self._question
        if not question or question.request is not request:
            return
        try:
            job = job_for(action, question, self._page, self._table.new_id)
        except ImpetusError as error:
            self.failed(request, error.phrase, now)
            return
        self._question = None
        self._pacer.answered()
        if action.action_id in self._action_ids:
            return
        self._action_ids.append(action.action_id)
        if isinstance(job, Provocation):
            self._recent.append(job.content)
        elif not request.delete_chance:
            self._provoke_instead(question, now)
            return
        if self._table.takes_edits:
            self._courier.jobs.append(job)
            self._patience_ends = now + _PATIENCE_SECONDS if job.deletes else inf
        elif isinstance(job, Provocation):
            self._emit(Say(phrases.SPOKEN.format(who=request.source.title(), what=job.content)))
            self._intervened(now)

    def failed(self, request: Request, reason: Phrase, now: float) -> None:
        if not self._question or self._question.request is not request:
            return
        self._question = None
        was_offline = self._pacer.paused == "offline"
        self._pacer.failed(now)
        self._emit(Say(reason, "warning"))
        if self._pacer.paused == "offline" and not was_offline:
            self._emit(Say(phrases.OFFLINE, "warning"))

    def fell_through(self, job: Job) -> None:
        """Loki provokes when it cannot delete."""
        if isinstance(job, Strike) and self._pacer.mode == "loki" and not self._question:
            self._ask("loki")

    def _provoke_instead(self, question: Question, now: float) -> None:
        if question.is_second_try:
            self._question = question
            self.failed(question.request, phrases.BAD_DELETE, now)
        else:
            self._ask("loki", is_second_try=True)

    def _intervened(self, now: float) -> None:
        if self._pacer.mode != "loki":
            self._pacer.restart(now)
        self._pacer.intervened(now)

    def _interventions(self) -> list[Job]:
        return [job for job in self._courier.jobs if isinstance(job, Provocation | Strike)]

    def _drop_question(self) -> None:
        if self._question:
            self._question = None
            self._emit(CancelAsk())

    def _ask(
        self,
        source: Source,
        *,
        may_delete: bool = False,
        is_invited: bool = False,
        is_second_try: bool = False,
    ) -> None:
        request = self._request(source, may_delete=may_delete)
        self._question = Question(request, is_invited, is_second_try)
        self._emit(Ask(request))

    def _request(self, source: Source, *, may_delete: bool) -> Request:
        page, settings = self._page, self._pacer.settings
        text, locks = page.buffer.text, page.guard.spans()
        context = context_before(text, page.cursor, locks, plain=page.plain)
        language = settings.language
        if language == "auto":
            near = max(page.buffer.body_start(), page.cursor - _LANGUAGE_SAMPLE)
            sample = page.prose(near, page.cursor + _LANGUAGE_SAMPLE)
            language = detect_language(sample, self._table.language)
        can_delete = may_delete and victim(text, page.cursor, locks, plain=page.plain)
        return Request(
            uri=self._table.uri,
            source=source,
            language=language,
            context=context,
            text=text,
            cursor=page.cursor,
            version=self._courier.version,
            delete_chance=settings.loki.delete_chance if can_delete else 0,
            recent=tuple(self._recent),
        )

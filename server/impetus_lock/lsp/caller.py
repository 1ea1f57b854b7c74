"""One document's calls to the provider, off the path of its keystrokes."""

import logging
from collections.abc import Callable

import anyio

from impetus_lock.game.actions import Action, Request
from impetus_lock.game.director import Director
from impetus_lock.game.effects import Ask
from impetus_lock.lsp.host import Host
from impetus_lock.text.language import ImpetusError, Phrase

log = logging.getLogger(__name__)

_CRASHED = Phrase(
    "The provider failed unexpectedly, and nothing was changed. `impetus doctor` names the log.",
    "AI 出现意外错误，文稿未作改动。`impetus doctor` 会显示日志的位置。",
)


class Caller:
    def __init__(self, host: Host, director: Director, on_answer: Callable[[], None]) -> None:
        self._host = host
        self._director = director
        self._on_answer = on_answer
        self._call = anyio.CancelScope()

    def ask(self, ask: Ask) -> None:
        self._call = anyio.CancelScope()
        self._host.tasks.start_soon(self._ask, ask, self._call)

    def warm_up(self, request: Request) -> None:
        self._host.tasks.start_soon(self._warm_up, request)

    def cancel(self) -> None:
        self._call.cancel()

    async def _ask(self, ask: Ask, call: anyio.CancelScope) -> None:
        with call:
            outcome = await self._outcome(ask)
            try:
                self._director.answered(ask.request, outcome, self._host.clock.now())
                self._on_answer()
            except Exception:
                log.exception("Failed to act on the provider's answer")

    async def _outcome(self, ask: Ask) -> Action | Phrase:
        try:
            return await self._host.provider(offline=ask.is_offline).intervene(ask.request)
        except ImpetusError as error:
            return error.phrase
        except Exception:
            log.exception("The provider failed")
            return _CRASHED

    async def _warm_up(self, request: Request) -> None:
        try:
            await self._host.provider().warm_up(request)
        except ImpetusError as error:
            self._host.editor.warn_once(error.phrase)
        except Exception:
            log.exception("The provider failed to warm up")

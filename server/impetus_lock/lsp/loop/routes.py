"""Loop's commands, requests and code actions."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from pygls.exceptions import JsonRpcInvalidParams

from impetus_lock.loop import labels, view
from impetus_lock.loop.bus import Bus
from impetus_lock.loop.gestures import GESTURES
from impetus_lock.loop.intents import INTENTS, Result
from impetus_lock.loop.moves import sensible_intents
from impetus_lock.lsp.desk import Desk
from impetus_lock.lsp.document import Document
from impetus_lock.lsp.inbound import Params
from impetus_lock.lsp.outbound import Json
from impetus_lock.text.language import Phrase

_REPLAYED = 200
_ACTION = Phrase("Loop: {what}", "Loop：{what}")
_READY_MADE = Phrase("Loop: begin “{goal}”", "Loop：开始“{goal}”")
_LISTEN = Phrase("Loop: speak a command", "Loop：说一条指令")
_GOALS = (
    Phrase("500 words", "500 字"),
    Phrase("25 minutes", "25 分钟"),
    Phrase("Loki sprint, 10 minutes", "Loki 冲刺 10 分钟"),
)
"""For an editor that cannot prompt."""


def run(desk: Desk, document: Document | None, params: Params) -> Awaitable[Json]:
    command = _command(desk.loop.bus, params)

    async def answer() -> Json:
        result = await desk.loop.run(command, document)
        return result.public(desk.host.editor.language)

    return answer()


def _command(bus: Bus, params: Params) -> Callable[[], Awaitable[Result]]:
    payload = None if params.fields.get("payload") == [] else params.optional("payload", dict)
    match [name for name in ("intent", "gesture", "text") if params.fields.get(name) is not None]:
        case ["intent"]:
            return partial(bus.run_command, params.choice("intent", INTENTS), payload, "editor")
        case ["gesture"]:
            return partial(bus.handle_loop_gesture, params.choice("gesture", GESTURES))
        case ["text"]:
            return partial(bus.run_text, params.get("text", str), payload)
    raise JsonRpcInvalidParams('Give exactly one of "intent", "gesture" and "text".')


def offers(desk: Desk) -> Iterator[tuple[Phrase, str, Json]]:
    """Code actions, for an editor with no Loop view. Until there is a goal, they are few."""
    editor, board = desk.host.editor, desk.loop.board
    if editor.shows_loop:
        return
    if desk.host.settings.voice.enabled:
        yield _LISTEN, "impetus.listen", {}
    for intent in sensible_intents(board, desk.loop.bus.now()) if board.goal else ():
        if intent != "new_goal":
            yield _ACTION.format(what=labels.INTENTS[intent]), "impetus.run", {"intent": intent}
    for goal in _GOALS if board.state == "done" else ():
        payload = {"title": goal.to(editor.language), "start": True}
        yield (
            _READY_MADE.format(goal=goal),
            "impetus.run",
            {"intent": "new_goal", "payload": payload},
        )


def _run_anywhere(desk: Desk, params: Params) -> Awaitable[Json]:
    return run(desk, desk.find(params.optional("uri", str) or ""), params)


def _state(desk: Desk, params: Params) -> Json:
    desk.loop.refresh(is_exact=True)
    return desk.loop.state()


def _history(desk: Desk, params: Params) -> Json:
    bus, host = desk.loop.bus, desk.host
    events = bus.journal.events(view.REPLAYED, last=_REPLAYED)
    is_quiet = host.settings.loop.quiet_focus
    return {
        "week": view.week_view(bus.week(), host.editor.language),
        "replay": view.replay(events, host.editor.language, quiet_focus=is_quiet),
    }


def _button(desk: Desk, params: Params) -> None:
    at_ms = params.optional("atMs", int)
    at = None if at_ms is None else at_ms / 1000
    desk.loop.button.push(is_down=params.get("pressed", bool), at=at)


ROUTES: dict[str, Callable[[Desk, Params], object]] = {
    "impetus/run": _run_anywhere,
    "impetus/loopState": _state,
    "impetus/loopHistory": _history,
    "impetus/button": _button,
    "impetus/listen": lambda desk, params: desk.voice.listen(params),
}

"""Loop's commands, requests and code actions."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import cast

from pygls.exceptions import JsonRpcInvalidParams

from impetus_lock.locale import Phrase, msg
from impetus_lock.loop import labels, view
from impetus_lock.loop.bus import Bus
from impetus_lock.loop.goals.actions import sensible_intents
from impetus_lock.loop.intents import Intent, IntentResult
from impetus_lock.lsp.documents.document import Document
from impetus_lock.lsp.handlers.routing import command, notification, request
from impetus_lock.lsp.proto import ext, ext_loop
from impetus_lock.lsp.proto.to_proto import Json
from impetus_lock.lsp.running_server import RunningServer

_REPLAYED = 200
_SPRINT = msg("Loki sprint, 10 minutes")
_GOALS = (msg("500 words"), msg("25 minutes"))
"""For an editor that cannot prompt."""


async def _run(
    server: RunningServer, document: Document | None, params: ext_loop.OrderJson
) -> ext_loop.RunResultJson:
    result = await server.loop.run(_command(server.loop.bus, params), document)
    return cast(ext_loop.RunResultJson, result.public(server.context.editor.language))


def _command(bus: Bus, params: ext_loop.OrderJson) -> Callable[[], Awaitable[IntentResult]]:
    given: object = params.get("payload")
    if given not in (None, []) and not isinstance(given, dict):  # Lua's empty table is a list.
        raise JsonRpcInvalidParams('"payload" must be an object.')
    payload = given if isinstance(given, dict) else None
    match [name for name in ("intent", "gesture", "text") if params.get(name) is not None]:
        case ["intent"]:
            return partial(bus.run_command, params["intent"], payload, "editor")
        case ["gesture"]:
            return partial(bus.run_gesture, params["gesture"])
        case ["text"]:
            return partial(bus.run_text, params["text"], payload)
    raise JsonRpcInvalidParams('Give exactly one of "intent", "gesture" and "text".')


def offers(server: RunningServer) -> Iterator[tuple[Phrase, str, Json]]:
    """Code actions, for an editor with no Loop view. Until there is a goal, they are few."""
    editor, state = server.context.editor, server.loop.state
    if editor.shows_loop:
        return
    if server.context.settings.voice.enabled:
        yield msg("Loop: speak a command"), ext.LISTEN.name, {}
    now = server.loop.bus.now()
    intents: list[Intent] = [*sensible_intents(state, now), "rename_goal", "drop_goal"]
    for intent in intents if state.goal else ():
        what = labels.INTENTS[intent]
        if intent == "end_focus" and (clock := view.sprint_clock(state, now)):
            what = msg("End the sprint ({clock})").format(clock=clock)
        if intent != "new_goal":
            yield msg("Loop: {what}").format(what=what), ext.RUN.name, {"intent": intent}
    goals = _GOALS if state.goal_state == "done" else ()
    for goal in () if state.sprint else (*goals, _SPRINT):
        payload = {"title": goal.to(editor.language), "start": True}
        yield (
            msg("Loop: begin “{goal}”").format(goal=goal),
            ext.RUN.name,
            {"intent": "new_goal", "payload": payload},
        )


@request(ext.RUN_ANYWHERE)
def run(
    server: RunningServer, params: ext_loop.RunAnywhereParams
) -> Awaitable[ext_loop.RunResultJson]:
    return _run(server, server.workspace.find(params.get("uri") or ""), params)


@request(ext.GET_LOOP_STATE)
async def loop_state(server: RunningServer, _: ext.NoParams) -> ext_loop.LoopStateJson:
    await server.catch_up()
    return server.loop.shown_state()


@request(ext.LOOP_HISTORY)
async def history(server: RunningServer, _: ext.NoParams) -> ext_loop.LoopHistoryJson:
    bus, context = server.loop.bus, server.context
    events = await bus.read(lambda: bus.store.events(view.REPLAYED, last=_REPLAYED))
    is_quiet = context.settings.loop.quiet_focus
    week = view.week_view(await bus.read(bus.week), context.editor.language)
    replay = view.replay(events, context.editor.language, quiet_focus=is_quiet)
    return cast(ext_loop.LoopHistoryJson, {"week": week, "replay": replay})


@notification(ext.BUTTON)
def button(server: RunningServer, params: ext_loop.ButtonParams) -> None:
    at_ms = params.get("atMs")
    server.loop.button.push(is_down=params["pressed"], at=None if at_ms is None else at_ms / 1000)


command(ext.RUN)(_run)
command(ext.LISTEN)(lambda server, _, params: server.voice.listen(params, params["uri"]))
request(ext.LISTEN_ANYWHERE)(
    lambda server, params: server.voice.listen(params, params.get("uri") or "")
)

"""What each message about a document does."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from impetus_lock.game import phrases
from impetus_lock.game.actions import Mode
from impetus_lock.game.undo import Direction
from impetus_lock.lsp import outbound, standard
from impetus_lock.lsp.desk import Desk
from impetus_lock.lsp.document import Document
from impetus_lock.lsp.inbound import Params


def did_open(desk: Desk, params: Params) -> None:
    item = params.child("textDocument")
    language_id = item.optional("languageId", str) or ""
    desk.open(item.get("uri", str), language_id, item.get("version", int), item.get("text", str))


def did_change(desk: Desk, params: Params) -> None:
    item = params.child("textDocument")
    document = desk.find(item.get("uri", str))
    if document and document.change(item.get("version", int), params.replacements()):
        desk.typed_in(document)


def did_save(desk: Desk, params: Params) -> None:
    if document := desk.documents.get(params.document_uri()):
        document.saved()


def did_close(desk: Desk, params: Params) -> None:
    desk.close(params.document_uri())


def did_change_configuration(desk: Desk, params: Params) -> None:
    settings = params.fields.get("settings")
    if isinstance(settings, dict) and "impetus" in settings:
        desk.configure({"editor": settings["impetus"]})
    else:
        fetch_settings(desk)


def fetch_settings(desk: Desk) -> None:
    if desk.host.editor.has_configuration:
        desk.host.editor.fetch_settings(lambda settings: desk.configure({"editor": settings}))


def activity(desk: Desk, params: Params) -> None:
    if document := desk.find(params.get("uri", str)):
        document.game.activity(
            desk.host.clock.now(),
            params.position("position"),
            params.optional("focused", bool),
            params.optional("composing", bool),
        )
        document.pump()


def walk(direction: Direction, desk: Desk, params: Params) -> outbound.Json:
    game = desk.require(params.get("uri", str)).game
    change = game.walk(direction, max(1, params.optional("count", int) or 1))
    nothing = phrases.NOTHING_TO_UNDO if direction == "undo" else phrases.NOTHING_TO_REDO
    return {
        "version": game.sync.version,
        "edits": outbound.text_edits(game.page.buffer, change),
        "cursor": outbound.cursor_after(game.page.buffer, change) if change else None,
        "message": None if change else nothing.to(desk.host.editor.language),
    }


def _set_mode(document: Document, params: Params, now: float) -> None:
    document.game.set_mode(params.choice("mode", get_args(Mode)), now)


def _stuck(document: Document, params: Params, now: float) -> None:
    document.game.stuck(params.position("position"), now)


def _retry(document: Document, params: Params, now: float) -> None:
    document.game.pacer.retry(now)


COMMANDS: dict[str, Callable[[Document, Params, float], None] | None] = {
    "impetus.setMode": _set_mode,
    "impetus.stuck": _stuck,
    "impetus.retry": _retry,
    "impetus.status": None,
}
"""Each answers with the document's status."""


def execute_command(desk: Desk, params: Params) -> outbound.Json:
    name = params.choice("command", tuple(COMMANDS))
    arguments = params.optional("arguments", list) or []
    if len(arguments) != 1:
        raise JsonRpcInvalidParams(f'{name} takes one argument: an object with a "uri".')
    argument, now = Params(arguments[0]), desk.host.clock.now()
    document = desk.require(argument.get("uri", str))
    if command := COMMANDS[name]:
        command(document, argument, now)
        document.reporter.invalidate()
        document.pump()
    return outbound.status(document.game, now)


ROUTES: dict[str, Callable[[Desk, Params], object]] = {
    types.INITIALIZED: lambda desk, _: fetch_settings(desk),
    types.TEXT_DOCUMENT_DID_OPEN: did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: did_change,
    types.TEXT_DOCUMENT_DID_SAVE: did_save,
    types.TEXT_DOCUMENT_DID_CLOSE: did_close,
    types.TEXT_DOCUMENT_CODE_ACTION: standard.code_actions,
    types.TEXT_DOCUMENT_HOVER: standard.hover,
    types.TEXT_DOCUMENT_INLAY_HINT: standard.inlay_hints,
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: did_change_configuration,
    types.WORKSPACE_EXECUTE_COMMAND: execute_command,
    "impetus/activity": activity,
    "impetus/undo": partial(walk, "undo"),
    "impetus/redo": partial(walk, "redo"),
}

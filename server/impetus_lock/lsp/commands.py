"""What each ``workspace/executeCommand`` does. Its name is also listed in ``server``."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import get_args

from anyio import to_thread
from pygls.exceptions import JsonRpcInvalidParams

from impetus_lock.game.actions import Mode
from impetus_lock.game.records import Outcome
from impetus_lock.game.unlocking import without_locks
from impetus_lock.lsp import restoring
from impetus_lock.lsp.desk import Desk
from impetus_lock.lsp.document import Document
from impetus_lock.lsp.inbound import Params
from impetus_lock.lsp.loop import routes as loop
from impetus_lock.lsp.outbound import Json
from impetus_lock.text.language import ImpetusError

Command = Callable[[Desk, Document, Params], object]
"""Returns the result, or a coroutine that will."""


def execute_command(desk: Desk, params: Params) -> object:
    name = params.choice("command", tuple(COMMANDS))
    arguments = params.optional("arguments", list) or []
    if len(arguments) != 1:
        raise JsonRpcInvalidParams(f'{name} takes one argument: an object with a "uri".')
    argument = Params(arguments[0])
    argument.fields["workDoneToken"] = params.fields.get("workDoneToken")
    desk.follow_config_file()  # A command may come straight after a setting was saved.
    if name == "impetus.status" and (left := desk.left_alone.get(argument.get("uri", str))):
        return left.status()
    return COMMANDS[name](desk, desk.require(argument.get("uri", str)), argument)


def _set_mode(desk: Desk, document: Document, params: Params) -> Json:
    document.game.set_mode(params.choice("mode", get_args(Mode)), desk.host.clock.now())
    return document.announce()


def _stuck(desk: Desk, document: Document, params: Params) -> Json:
    document.game.stuck(params.position("position"), desk.host.clock.now())
    return document.announce()


def _retry(desk: Desk, document: Document, params: Params) -> Json:
    document.game.pacer.retry(desk.host.clock.now())
    return document.announce()


def _dismiss(desk: Desk, document: Document, params: Params) -> Json:
    document.game.dismiss(params.optional("lockId", str))
    return document.announce()


def _status(desk: Desk, document: Document, params: Params) -> Json:
    desk.loop.refresh(is_exact=True)
    return document.reporter.status(desk.host.clock.now())


def _history(desk: Desk, document: Document, params: Params) -> list[Json]:
    return [record.public() for record in desk.host.services.ledger.history(document.uri)]


def _restore(desk: Desk, document: Document, params: Params) -> Awaitable[Json]:
    return _status_after(desk, document, restoring.restore(desk.host, document, _token(params)))


def _release(desk: Desk, document: Document, params: Params) -> Awaitable[Json]:
    return _status_after(desk, document, restoring.release(desk.host, document))


async def _status_after(desk: Desk, document: Document, work: Awaitable[Outcome]) -> Json:
    outcome = await work
    if not outcome.ok:
        raise ImpetusError(outcome.message)
    desk.host.editor.say(outcome.message)
    return document.announce()


async def _versions(desk: Desk, document: Document, params: Params) -> list[Json]:
    versions = await asyncio.wrap_future(desk.host.services.versions.versions(document.uri))
    return [asdict(version) for version in versions]


async def _version(desk: Desk, document: Document, params: Params) -> Json:
    from impetus_lock.lsp.comparison import differences

    text = await restoring.version_text(desk.host, document, _token(params))
    present = desk.host.editor.as_saved(document.game.page.buffer.text)
    passages = await to_thread.run_sync(differences, text, present)
    return {"text": text, "differences": [[part._asdict() for part in each] for each in passages]}


def _token(params: Params) -> str:
    return params.get("token", str).strip().lower()


def _export(desk: Desk, document: Document, params: Params) -> Json:
    page = document.game.page
    text = page.buffer.text
    return {"text": without_locks(text, page.found_locks()).apply(text)}


async def _prompt(desk: Desk, document: Document, params: Params) -> Json:
    host, is_loki = desk.host, document.game.pacer.mode == "loki"
    request = document.game.director.request("loki" if is_loki else "muse", may_delete=is_loki)
    text = await host.services.describe(host.settings.provider, request, host.editor.language)
    return {"text": text}


COMMANDS: dict[str, Command] = {
    "impetus.setMode": _set_mode,
    "impetus.stuck": _stuck,
    "impetus.retry": _retry,
    "impetus.dismiss": _dismiss,
    "impetus.status": _status,
    "impetus.history": _history,
    "impetus.restore": _restore,
    "impetus.release": _release,
    "impetus.versions": _versions,
    "impetus.version": _version,
    "impetus.export": _export,
    "impetus.agent": lambda desk, document, params: desk.agent.instruct(document, params),
    "impetus.agentAccept": lambda desk, document, params: desk.agent.accept(document, params),
    "impetus.agentReject": lambda desk, document, params: desk.agent.reject(document, params),
    "impetus.agentReview": lambda desk, document, params: desk.agent.review(document, params),
    "impetus.agentTrace": lambda desk, document, params: desk.agent.trace(document, params),
    "impetus.prompt": _prompt,
    "impetus.run": loop.run,
    "impetus.listen": lambda desk, document, params: desk.voice.listen(params),
}

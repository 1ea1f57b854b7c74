"""What each ``workspace/executeCommand`` does."""

import asyncio
from typing import TYPE_CHECKING, cast

from anyio import to_thread
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from impetus_lock.game import events
from impetus_lock.game.records import Outcome
from impetus_lock.locale import ImpetusError
from impetus_lock.lsp.documents import restoring
from impetus_lock.lsp.documents.document import Document
from impetus_lock.lsp.handlers.routing import COMMANDS, command, method
from impetus_lock.lsp.proto import ext, from_proto, to_proto
from impetus_lock.lsp.running_server import RunningServer

if TYPE_CHECKING:
    from impetus_lock.loop.stats.book_progress import BookProgress


@method(types.WORKSPACE_EXECUTE_COMMAND, from_proto.CommandParams)
def execute(server: RunningServer, params: from_proto.CommandParams) -> object:
    name, names = params.get("command"), [each.name for each in ext.COMMANDS]
    if name not in names:
        raise JsonRpcInvalidParams(f'"command" must be one of: {", ".join(names)}.')
    if len(arguments := params.get("arguments") or []) != 1:
        raise JsonRpcInvalidParams(f'{name} takes one argument: an object with a "uri".')
    argument = from_proto.checked(ext.UriParams, arguments[0])
    server.follow_config_file()  # A command may come straight after a setting was saved.
    if name == ext.STATUS.name and (left := server.workspace.oversized.get(argument["uri"])):
        return left.status()
    return COMMANDS[str(name)](server, {**argument, "workDoneToken": params.get("workDoneToken")})


@command(ext.SET_MODE)
def set_mode(
    server: RunningServer, document: Document, params: ext.SetModeParams
) -> ext.StatusJson:
    return server.workspace.choose_mode(document, params["mode"])


@command(ext.STUCK)
def stuck(_: RunningServer, document: Document, params: ext.StuckParams) -> ext.StatusJson:
    return document.announce(events.ImStuck(from_proto.optional_position(params.get("position"))))


@command(ext.RETRY)
def retry(_: RunningServer, document: Document, params: ext.UriParams) -> ext.StatusJson:
    return document.announce(events.Retry())


@command(ext.DISMISS)
def dismiss(_: RunningServer, document: Document, params: ext.DismissParams) -> ext.StatusJson:
    return document.announce(events.Dismiss(params.get("lockId")))


@command(ext.SWAP)
def swap(_: RunningServer, document: Document, params: ext.SwapParams) -> ext.StatusJson:
    return document.announce(events.Swap(params.get("lockId")))


@command(ext.STATUS)
async def status(server: RunningServer, document: Document, _: ext.UriParams) -> ext.StatusJson:
    await server.catch_up(document.uri)
    return document.status()


@command(ext.HISTORY)
async def history(
    server: RunningServer, document: Document, _: ext.UriParams
) -> list[ext.HistoryEntryJson]:
    records = await server.context.store.call(lambda store: store.history(document.uri))
    return [to_proto.history_entry(record, server.context.editor.language) for record in records]


@command(ext.RESTORE)
async def restore(
    server: RunningServer, document: Document, params: ext.TokenParams
) -> ext.StatusJson:
    _report(await restoring.restore(server.context, document, _token(params)), server)
    return document.announce(events.Tick())


@command(ext.RELEASE)
async def release(server: RunningServer, document: Document, _: ext.UriParams) -> ext.StatusJson:
    _report(await restoring.release(server.context, document), server)
    return server.workspace.choose_mode(document, "off")


@command(ext.VERSIONS)
async def versions(
    server: RunningServer, document: Document, _: ext.UriParams
) -> list[ext.VersionJson]:
    kept = await asyncio.wrap_future(server.context.services.versions.versions(document.uri))
    return [{"token": each.token, "saved_at": each.saved_at, "words": each.words} for each in kept]


@command(ext.VERSION)
async def version(
    server: RunningServer, document: Document, params: ext.TokenParams
) -> ext.VersionTextJson:
    from impetus_lock.lsp.documents.comparison import differences

    text = await restoring.version_text(server.context, document, _token(params))
    present = server.context.editor.as_saved(document.view.buffer.text)
    passages = await to_thread.run_sync(differences, text, present)
    return {
        "text": text,
        "differences": [[{"kind": kind, "text": part} for kind, part in each] for each in passages],
    }


@command(ext.EXPORT)
def export(_: RunningServer, document: Document, params: ext.UriParams) -> ext.TextJson:
    return {"text": document.view.exported()}


@command(ext.BOOK)
async def book(server: RunningServer, document: Document, _: ext.UriParams) -> ext.BookJson:
    return await to_thread.run_sync(server.context.services.book, document.uri)


@command(ext.PROGRESS)
async def progress(
    server: RunningServer, document: Document, _: ext.UriParams
) -> ext.BookProgressJson:
    return cast(ext.BookProgressJson, (await _progress(server, document)).public())


@command(ext.PROGRESS_VIEW)
async def progress_view(
    server: RunningServer, document: Document, _: ext.UriParams
) -> ext.ProgressViewJson:
    from impetus_lock.loop.stats.progress_view import progress_view

    shown = progress_view(await _progress(server, document), server.context.editor.language)
    return cast(ext.ProgressViewJson, shown)


@command(ext.PROMPT)
async def prompt(server: RunningServer, document: Document, _: ext.UriParams) -> ext.TextJson:
    context, view = server.context, document.view
    request = view.request("loki" if view.mode == "loki" else "muse")
    describe = context.services.describe
    return {"text": await describe(context.settings.provider, request, context.editor.language)}


command(ext.AGENT)(lambda server, document, params: server.agent.instruct(document, params))
command(ext.AGENT_ACCEPT)(lambda server, document, params: server.agent.accept(document, params))
command(ext.AGENT_REJECT)(lambda server, document, params: server.agent.reject(document, params))
command(ext.AGENT_REVIEW)(lambda server, document, _: server.agent.review(document))
command(ext.AGENT_TRACE)(lambda server, _, params: server.agent.trace())


async def _progress(server: RunningServer, document: Document) -> "BookProgress":
    context = server.context
    texts = {uri: each.view.buffer.text for uri, each in server.workspace.documents.items()}
    await server.loop.write_words()
    await server.loop.read_today(document.uri)
    read = context.services.progress
    return await to_thread.run_sync(
        read, document.uri, context.settings, texts, abandon_on_cancel=True
    )


def _report(outcome: Outcome, server: RunningServer) -> None:
    if not outcome.ok:
        raise ImpetusError(outcome.message)
    server.context.editor.say(outcome.message)


def _token(params: ext.TokenParams) -> str:
    return params["token"].strip().lower()

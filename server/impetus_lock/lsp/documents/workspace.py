"""The documents that one editor has open, from their opening to their closing."""

from collections.abc import Awaitable, Callable

from anyio import to_thread
from pygls.exceptions import JsonRpcInvalidParams

from impetus_lock.formats.format import Format
from impetus_lock.formats.registry import format_of_document
from impetus_lock.game import effects, events
from impetus_lock.game.config import GameConfig
from impetus_lock.game.game import Game
from impetus_lock.game.limits import TOO_LONG, excess_in
from impetus_lock.game.records import Move
from impetus_lock.game.requests import Mode
from impetus_lock.locale import Phrase, msg
from impetus_lock.lsp.context import ServerContext, SettingsSource
from impetus_lock.lsp.documents.document import Document
from impetus_lock.lsp.documents.memory import BookMemory
from impetus_lock.lsp.documents.oversized import OversizedDocument
from impetus_lock.lsp.documents.renames import Renames
from impetus_lock.lsp.proto import ext, to_proto
from impetus_lock.lsp.proto.from_proto import uri_path
from impetus_lock.lsp.services import ServerStore
from impetus_lock.text.positions import is_one_key

_MESSAGES_ONLY = msg(
    "This editor cannot take versioned edits, so Impetus Lock will not edit your text: "
    "provocations come as messages, a broken lock gets a warning, and Loki deletes nothing."
)
_NOT_OPEN = msg(
    "Impetus Lock does not have {uri} open. It serves open Markdown and plain-text documents."
)


class Workspace:
    def __init__(self, context: ServerContext) -> None:
        self.documents: dict[str, Document] = {}
        self.oversized: dict[str, OversizedDocument] = {}
        self.renames = Renames(context, self.documents)
        self._memory = BookMemory(context, self.documents, self._configure)
        self.listeners: list[Callable[[Document, effects.Wrote | effects.Intervened], None]] = []
        self.preparations: list[Callable[[str], Awaitable[None]]] = [self._memory.recall]
        """Each is given the URI of a document that is about to open."""
        self._context = context
        self._typed_in = ""
        context.clock.on_sleep = lambda since: self.send_to_all(events.Slept(since))

    def find(self, uri: str) -> Document | None:
        return self.documents.get(uri)

    def require(self, uri: str) -> Document:
        if document := self.documents.get(uri):
            return document
        why = self.oversized[uri].notice if uri in self.oversized else _NOT_OPEN.format(uri=uri)
        raise JsonRpcInvalidParams(why.to(self._context.editor.language))

    def configure(self, sources: dict[SettingsSource, object]) -> None:
        self._context.configure(sources)
        for document in self.documents.values():
            self._configure(document)

    def choose_mode(self, document: Document, mode: Mode) -> ext.StatusJson:
        """For the writer's own choice, which the book remembers."""
        self._memory.chosen(document.uri, mode)
        return document.announce(events.SetMode(mode))

    async def open(self, uri: str, language_id: str, version: int, text: str) -> None:
        await self.close(uri)
        if not (format := format_of_document(uri_path(uri), language_id)):
            return
        with self._context.editor.connection.turns.opening(uri):
            if reason := await to_thread.run_sync(excess_in, text):
                self.leave_alone(uri, version, reason)
            else:
                await self._open(uri, format, version, text)

    def change(self, uri: str, change: events.Changed, is_reload: bool) -> Awaitable[None] | None:
        """Only what may be a reload has anything to wait for."""
        document, replacements = self.documents.get(uri), change.replacements
        if not document:
            if uri in self.oversized:
                self.oversized[uri].version = change.version
        elif is_one_key(replacements) and not is_reload:
            document.send(change)
        elif reason := next(filter(None, (excess_in(each.text) for each in replacements)), None):
            self.leave_alone(uri, change.version, reason)
        elif is_reload or self._fills_with_a_copy(document, change):
            return self._reload(document, change)
        elif document.file.is_result_of(replacements, document.view):
            return self._reload_unless_saved(document, change)
        else:
            document.send(change)
        return None

    async def close(self, uri: str) -> None:
        self.oversized.pop(uri, None)
        if document := self.documents.pop(uri, None):
            document.close()
            await self.renames.closed(document)

    def leave_alone(self, uri: str, version: int, reason: Phrase = TOO_LONG) -> None:
        """Stop serving a document that is past a limit, until it is opened again."""
        if document := self.documents.pop(uri, None):
            document.close()
        if uri not in self.oversized:
            left = self.oversized[uri] = OversizedDocument(uri, reason, version)
            self._context.editor.notify(ext.STATE, to_proto.state(uri, left.status()))
            self._context.editor.say(left.notice, "warning")
        self.oversized[uri].version = version

    def send_to_all(self, event: events.Event) -> None:
        for document in [*self.documents.values()]:
            document.send(event)

    def keep_snapshots(self) -> None:
        """Editors quit without closing their documents."""
        for document in self.documents.values():
            document.file.closing(document.view)

    async def _open(self, uri: str, format: Format, version: int, text: str) -> None:
        context, editor = self._context, self._context.editor

        def recall(store: ServerStore) -> tuple[list[Move], events.Resumed]:
            store.attach(uri)
            moves = store.identify(uri, text)
            history, snapshot = store.history(uri), store.snapshot(uri)
            return moves, events.Resumed(history, snapshot, replacements=store.replacements())

        for prepare in self.preparations:
            await prepare(uri)
        known = await context.known_locks(text)
        moves, resumed = await context.store.attempt(recall) or ([], events.Resumed([]))
        context.move_versions(moves)
        config = GameConfig(
            uri,
            format,
            editor.encoding,
            language=editor.language,
            takes_edits=editor.takes_edits,
            keeps_versions=editor.keeps_versions,
            carries_caret=editor.carries_caret,
        )

        def read(now: float) -> Game:
            game = Game(config, text, version, known, context.settings, now)
            game.view(now).word_count()  # Only the first count reads every line.
            return game

        game = await to_thread.run_sync(read, context.clock.now())
        document = self.documents[uri] = Document(context, config, game, self._hear)
        document.send(resumed)
        if resumed.snapshot:
            document.file.opened(document.view, resumed.snapshot)
        self._configure(document)
        if not editor.takes_edits:
            editor.warn_once(_MESSAGES_ONLY)
        await self.renames.opened(document, has_moved=bool(moves))

    def _fills_with_a_copy(self, document: Document, change: events.Changed) -> bool:
        may_be_paste = change.origin.is_typed and not document.view.is_edit_out
        return may_be_paste and self.renames.is_copy(document, change.replacements)

    async def _reload(self, document: Document, reported: events.Changed) -> None:
        document.file.accept()
        change = document.view.change_for(reported.replacements)
        known = await self._context.known_locks(change.apply(document.view.buffer.text))
        thread = self._context.store
        swapped_in = await thread.attempt(lambda store: store.replacements()) if known else None
        document.send(events.Reloaded(reported.version, change, known, swapped_in or frozenset()))

    async def _reload_unless_saved(self, document: Document, change: events.Changed) -> None:
        """The file has this change: the editor has read it again, or saved it before we heard."""
        # A save that wrote the file again came after the change, and does not explain it.
        if await self._context.editor.reports_save(document.uri) and document.file.is_as_compared():
            document.file.accept()
            document.send(change)
        else:
            await self._reload(document, change)

    def _configure(self, document: Document) -> None:
        default_mode = self._memory.default_mode(document.uri)
        document.send(events.Configured(self._context.settings, default_mode))

    def _hear(
        self, document: Document, effect: effects.Wrote | effects.Intervened | effects.LimitPassed
    ) -> None:
        if isinstance(effect, effects.LimitPassed):
            self.leave_alone(document.uri, document.view.version, effect.reason)
            return
        if isinstance(effect, effects.Wrote):
            if (left := self.documents.get(self._typed_in)) and left is not document:
                left.send(events.TypedElsewhere())  # Its last keys may be heard of only now.
            self._typed_in = document.uri
            self._memory.wrote(document)
        for listener in self.listeners:
            listener(document, effect)

"""Today's count in each document's book: what the store had, plus what has been typed since."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from impetus_lock.loop.stats.days import WritingDays
from impetus_lock.loop.store import BookId, WordCount
from impetus_lock.loop.targets import Targets
from impetus_lock.lsp.context import ServerContext
from impetus_lock.lsp.documents.document import Document
from impetus_lock.lsp.loop.activity import ActivityRecorder
from impetus_lock.lsp.proto import ext, to_proto
from impetus_lock.lsp.services import ServerStore

_STALE_SECONDS = 10
"""A new day, a new book file and the words of another editor show at the first poll after this."""


class _Reading(NamedTuple):
    book: str
    targets: Targets
    stored: int
    included: Mapping[str, WordCount]
    """How much of what this server has heard in each document is in ``stored``."""
    at: float
    moves: int


class TodayCounts:
    def __init__(
        self, context: ServerContext, documents: Mapping[str, Document], activity: ActivityRecorder
    ) -> None:
        self._context = context
        self._documents = documents
        self._activity = activity
        self._readings: dict[str, _Reading] = {}
        self._shown: dict[str, ext.TodayJson] = {}

    def of(self, uri: str) -> ext.TodayJson:
        language = self._context.editor.language
        if not (reading := self._readings.get(uri)):
            return to_proto.today(0, None, language)
        today, unit = reading.stored, reading.targets.unit
        for other, heard in self._activity.heard.items():
            if other in self._readings and self._readings[other].book == reading.book:
                today += heard.in_unit(unit).net
                today -= reading.included.get(other, WordCount()).in_unit(unit).net
        return to_proto.today(today, reading.targets.daily, language)

    def is_stale(self, uri: str) -> bool:
        last = self._readings.get(uri)
        if not last or last.moves != self._context.moves:
            return True
        return abs(time.time() - last.at) > _STALE_SECONDS

    async def read(self, uris: Sequence[str]) -> None:
        settings, book_id, now = self._context.settings, self._context.services.book_id, time.time()
        # The store's thread keeps its order, so it will have every batch that was sent by now.
        included, moves = self._activity.sent(), self._context.moves

        def read(store: ServerStore, book: BookId) -> _Reading:
            stored = WritingDays(store.loop, settings.loop.day_starts_at, book).net_today(now)
            return _Reading(book.name, book.targets, stored, included, now, moves)

        self._readings |= await self._context.store.call(
            lambda store: {uri: read(store, book_id(uri, settings)) for uri in uris}
        )

    async def keep_up(self) -> None:
        if stale := [uri for uri in self._documents if self.is_stale(uri)]:
            await self.read(stale)
        editor = self._context.editor
        if editor.shows_loop:
            before, self._shown = self._shown, {uri: self.of(uri) for uri in self._documents}
            for uri, today in self._shown.items():
                if today != before.get(uri):
                    words = self._documents[uri].view.word_count()
                    editor.notify(ext.TODAY, ext.TodayParams(uri=uri, words=words, **today))

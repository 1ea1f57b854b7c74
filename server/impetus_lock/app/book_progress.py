"""A book's progress, read from its chapters and the store."""

import time
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from types import MappingProxyType

from impetus_lock.app.book_ids import Book, identity, title_of
from impetus_lock.formats.characters import count_characters
from impetus_lock.formats.registry import format_of_file
from impetus_lock.game.config import GameConfig
from impetus_lock.game.events import Resumed
from impetus_lock.game.game import Game
from impetus_lock.game.locks.markers import marker_ids
from impetus_lock.loop.stats.book_progress import BookProgress, ChapterProgress
from impetus_lock.loop.stats.days import WritingDays
from impetus_lock.loop.targets import Unit
from impetus_lock.settings.model import Settings
from impetus_lock.store.books import BookDetails, book_of
from impetus_lock.store.document_names import path_of
from impetus_lock.store.exports import is_stray_export
from impetus_lock.store.files import read_text_file
from impetus_lock.store.history import HistoryStore
from impetus_lock.store.home import Home
from impetus_lock.store.loop_store import SqliteLoopStore


def progress_of(
    book: Book, home: Home, settings: Settings, unsaved: Mapping[str, str] = MappingProxyType({})
) -> BookProgress:
    """It reads the whole book, so call it in a thread. ``unsaved`` has the open documents."""
    with closing(SqliteLoopStore(home.store)) as store:
        known = identity(book, store)
        days = WritingDays(store, settings.loop.day_starts_at, known)
        counts, today = days.counts(), days.today(time.time())
    if isinstance(book, BookDetails):
        problems = book.problems
        files = {str(path): path.relative_to(book.folder) for path in _without_exports(book, home)}
    else:
        # A fault in a book file may be why this is not one of its chapters.
        problems = book_of(Path(book)).problems if path_of(book) else ()
        files = {book: Path(Path(book).name)}
    with closing(HistoryStore(home.store)) as history:
        chapters = [
            _chapter(document, file, _text(document, unsaved), history, known.targets.unit)
            for document, file in files.items()
        ]
    return BookProgress(title_of(book), known.targets, chapters, counts, today, problems)


def _text(document: str, unsaved: Mapping[str, str]) -> str:
    return unsaved[document] if document in unsaved else read_text_file(Path(document)).text


def _chapter(
    document: str, file: Path, text: str, history: HistoryStore, unit: Unit
) -> ChapterProgress:
    """As an editor would show it, were it opened now."""
    config = GameConfig(document, format_of_file(file.name))
    game = Game(config, text, 0, history.lock_texts(marker_ids(text)), Settings(), 0)
    if game.view(0).lock_count:
        game.handle(Resumed(history.history(document)), 0)
    view = game.view(0)
    answered = [view.progress(*lock).is_answered for lock in view.locks()]
    words = view.word_count() if unit == "words" else count_characters(view.exported())
    return ChapterProgress(file.as_posix(), words, len(answered), answered.count(False))


def _without_exports(book: BookDetails, home: Home) -> list[Path]:
    """An export among the chapters would count the whole book twice."""
    return [path for path in book.chapters if not is_stray_export(home, path)] or [*book.chapters]

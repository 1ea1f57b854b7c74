"""Which files an export takes, and what their book file says of them."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from impetus_lock.app.settings import configured
from impetus_lock.cli import console
from impetus_lock.formats.registry import CHAPTER_SUFFIXES
from impetus_lock.locale import ImpetusError, msg
from impetus_lock.settings.layers import is_excluded
from impetus_lock.store.books import (
    BookDetails,
    are_in_one_series,
    book_in,
    book_of,
    listed_chapters,
    natural_order,
)
from impetus_lock.store.document_names import real_path
from impetus_lock.store.exports import is_stray_export
from impetus_lock.store.files import TextFile
from impetus_lock.store.home import Home

_SHORTEST_TELLING_LINE = 20
"""Shorter lines, such as scene breaks and replies, recur by chance."""

_REPEATED = msg(
    "Most of {path} is also in {other} or other chapters, so readers get it twice. If one is an "
    "earlier export or a copy, move it out of the book."
)
_NO_CHAPTERS = msg(
    "{path} has no chapters. Put Markdown or text files in it, or list them in its book.toml."
)
_LEFT_OUT = msg(
    "{path} is an earlier export, and is left out. To make it a chapter, name it in book.toml."
)
_NOT_IN_BOOK = msg(
    "Files that are not in the book are left out, such as {path}. If it is a chapter, add it to "
    "`chapters` in book.toml."
)
_OUT_OF_ORDER = msg(
    "{first} comes before {second}, as you named them. For the order 1, 2, 10, export their folder."
)


def sources(paths: Sequence[Path], output: Path | None) -> BookDetails:
    """A folder's book, or these files in this order with the details of the first one's book."""
    if len(paths) == 1 and os.path.isdir(paths[0]):  # noqa: PTH112 (never raises)
        return _folder(paths[0], output)
    _check_order(paths)
    return replace(book_of(paths[0]), chapters=tuple(paths))


def _folder(folder: Path, output: Path | None) -> BookDetails:
    home = Home.locate()
    is_skipped = partial(is_excluded, configured(home)[0])
    book = book_in(real_path(folder), is_skipped)
    console.warn(*book.problems)
    if not book.chapters:
        raise ImpetusError(_NO_CHAPTERS.format(path=folder))
    # An export among the chapters would put the whole book in twice.
    exports = [path for path in book.chapters if is_stray_export(home, path)]
    if len(exports) == len(book.chapters):
        exports = []
    for path in exports:
        if not (output and real_path(output) in (path, path.parent)):
            console.warn(_LEFT_OUT.format(path=path))
    written = output and real_path(output)
    for path in _passed_over(book, is_skipped):
        if written not in (path, path.parent) and not is_stray_export(home, path):
            console.warn(_NOT_IN_BOOK.format(path=path))
            break
    chapters = tuple(path for path in book.chapters if path not in exports)
    return replace(book, chapters=chapters, problems=())


def _passed_over(book: BookDetails, is_skipped: Callable[[str], bool]) -> Iterator[Path]:
    """Manuscripts beside the chapters, or in the folders below if nothing lists the chapters."""
    chapters = set(book.chapters)
    patterns = ["[!.]*"] if listed_chapters(book.folder) else ["[!.]*", "[!.]*/[!.]*"]
    folders = {path.parent for path in chapters}
    found = (path for folder in folders for each in patterns for path in folder.glob(each))
    for path in sorted(found, key=natural_order):
        is_manuscript = path.suffix.lower() in CHAPTER_SUFFIXES and os.path.isfile(path)  # noqa: PTH113
        is_other = is_manuscript and real_path(path) not in chapters
        if is_other and not is_skipped(path.relative_to(book.folder).as_posix()):
            yield path


def _check_order(paths: Sequence[Path]) -> None:
    """A shell sorts by character. Any other order is one that the writer chose."""
    for first, second in pairwise(paths):
        is_backwards = natural_order(first) > natural_order(second)
        if is_backwards and are_in_one_series(first, second) and _may_be_sorted(first, second):
            console.warn(_OUT_OF_ORDER.format(first=first, second=second))
            return


def _may_be_sorted(first: Path, second: Path) -> bool:
    # Some locales pass over punctuation, and so put ch10.md before ch1.md.
    bare = ["".join(filter(str.isalnum, path.name.casefold())) for path in (first, second)]
    return first.name < second.name or bare[0] < bare[1]


def check_repeats(files: Sequence[TextFile]) -> None:
    """An export that was edited, renamed or made on another machine has no record to tell it by."""
    lines = [
        {
            line
            for line in map(str.strip, file.text.splitlines())
            if len(line) >= _SHORTEST_TELLING_LINE
        }
        for file in files
    ]
    holders = Counter(line for own in lines for line in own)
    shared = [sum(len(line) for line in own if holders[line] > 1) for own in lines]
    copies = [at for at, file in enumerate(files) if 2 * shared[at] > len(file.text)]
    if copies:
        copy = max(copies, key=shared.__getitem__)
        others = (at for at in range(len(files)) if at != copy)
        other = max(others, key=lambda at: len(lines[at] & lines[copy]))
        console.warn(_REPEATED.format(path=files[copy].path, other=files[other].path))

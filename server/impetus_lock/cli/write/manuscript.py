"""Checking a manuscript before anything is started for it."""

from collections.abc import Sequence
from pathlib import Path

from impetus_lock.store.files import read_text_file
from impetus_lock.text.language import ImpetusError, Phrase

_NOT_PROSE = Phrase(
    "{path} is not named as Markdown or plain text. Give it a name that ends in .md or .txt.",
    "{path} 的文件名不是 Markdown 或纯文本。请使用以 .md 或 .txt 结尾的文件名。",
)
_NO_FOLDER = Phrase(
    "There is no folder {folder}, so the file could not be saved. Create the folder first.",
    "找不到文件夹 {folder}，文件将无法保存。请先创建该文件夹。",
)
_NOTHING_THERE = Phrase(
    "There is no folder or file {path}. Create the folder first, or name a file that ends in .md "
    "or .txt.",
    "找不到文件夹或文件 {path}。请先创建该文件夹，或指定以 .md 或 .txt 结尾的文件。",
)


def saved_text(path: Path, suffixes: Sequence[str]) -> str:
    """Fails now for a file that the writer would otherwise find useless only in the editor."""
    text = read_text_file(path).text if path.exists() else ""
    if path.suffix not in suffixes:
        is_named_as_file = path.suffix or path.exists()
        raise ImpetusError((_NOT_PROSE if is_named_as_file else _NOTHING_THERE).format(path=path))
    if not path.parent.is_dir():
        raise ImpetusError(_NO_FOLDER.format(folder=path.parent))
    return text

"""Reading a text file, and replacing it atomically with nothing but its text changed."""

import os
import secrets
import stat
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from impetus_lock.game.limits import MOST_CHARACTERS, TOO_LONG
from impetus_lock.store.encodings import Encoding, decode
from impetus_lock.text.language import ImpetusError, Phrase

_MOST_BYTES = 4 * (MOST_CHARACTERS + 1)
"""No character takes more than four, and nor does a byte order mark."""
_CHUNK_BYTES = 1 << 20

_TOO_LARGE = Phrase("{path} was left as it is: {reason}.", "{path} 未作处理：{reason}。")
_MISSING = Phrase(
    "There is no file {path}. Check the name and the folder.",
    "找不到文件 {path}。请检查文件名和所在的文件夹。",
)
_FOLDER = Phrase(
    "{path} is a folder. Name a file inside it.", "{path} 是文件夹。请指定其中的文件。"
)
_UNREADABLE = Phrase(
    "Cannot read {path}: {reason}. Check the path and its permissions.",
    "无法读取 {path}：{reason}。请检查路径和权限。",
)
_UNDECODABLE = Phrase(
    "{path} is not text in UTF-8, GB18030, or UTF-16 with a byte order mark (see line {line}). "
    "Save it as plain text in UTF-8.",
    "{path} 不是 UTF-8、GB18030 或带字节顺序标记的 UTF-16 文本（见第 {line} 行）。"
    "请将它另存为 UTF-8 纯文本。",
)
_UNENCODABLE = Phrase(
    "The text for {path} holds half of a character, which no file can. Nothing was written; "
    "copy the text by hand.",
    "要写入 {path} 的文字含有残缺的字符，无法保存。文件未改动，请手动复制这段文字。",
)
_READ_ONLY = Phrase(
    "{path} is read-only, so it was left as it is. Make it writable and try again.",
    "{path} 是只读文件，未作改动。请将它设为可写后重试。",
)
_UNWRITABLE = Phrase(
    "Cannot write {path}: {reason}. Check that its folder exists, is writable and has room.",
    "无法写入 {path}：{reason}。请确认所在文件夹存在、可写且空间充足。",
)
_CHANGED = Phrase(
    "{path} was changed by another program just now, so it was left as it is. Try again.",
    "{path} 刚被其他程序修改，因此未作改动。请重试。",
)


@dataclass(frozen=True)
class TextFile:
    path: Path
    text: str
    """With its line endings as they are, and no byte order mark."""
    encoding: Encoding

    def rewrite(self, text: str, *, is_new: bool = False) -> None:
        """Replace the text, unless the file has changed since it was read."""
        try:
            data = self.encoding.encode(text)
        except UnicodeEncodeError as error:
            raise ImpetusError(_UNENCODABLE.format(path=self.path)) from error
        write_file(self.path, data, None if is_new else self.encoding.encode(self.text))


def read_text_file(path: Path) -> TextFile:
    try:
        file = TextFile(path, *decode(_read_within_limit(path)))
    except FileNotFoundError as error:
        raise ImpetusError(_MISSING.format(path=path)) from error
    except OSError as error:
        phrase = _FOLDER if os.path.isdir(path) else _UNREADABLE  # noqa: PTH112 (never raises)
        raise ImpetusError(phrase.format(path=path, reason=error.strerror)) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ImpetusError(_UNDECODABLE.format(path=path, line=line)) from error
    if len(file.text) > MOST_CHARACTERS:
        raise _too_large(path)
    return file


def stamp_of(path: Path) -> object:
    """A value that changes when the file does. None if there is no file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _read_within_limit(path: Path) -> bytes:
    """In pieces, because a pipe does not tell its size."""
    chunks, size = [], 0
    with path.open("rb") as file:
        is_too_large = os.fstat(file.fileno()).st_size > _MOST_BYTES
        while not is_too_large and (chunk := file.read(_CHUNK_BYTES)):
            chunks.append(chunk)
            size += len(chunk)
            is_too_large = size > _MOST_BYTES
    if is_too_large:
        raise _too_large(path)
    return b"".join(chunks)


def _too_large(path: Path) -> ImpetusError:
    return ImpetusError(_TOO_LARGE.format(path=path, reason=TOO_LONG))


def write_file(path: Path, data: bytes, replacing: bytes | None = None) -> None:
    """Write all or nothing, through symlinks, keeping the mode and owner of what was there."""
    try:
        old = path.stat() if path.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            path.write_bytes(data)  # A device or a pipe is written to, never replaced.
        elif old and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
            raise ImpetusError(_READ_ONLY.format(path=path))
        else:
            _replace(Path(os.path.realpath(path)), data, old, replacing)
    except OSError as error:
        raise ImpetusError(_UNWRITABLE.format(path=path, reason=error.strerror)) from error


def _replace(path: Path, data: bytes, old: os.stat_result | None, replacing: bytes | None) -> None:
    draft = path.with_name(f".impetus-{secrets.token_hex(6)}.tmp")
    try:
        draft.touch(mode=0o600 if old else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.chown(draft, old.st_uid, old.st_gid)
            draft.chmod(stat.S_IMODE(old.st_mode))
        if replacing is not None and path.read_bytes() != replacing:
            raise ImpetusError(_CHANGED.format(path=path))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

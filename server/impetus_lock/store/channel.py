"""The one channel by which other processes reach a running server.

``Channel.receive`` gives all that has come. Loop's events and orders are committed with the state
that they belong to, so they come from the store. The rest must arrive even while the store is
locked or broken, so each is a file under ``servers/``::

    <hash>.posted           a document's initial mode, for whichever server opens it
    <id>.wake               see ``wake_up``
    <id>/alive.lock         held as long as that server lives, so that a killed one is ignored
    <id>/documents.json     what it has open
    <id>/takes-versions     absent in an older server, which would misread a request for a version
    <id>/takes-proposals    the same for the editor agent's changes
    <id>/7.posted           a buffer request, which the server answers with 7.done

Taking a file renames it and withdrawing it deletes it, so only one can succeed.
"""

import json
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from impetus_lock.game.records import BufferRequest, BufferRequestKind, InitialMode, Outcome, Record
from impetus_lock.game.requests import Mode
from impetus_lock.locale import ImpetusError, Phrase, msg
from impetus_lock.loop.store import LoopStore, LoopUpdate
from impetus_lock.store.wake_up import WakeUpPipe, wake_servers

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE_SECONDS = 10.0
_POLL_SECONDS = 0.02
_MODE_SECONDS = 300
"""Long enough for an editor's first start. After that, the mode would come uninvited."""
_CLAIMS = "documents.json"

_UNUSABLE = msg(
    "The folder {path}, where editors and the command line meet, cannot be used: {reason}. "
    "Make it writable, or set IMPETUS_HOME to a folder that is."
)
_WITHDRAWN = msg(
    "The editor that has this document open did not answer, so the request was withdrawn and "
    "nothing changed. Wake or close that editor, and try again."
)
_TOO_OLD = msg(
    "The editor that has this document open runs an older Impetus Lock, which cannot restore a "
    "version. Nothing changed. Restart that editor or close the document there, and try again."
)
_TOO_OLD_FOR_AGENT = msg(
    "The editor that has this document open runs an older Impetus Lock, which cannot take the "
    "agent's changes. Nothing changed. Restart that editor or close the document there, and try "
    "again."
)
_LATER_KINDS = {
    "version": ("takes-versions", _TOO_OLD),
    "proposals": ("takes-proposals", _TOO_OLD_FOR_AGENT),
}
"""Requests that carry a text, each with the file by which a server says that it knows them."""
_UNCONFIRMED = msg(
    "The editor that has this document open took the request but has not confirmed it. "
    "Look at the document there; it is safe to try again."
)


class Channel:
    """A server's end. It does no I/O until it is used."""

    def __init__(self, servers: Path, loop: LoopStore) -> None:
        self._loop = loop
        self._servers = servers
        self._folder = servers / secrets.token_hex(8)
        self._life: BaseFileLock | None = None
        self._pipe = WakeUpPipe(servers)

    def listen(self) -> int | None:
        with suppress(OSError):
            _create(self._servers)
        return self._pipe.open()

    def claim(self, documents: Mapping[str, str]) -> None:
        """Publish the open documents, by their URIs."""
        with _advising(self._servers):
            if not (self._life and self._life.is_locked and self._folder.exists()):
                self._withdraw()
                _create(self._servers)
                live_servers(self._servers)  # Clears away the dead.
                self._folder.mkdir(exist_ok=True)
                self._life = _proof_of_life(self._folder)
                self._life.acquire(timeout=1)
                for sign, _ in _LATER_KINDS.values():
                    (self._folder / sign).touch()
            _publish(self._folder / _CLAIMS, documents)

    def receive(
        self, documents: Mapping[str, str], *, with_loop: bool
    ) -> Iterator[BufferRequest | InitialMode | LoopUpdate]:
        """Each is handed out once. Loop comes last, so that a failing store loses nothing else."""
        for posted in sorted(self._folder.glob("*.posted")):
            with suppress(OSError, ValueError):  # It may have been withdrawn.
                uri, kind, record, *text = _take(posted)
                record = record and Record(**record)
                yield BufferRequest(int(posted.stem), uri, kind, record, *text)
        for posted in self._servers.glob("*.posted") if documents else ():
            uris = [uri for uri, document in documents.items() if _key(document) == posted.stem]
            with suppress(OSError, ValueError, TypeError):  # Another server may take it first.
                if abs(time.time() - posted.stat().st_mtime) > _MODE_SECONDS:
                    posted.unlink()
                elif uris:
                    yield _initial_mode(uris[-1], _take(posted))
                    posted.with_suffix(".taken").unlink()
        if with_loop:
            yield LoopUpdate(self._loop.state(), self._loop.news())

    def answer(self, request_id: int, outcome: Outcome) -> None:
        with _advising(self._servers):
            if (self._folder / f"{request_id}.taken").exists():
                _publish(self._folder / f"{request_id}.done", asdict(outcome))

    def close(self) -> None:
        self._pipe.close()
        self._withdraw()

    def _withdraw(self) -> None:
        if self._life:
            self._life.release(force=True)
        shutil.rmtree(self._folder, ignore_errors=True)


def send_initial_mode(
    servers: Path, document: str, mode: Mode | None, recap: Phrase | None = None
) -> None:
    """It takes the place of any that still waits for the document."""
    with _advising(servers):
        _create(servers)
        _publish(servers / f"{_key(document)}.posted", [mode, asdict(recap)] if recap else mode)
    wake_servers(servers)


def _initial_mode(uri: str, posted: Any) -> InitialMode:
    """An older server knows only a mode by itself, and passes over anything else."""
    mode, recap = posted if isinstance(posted, list) else (posted, None)
    return InitialMode(uri, mode if mode in get_args(Mode) else None, recap and Phrase(**recap))


def live_servers(servers: Path) -> dict[Path, dict[str, str]]:
    """Each running server's folder, with its documents by URI. Dead servers are cleared away."""
    live = {}
    with _advising(servers):
        # Claims are published only once the lock is held, so a starting server is left alone.
        for claims in sorted(servers.glob(f"*/{_CLAIMS}")):
            with suppress(FileNotFoundError, ValueError):
                if _is_alive(claims.parent):
                    live[claims.parent] = _read(claims)
                else:
                    shutil.rmtree(claims.parent, ignore_errors=True)
    return live


def send_buffer_request(
    servers: Path,
    document: str,
    kind: BufferRequestKind,
    record: Record | None = None,
    patience: float = PATIENCE_SECONDS,
    *,
    text: str = "",
) -> list[Outcome]:
    """Have it done in every buffer of the document, and wait. Empty if none is open."""
    request = [kind, None, text] if kind in _LATER_KINDS else [kind, record and asdict(record)]
    with _advising(servers):
        buffers = [
            (folder, uri)
            for folder, documents in live_servers(servers).items()
            for uri, claimed in documents.items()
            if claimed == document
        ]
        if kind in _LATER_KINDS:
            sign, too_old = _LATER_KINDS[kind]
            if not all((folder / sign).exists() for folder, _ in buffers):
                return [Outcome(False, too_old)]
        return [_exchange(folder, [uri, *request], patience) for folder, uri in buffers]


def _exchange(folder: Path, request: object, patience: float) -> Outcome:
    name = secrets.randbits(48)
    posted, taken, done = (folder / f"{name}.{stage}" for stage in ("posted", "taken", "done"))
    deadline = time.monotonic() + patience
    _publish(posted, request)
    wake_servers(folder.parent)
    try:
        while not done.exists() and time.monotonic() < deadline and _is_alive(folder):
            time.sleep(_POLL_SECONDS)
        with suppress(FileNotFoundError):
            posted.unlink()
            return Outcome(False, _WITHDRAWN)
        with suppress(FileNotFoundError):
            answer = _read(done)
            skipped = tuple(answer.get("skipped", ()))
            return Outcome(answer["ok"], Phrase(**answer["message"]), skipped)
        return Outcome(False, _UNCONFIRMED)
    finally:
        for leftover in (posted, taken, done):
            leftover.unlink(missing_ok=True)


def _proof_of_life(folder: Path) -> "BaseFileLock":
    from filelock import FileLock  # It is slow to import.

    return FileLock(folder / "alive.lock", thread_local=False)


def _is_alive(folder: Path) -> bool:
    if not folder.exists():
        return False
    try:
        with _proof_of_life(folder).acquire(timeout=0):
            return False
    except TimeoutError:
        return True


def _publish(path: Path, value: object) -> None:
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps(value), encoding="ascii")
    draft.replace(path)


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


@contextmanager
def _advising(servers: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise ImpetusError(_UNUSABLE.format(path=servers, reason=reason)) from error


def _create(servers: Path) -> None:
    servers.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    servers.mkdir(mode=0o700, exist_ok=True)


def _key(document: str) -> str:
    return sha256(document.encode(errors="surrogateescape")).hexdigest()


def _take(posted: Path) -> Any:
    return _read(posted.rename(posted.with_suffix(".taken")))

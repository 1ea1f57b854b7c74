"""What the language server needs from the other adapters. The command line supplies it."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from anyio.abc import TaskGroup

from impetus_lock.game.history.snapshot import Snapshot
from impetus_lock.game.records import (
    BufferRequest,
    InitialMode,
    Move,
    Outcome,
    Record,
    State,
    Version,
)
from impetus_lock.game.requests import Request
from impetus_lock.locale import Language, Phrase
from impetus_lock.loop.bus import BusPorts
from impetus_lock.loop.store import BookId, LoopStore, LoopUpdate
from impetus_lock.lsp.proto.ext import SoundJson
from impetus_lock.provoke.provider import Provider
from impetus_lock.settings.model import ProviderSettings, Settings

if TYPE_CHECKING:
    from impetus_lock.agent.interfaces import AgentServices
    from impetus_lock.loop.stats.book_progress import BookProgress
    from impetus_lock.loop.voice.ports import VoiceInput
    from impetus_lock.lsp.proto.ext import BookJson, CastMemberJson


class ServerStore(Protocol):
    """The store, as one server sees it. Any method may raise ``ImpetusError``."""

    @property
    def loop(self) -> LoopStore: ...

    def attach(self, uri: str) -> None:
        """Note that this server has the document open, so that buffer requests come here."""

    def detach(self, uri: str) -> None: ...

    def add(self, uri: str, records: Sequence[Record]) -> bool:
        """Commit durably, all or none. False if one of the action ids is already known."""

    def mark(self, revert_token: str, state: State) -> None: ...

    def identify(self, uri: str, text: str) -> list[Move]:
        """Give a document that has just been opened its own history, and no other's."""

    def succeed(self, uri: str, old_uri: str) -> list[Move]:
        """Take over the history of a document that was renamed or saved as this one."""

    def keep_snapshot(self, uri: str, snapshot: Snapshot) -> None: ...

    def snapshot(self, uri: str) -> Snapshot | None: ...

    def deletions_after(self, revert_token: str) -> list[Record]:
        """Those that came next in the same document, oldest first."""

    def history(self, uri: str) -> list[Record]:
        """Everything but ``void`` records, oldest first."""

    def lock_texts(self, lock_ids: Sequence[str]) -> dict[str, str]:
        """The inserted line of each of these locks that is known, whatever its document."""

    def add_swap(self, content: str, replacement_id: str) -> None: ...

    def add_answer(self, content: str, lock_id: str) -> None: ...

    def replacements(self) -> frozenset[str]:
        """The ids of the locks that came by a swap, whatever their document."""

    def is_held_up(self) -> bool:
        """Whether another process is keeping a write waiting. Any thread may ask."""

    def listen(self) -> int | None:
        """A descriptor that gets a byte when there is something to receive, if one can be had."""

    def receive(
        self, uris: Iterable[str], *, with_loop: bool
    ) -> Iterator[BufferRequest | InitialMode | LoopUpdate]:
        """What other processes have sent, each once. Only these ``uris`` take a mode."""

    def answer(self, request_id: int, outcome: Outcome) -> None: ...

    def close(self) -> None: ...


class Versions(Protocol):
    """Earlier texts. The work is done in order, off the event loop, and before the server exits.

    A future may hold an ``ImpetusError``.
    """

    def keep(self, uri: str, text: str) -> Future[None]: ...

    def versions(self, uri: str) -> Future[list[Version]]:
        """Oldest first."""

    def text(self, uri: str, token: str) -> Future[str | None]:
        """None unless the token is one of this document's."""

    def move(self, move: Move) -> Future[None]:
        """Follow a history that the ``ServerStore`` has moved."""


class Cast(Protocol):
    """The people of a document's book. Any method may raise ``ImpetusError``."""

    def members(self, uri: str, open_texts: Mapping[str, str]) -> list["CastMemberJson"]:
        """``open_texts`` has the text of each open document, by its URI."""

    def strike(self, uri: str, name: str) -> None: ...

    def join(self, uri: str, name: str, alias: str) -> None: ...


class Memory(Protocol):
    """What is kept of a document's book for the next sitting. It may raise ``ImpetusError``."""

    def is_muse_on(self, uri: str, settings: Settings) -> bool: ...

    def remember_muse(self, uri: str, settings: Settings, is_on: bool) -> None: ...

    def remember_place(self, uri: str, settings: Settings, line: int) -> None: ...


@dataclass(frozen=True)
class Services:
    store: ServerStore
    memory: Memory
    versions: Versions
    provider_for: Callable[[ProviderSettings], Provider]
    """Called when a provider is first needed. May raise ``ImpetusError``."""
    describe: Callable[[ProviderSettings, Request, Language], Awaitable[str]]
    """What a model would be sent for this request."""
    agent: Callable[[], "AgentServices"]
    """Called when the editor agent is first used."""
    play: Callable[[SoundJson], None]
    read_config: Callable[[], tuple[object, list[Phrase]]]
    config_stamp: Callable[[], object]
    """A value that changes when ``config.toml`` does."""
    file_stamp: Callable[[str], object]
    """The same for the file at a URI."""
    file_age: Callable[[str], float | None]
    """Seconds since it was written. None if there is no file."""
    read_file: Callable[[str], str | None]
    book: Callable[[str], "BookJson"]
    """The book of the document at a URI. It reads the disk, and may raise ``ImpetusError``."""
    book_id: Callable[[str, Settings], BookId]
    """The book that is credited with the words written at a URI. It reads the disk."""
    progress: Callable[[str, Settings, Mapping[str, str]], "BookProgress"]
    """Of that book, given the text of each open document by its URI. Call it in a thread."""
    cast: Callable[[], Cast]
    """Slow the first time, so call it in a thread."""
    bus_ports: Callable[[TaskGroup, Callable[[], Settings], Callable[[], Language]], BusPorts]
    attend_band: Callable[[Settings, Language], list[Phrase]]
    """Keeps a paired wristband linked, and returns its notices. It never waits."""
    voice_input: Callable[[Settings], "VoiceInput"]
    """Called for each spoken command. May raise ``ImpetusError``."""
    locale: str | None
    """The system's, for an editor that does not name its own."""

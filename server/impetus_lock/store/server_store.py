"""The store as one server sees it."""

from collections.abc import Iterable, Iterator, Sequence

from impetus_lock.game.history.snapshot import Snapshot
from impetus_lock.game.records import BufferRequest, InitialMode, Move, Outcome, Record, State
from impetus_lock.loop.store import LoopUpdate
from impetus_lock.store import write_lock
from impetus_lock.store.channel import Channel, live_servers
from impetus_lock.store.document_names import document_of_uri, path_of
from impetus_lock.store.history import HistoryStore
from impetus_lock.store.home import Home
from impetus_lock.store.loop_store import SqliteLoopStore
from impetus_lock.store.renames import earlier_page, fresh_name, renames_on_disk, saved_as
from impetus_lock.store.snapshots import SnapshotStore


class SqliteServerStore:
    """Implements ``ServerStore``. It does no I/O until it is used."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.records = HistoryStore(home.store)
        self._snapshots = SnapshotStore(home.store)
        self._own_names: dict[str, str] = {}
        """For untitled pages whose names another editor is using."""
        self.loop = SqliteLoopStore(home.store)
        self._channel = Channel(home.servers, self.loop)
        self._open: dict[str, str] = {}

    def name_of(self, uri: str) -> str:
        """What a document is stored under."""
        return self._own_names.get(uri) or document_of_uri(uri)

    def attach(self, uri: str) -> None:
        if not path_of(name := self.name_of(uri)) and uri not in self._open:
            claims = live_servers(self._home.servers).values()
            if any(name in documents.values() for documents in claims):
                self._own_names[uri] = fresh_name(uri)
        self._open[uri] = self.name_of(uri)
        self._channel.claim(self._open)

    def detach(self, uri: str) -> None:
        if self._open.pop(uri, None):
            self._channel.claim(self._open)

    def add(self, uri: str, records: Sequence[Record]) -> bool:
        return self.records.add(self.name_of(uri), records)

    def mark(self, revert_token: str, state: State) -> None:
        self.records.mark([revert_token], state)

    def identify(self, uri: str, text: str) -> list[Move]:
        document = self.name_of(uri)
        if path_of(document):
            return self._move(renames_on_disk(self._snapshots, document))
        return self._move(earlier_page(self._snapshots, document, text))

    def succeed(self, uri: str, old_uri: str) -> list[Move]:
        old, new = self.name_of(old_uri), self.name_of(uri)
        return self._move([saved_as(old, new)] if old != new else [])

    def keep_snapshot(self, uri: str, snapshot: Snapshot) -> None:
        self._snapshots.keep(self.name_of(uri), snapshot)

    def snapshot(self, uri: str) -> Snapshot | None:
        return self._snapshots.find(self.name_of(uri))

    def deletions_after(self, revert_token: str) -> list[Record]:
        return self.records.deletions_after(revert_token)

    def history(self, uri: str) -> list[Record]:
        return self.records.history(self.name_of(uri))

    def lock_texts(self, lock_ids: Sequence[str]) -> dict[str, str]:
        return self.records.lock_texts(lock_ids)

    def add_swap(self, content: str, replacement_id: str) -> None:
        self.records.add_swap(content, replacement_id)

    def add_answer(self, content: str, lock_id: str) -> None:
        self.records.add_answer(content, lock_id)

    def replacements(self) -> frozenset[str]:
        return self.records.replacements()

    def is_held_up(self) -> bool:
        return write_lock.is_held_up()

    def listen(self) -> int | None:
        return self._channel.listen()

    def receive(
        self, uris: Iterable[str], *, with_loop: bool = False
    ) -> Iterator[BufferRequest | InitialMode | LoopUpdate]:
        documents = {uri: self._open[uri] for uri in uris if uri in self._open}
        return self._channel.receive(documents, with_loop=with_loop)

    def answer(self, request_id: int, outcome: Outcome) -> None:
        self._channel.answer(request_id, outcome)

    def close(self) -> None:
        self._channel.close()
        self._open.clear()
        for store in (self.records, self._snapshots, self.loop):
            store.close()

    def _move(self, moves: list[Move]) -> list[Move]:
        for move in moves:
            self.records.move(move)
            self._snapshots.move(move)
            self.loop.move(move)
        return moves

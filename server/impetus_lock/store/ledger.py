"""The store as one server sees it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from impetus_lock.game.records import Errand, Outcome, Record, State
from impetus_lock.store.archive import Archive
from impetus_lock.store.documents import document_of_uri
from impetus_lock.store.home import Home
from impetus_lock.store.lineage import adopt_orphans, follow_save_as

if TYPE_CHECKING:
    from impetus_lock.store.errands import Inbox


class SqliteLedger:
    """Implements ``Ledger``. It does no I/O until it is used."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._archive = Archive(home.store)
        self._inbox: Inbox | None = None
        self._open: dict[str, str] = {}

    def attach(self, uri: str) -> None:
        if self._inbox is None:
            from impetus_lock.store.errands import Inbox  # filelock is slow to import.

            self._inbox = Inbox(self._home.servers)
        self._open[uri] = document_of_uri(uri)
        self._inbox.claim(self._open)

    def detach(self, uri: str) -> None:
        if self._open.pop(uri, None) and self._inbox:
            self._inbox.claim(self._open)

    def add(self, uri: str, records: Sequence[Record]) -> bool:
        return self._archive.add(document_of_uri(uri), records)

    def mark(self, revert_token: str, state: State) -> None:
        self._archive.mark([revert_token], state)

    def adopt(self, uri: str, text: str) -> list[str]:
        return adopt_orphans(self._archive, document_of_uri(uri), text)

    def succeed(self, uri: str, old_uri: str, opened_at: str) -> None:
        follow_save_as(self._archive, document_of_uri(old_uri), document_of_uri(uri), opened_at)

    def history(self, uri: str) -> list[Record]:
        return self._archive.history(document_of_uri(uri))

    def lock_texts(self, lock_ids: Sequence[str]) -> dict[str, str]:
        return self._archive.lock_texts(lock_ids)

    def take_errands(self) -> list[Errand]:
        return self._inbox.take() if self._inbox else []

    def finish_errand(self, errand_id: int, outcome: Outcome) -> None:
        if self._inbox:
            self._inbox.finish(errand_id, outcome)

    def close(self) -> None:
        if self._inbox:
            self._inbox.close()
        self._inbox = None
        self._open.clear()
        self._archive.close()

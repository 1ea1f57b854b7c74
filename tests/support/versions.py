"""Reading the versions in a store."""

from impetus_lock.store.versions import VersionStore


def kept_texts(store: VersionStore, document: object) -> list[str | None]:
    """Oldest first."""
    name = str(document)
    return [store.text(name, version.token) for version in store.versions(name)]

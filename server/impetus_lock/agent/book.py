"""The chapters that one run may see. Each is read when it is first needed, and kept current."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import count

from anyio import to_thread

from impetus_lock.agent.chapter import Block, Chapter
from impetus_lock.agent.ports import Listing

Reader = Callable[[str], Awaitable[str]]
"""The present text of the document at a URI."""


class Book:
    def __init__(self, contents: Sequence[Listing], start: str, read: Reader) -> None:
        ids = (f"b{number}" for number in count(1))
        self.chapters = [Chapter(listing, ids) for listing in contents]
        self.current = next(each for each in self.chapters if each.listing.uri == start)
        self.on_stale: Callable[[str], None] = lambda block_id: None
        """Called for each block that the writer turns out to have changed."""
        self._read = read

    async def fresh(self, chapter: Chapter) -> Chapter:
        text = await self._read(chapter.listing.uri)
        if text != chapter.text:
            # A long chapter takes long enough to hold up a keystroke.
            for block_id in await to_thread.run_sync(chapter.follow, text):
                self.on_stale(block_id)
        return chapter

    async def find(self, block_id: str) -> tuple[Chapter, Block] | None:
        for chapter in self.chapters:
            for block in chapter.blocks:
                if block.id == block_id:
                    await self.fresh(chapter)
                    return (chapter, block) if block.shown else None
        return None

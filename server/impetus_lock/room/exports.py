"""The book as a file to download. ``impetus export`` makes it, so the page is never held up."""

import asyncio
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import NamedTuple, cast

from impetus_lock.child_processes import kill
from impetus_lock.locale import ImpetusError, Language, msg

FORMATS = ("docx", "epub", "txt", "md")

_PROGRESS = re.compile(r"(\d+)/(\d+)")
_PREFIX = "impetus: "
_STOPPED = msg("The export stopped before it was done. Try again, or run `impetus export`.")


class ExportRefusedError(Exception):
    """In the command's own words."""


class Export(NamedTuple):
    data: bytes
    warnings: list[str]


async def export_book(
    command: Sequence[str],
    book: Path,
    format_: str,
    language: Language,
    on_progress: Callable[[int, int], None],
) -> Export:
    if format_ not in FORMATS:
        raise ImpetusError(msg("The room does not take this message. Reload the page."))
    process = await asyncio.create_subprocess_exec(
        *(*command, str(book), "--format", format_, "--progress"),
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=PIPE,
        env=os.environ | {"LANGUAGE": language},
    )
    output, errors = (cast(asyncio.StreamReader, each) for each in (process.stdout, process.stderr))
    try:
        data, said = await asyncio.gather(output.read(), _messages(errors, on_progress))
        status = await process.wait()
    finally:
        # The page has gone, if the command is still running.
        kill(process)
    if status == 0:
        return Export(data, said)
    if status == 1 and said:
        raise ExportRefusedError("\n".join(said))
    raise ImpetusError(_STOPPED)


async def _messages(
    errors: asyncio.StreamReader, on_progress: Callable[[int, int], None]
) -> list[str]:
    said = []
    async for data in errors:
        line = data.decode(errors="replace").strip()
        if step := _PROGRESS.fullmatch(line):
            on_progress(int(step[1]), int(step[2]))
        elif line:
            said.append(line.removeprefix(_PREFIX))
    return said

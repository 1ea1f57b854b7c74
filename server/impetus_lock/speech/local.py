"""Whisper on this machine, in a process of its own for each clip.

The model loads while the writer speaks. It never holds up the keys, a cancel ends it at once,
and its memory is given back between commands.
"""

import json
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import anyio
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream

from impetus_lock.child_processes import kill
from impetus_lock.locale import ImpetusError, msg
from impetus_lock.loop.voice.clips import Clip
from impetus_lock.settings.model import VoiceSettings

WEIGHTS = "model.bin"
_LONGEST_LINE = 65_536

_NO_EXTRA = msg(
    "Voice needs the `voice` extra. In Impetus Lock's folder, run: "
    '{python} -m pip install ".[voice]" --prefer-binary. '
    "If this Python has no build of it, name a transcriber as voice.baseUrl."
)
_NOT_A_MODEL = msg("{folder} is not a faster-whisper model: it has no {file}. Check voice.model.")
_FAILURES = {
    "name": msg(
        "voice.model must be a folder's full path, an owner/name on Hugging Face, "
        "or one of: {detail}."
    ),
    "download": msg(
        "The speech model could not be downloaded ({detail}). Check the network, the disk's space "
        "and voice.model, which may also be a folder's full path. HF_ENDPOINT can name a mirror."
    ),
    "transcribe": msg(
        "The speech model in {folder} failed ({detail}). "
        "Get it again, or choose a smaller one as voice.model."
    ),
}


class LocalWhisper:
    def __init__(self, settings: VoiceSettings, downloads: Path) -> None:
        if not find_spec("faster_whisper"):
            raise ImpetusError(_NO_EXTRA.format(python=sys.executable))
        self._settings = settings
        given = Path(settings.model)
        # A relative path would let the manuscript's folder supply the model.
        if given.is_absolute() or given.parts[:1] == ("~",):
            self.folder = given.expanduser()
            for file in (WEIGHTS, "tokenizer.json"):
                if not (self.folder / file).is_file():
                    raise ImpetusError(_NOT_A_MODEL.format(folder=self.folder, file=file))
        else:
            self.folder = downloads / "--".join(given.parts)

    @property
    def needs_download(self) -> bool:
        return not (self.folder / WEIGHTS).is_file()

    async def download(self, on_progress: Callable[[float], None]) -> None:
        async with self._worker("download", self._settings.model) as worker:
            await self._answer(worker, "download", on_progress)

    async def transcribe(self, record: Callable[[], Awaitable[Clip]]) -> str:
        async with self._worker("transcribe", self._settings.language) as worker:
            clip = await record()
            if clip.is_silent:
                return ""
            assert worker.stdin
            with suppress(anyio.BrokenResourceError, OSError):  # Its answer says why it left.
                await worker.stdin.send(clip.samples)
                await worker.stdin.aclose()
            return str(await self._answer(worker, "transcribe"))

    @asynccontextmanager
    async def _worker(self, job: str, argument: str) -> AsyncIterator[Process]:
        command = [sys.executable, "-P", "-m", "impetus_lock.speech.worker"]
        arguments = [job, str(self.folder), argument]
        async with await anyio.open_process(command + arguments, stderr=DEVNULL) as worker:
            try:
                yield worker
            finally:
                kill(worker)

    async def _answer(
        self, worker: Process, job: str, on_progress: Callable[[float], None] | None = None
    ) -> Any:
        assert worker.stdout
        lines = BufferedByteReceiveStream(worker.stdout)
        while True:
            try:
                kind, value = json.loads(await lines.receive_until(b"\n", _LONGEST_LINE))
            except anyio.IncompleteRead:
                kind, value = job, f"exit {await worker.wait()}"
            if kind == "done":
                return value
            if kind in _FAILURES:
                raise ImpetusError(_FAILURES[kind].format(detail=value, folder=self.folder))
            if on_progress:
                on_progress(value)

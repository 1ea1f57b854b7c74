"""Clips from the default microphone, or from a file. They exist only in memory."""

import sys
from collections.abc import Callable
from pathlib import Path
from subprocess import DEVNULL

import anyio
from anyio.streams.buffered import BufferedByteReceiveStream

from impetus_lock.child_processes import kill
from impetus_lock.locale import ImpetusError, msg
from impetus_lock.loop.voice.clips import BYTES_A_SECOND, LONGEST_SECONDS, RATE, Clip

_RECORDER = (sys.executable, "-P", "-m", "impetus_lock.audio.recorder")
_POLL_SECONDS = 0.04
_SAMPLE_BYTES = 2
_PERIOD_BYTES = round(BYTES_A_SECOND * _POLL_SECONDS)
_LARGEST_FILE = 50_000_000
_LONGEST_FILE_SECONDS = 30

_NO_MICROPHONE = msg(
    "No microphone could be opened. Connect one, and allow this program to use it."
)
_UNREADABLE = msg("{path} cannot be read ({reason}). Check its name.")
_NOT_AUDIO = msg("{path} holds no audio that can be read. Give a WAV, FLAC or MP3 file.")
_TOO_LONG = msg("{path} is too long for a command. Cut it to {limit} seconds or less.")


async def record(on_open: Callable[[], None], is_over: Callable[[Clip], bool]) -> Clip:
    """In a process of its own: macOS may abort one that asks for a microphone unpermitted."""
    clip = Clip()
    async with await anyio.open_process(_RECORDER, stderr=DEVNULL) as recorder:
        assert recorder.stdin and recorder.stdout
        try:
            samples = BufferedByteReceiveStream(recorder.stdout)
            await samples.receive_exactly(_SAMPLE_BYTES)
            on_open()
            with anyio.move_on_after(LONGEST_SECONDS):
                while not is_over(clip):
                    with anyio.move_on_after(_POLL_SECONDS):
                        clip.add(await samples.receive_exactly(_PERIOD_BYTES))
            await recorder.stdin.aclose()
            clip.add(b"".join([rest async for rest in samples]))
        except anyio.IncompleteRead as error:
            raise ImpetusError(_NO_MICROPHONE) from error
        finally:
            kill(recorder)
    return clip


def read_clip(path: Path) -> Clip:
    import miniaudio

    too_long = ImpetusError(_TOO_LONG.format(path=path, limit=_LONGEST_FILE_SECONDS))
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise too_long
        samples = miniaudio.decode(data, nchannels=1, sample_rate=RATE).samples
    except OSError as error:
        raise ImpetusError(_UNREADABLE.format(path=path, reason=error.strerror)) from error
    except miniaudio.MiniaudioError as error:
        raise ImpetusError(_NOT_AUDIO.format(path=path)) from error
    if len(samples) > _LONGEST_FILE_SECONDS * RATE:
        raise too_long
    return Clip(samples.tobytes())

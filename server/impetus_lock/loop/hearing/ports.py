"""What listening needs from the adapters. Any call may raise ``ImpetusError``, or be cancelled."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

from impetus_lock.loop.hearing.clips import Clip
from impetus_lock.text.language import Phrase

LISTENING = Phrase("Listening…", "正在聆听…")
DOWNLOADING = Phrase("Downloading the speech model: {share:.0%}", "正在下载语音模型：{share:.0%}")
NO_SPEECH = Phrase(
    "No speech was heard. If you spoke, check which microphone is the system's default, "
    "and that this program may use it.",
    "没有听到语音。如果你说了话，请检查系统的默认麦克风，以及本程序是否有权使用它。",
)


class Transcriber(Protocol):
    @property
    def needs_download(self) -> bool: ...

    async def download(self, on_progress: Callable[[float], None]) -> None: ...

    async def transcribe(self, record: Callable[[], Awaitable[Clip]]) -> str:
        """The words, if any. The clip is asked for, so that a model can load while it is made."""


class Recorder(Protocol):
    async def __call__(self, on_open: Callable[[], None], is_over: Callable[[Clip], bool]) -> Clip:
        """Record until ``is_over``, or for the longest time allowed."""


@dataclass(frozen=True)
class Ear:
    record: Recorder
    transcriber: Transcriber

"""The process that ``local`` starts: ``JOB FOLDER ARGUMENT``, with any clip on stdin.

It prints lines of JSON, each a kind and a value: ``progress``, then ``done`` or what failed.
"""

import json
import os
import sys
from contextlib import suppress
from typing import Any

from impetus_lock.speech.prompts import EXPECTED
from impetus_lock.text.language import Language

_NEEDED_FILES = ("config.json", "tokenizer.json")
_OPTIONAL_FILES = ("preprocessor_config.json", "vocabulary.json", "vocabulary.txt")
_LANGUAGES: tuple[Language, ...] = ("en", "zh")
_MOST_TOKENS = 60


class Whisper:
    def __init__(self, folder: str) -> None:
        from faster_whisper import WhisperModel

        self._model = WhisperModel(folder, device="cpu", compute_type="int8")

    def words(self, samples: bytes, language: str) -> str:
        import numpy as np
        from faster_whisper.vad import get_speech_timestamps

        audio = np.frombuffer(samples, np.int16).astype(np.float32) / 32_768
        # Given only noise, Whisper would make up something from the prompt.
        if not get_speech_timestamps(audio):
            return ""
        spoken = next((known for known in _LANGUAGES if known == language), None)
        spoken = spoken or self._detect(audio)
        segments, _ = self._model.transcribe(
            audio,
            language=spoken,
            initial_prompt=EXPECTED.to(spoken),
            temperature=0,
            without_timestamps=True,
            max_new_tokens=_MOST_TOKENS,
        )
        return "".join(segment.text for segment in segments).strip()

    def _detect(self, audio: Any) -> Language:
        """The likelier of the two. Left to itself, Whisper takes a short clip for any language."""
        if not self._model.model.is_multilingual:
            return "en"
        chances = dict(self._model.detect_language(audio)[2])
        return max(_LANGUAGES, key=lambda language: chances[language])


def _transcribe(folder: str, language: str) -> None:
    whisper = Whisper(folder)
    _tell("done", whisper.words(sys.stdin.buffer.read(), language))


def _download(folder: str, name: str) -> None:
    from faster_whisper.utils import _MODELS
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError
    from tqdm import tqdm

    class Progress(tqdm):  # type: ignore[misc]
        def display(self, *_: object, **__: object) -> None:
            _tell("progress", self.n / self.total if self.total else 0)

    repository = name if "/" in name else _MODELS.get(name)
    if not repository:
        return _tell("name", ", ".join(_MODELS))
    for file in _NEEDED_FILES:
        hf_hub_download(repository, file, local_dir=folder)
    for file in _OPTIONAL_FILES:
        with suppress(RemoteEntryNotFoundError):
            hf_hub_download(repository, file, local_dir=folder)
    # The weights come last, so that a folder that has them is complete.
    hf_hub_download(repository, "model.bin", local_dir=folder, tqdm_class=Progress)
    return _tell("done", None)


def _tell(kind: str, value: object) -> None:
    print(json.dumps([kind, value]), flush=True)


def _main(job: str, folder: str, argument: str) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        (_download if job == "download" else _transcribe)(folder, argument)
    except Exception as error:
        _tell(job, f"{type(error).__name__}: {error}".splitlines()[0][:200])


if __name__ == "__main__":
    _main(*sys.argv[1:])

"""The three sounds, synthesised: a metal lock, a dull bump and a swish."""

import io
import wave
from array import array
from collections.abc import Callable
from functools import cache
from math import exp, pi, sin, tau
from random import Random
from typing import Literal

Sound = Literal["clank", "bonk", "whoosh"]
RATE = 32_000

_STEEL = ((1.0, 1.0), (1.59, 0.6), (2.76, 0.8), (4.07, 0.45), (5.40, 0.4), (8.93, 0.2))
"""Overtones and their strengths. That they are no whole multiples is what sounds like metal."""


def _times(seconds: float) -> list[float]:
    return [index / RATE for index in range(int(seconds * RATE))]


def _clank() -> list[float]:
    """The latch clicks, then the bolt lands and rings."""
    noise = Random(1)

    def strike(t: float, pitch: float, ring: float) -> float:
        modes = sum(
            strength * sin(tau * pitch * ratio * t) * exp(-t * ratio**0.5 / ring)
            for ratio, strength in _STEEL
        )
        return modes + 1.5 * noise.uniform(-1, 1) * exp(-t / 0.004)

    def bolt(t: float) -> float:
        return strike(t, 610, 0.1) + 0.9 * sin(tau * 150 * t) * exp(-t / 0.03) if t > 0 else 0

    return [(0.45 * strike(t, 1130, 0.014) if t < 0.1 else 0) + bolt(t - 0.07) for t in _times(0.5)]


def _bonk() -> list[float]:
    """A low note that sags and dies at once, with enough overtone for a laptop's speakers."""

    def bump(t: float) -> float:
        phase = tau * (150 * t + 130 * 0.03 * (1 - exp(-t / 0.03)))
        return sin(phase) * exp(-t / 0.055) + 0.5 * sin(2.3 * phase) * exp(-t / 0.025)

    return [bump(t) for t in _times(0.3)]


def _whoosh() -> list[float]:
    """Noise through a band-pass filter that sweeps up and back, as of something flying past."""
    noise = Random(2)
    low = band = smooth = 0.0
    swish = []
    for t in _times(0.4):
        swell = sin(pi * (t / 0.4) ** 0.8) ** 2
        tuning = 2 * sin(pi * (350 + 1900 * swell) / RATE)
        low += tuning * band
        band += tuning * (noise.uniform(-1, 1) - low - 0.6 * band)
        smooth += 0.45 * (band - smooth)
        swish.append(smooth * swell)
    return swish


_VOICES: dict[Sound, tuple[Callable[[], list[float]], float]] = {
    "clank": (_clank, 0.45),
    "bonk": (_bonk, 0.4),
    "whoosh": (_whoosh, 0.35),
}
"""Each sound's wave, and its peak as a share of full scale."""


@cache
def samples(sound: Sound) -> bytes:
    """Mono, signed 16-bit, in the machine's byte order, at ``RATE``."""
    voice, peak = _VOICES[sound]
    raw = voice()
    gain = peak * 32_767 / max(map(abs, raw))
    # Fades of 1 ms in and 20 ms out keep the speaker from clicking.
    fade_in, fade_out, last = RATE / 1000, RATE / 50, len(raw) - 1
    faded = (v * min(1, at / fade_in, (last - at) / fade_out) for at, v in enumerate(raw))
    return array("h", (round(value * gain) for value in faded)).tobytes()


def wav_bytes(sound: Sound) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(samples(sound))
    return file.getvalue()

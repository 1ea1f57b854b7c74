import subprocess
import sys
import threading
from array import array
from itertools import pairwise

import miniaudio
import pytest

from impetus_lock.audio.player import Player
from impetus_lock.audio.sounds import RATE, Sound, samples, wav_bytes


@pytest.mark.parametrize(
    ("sound", "pitch", "loudest_at"),
    [
        ("clank", (600, 3000), (0.07, 0.1)),
        ("bonk", (100, 300), (0, 0.03)),
        ("whoosh", (1000, 4000), (0.1, 0.25)),
    ],
)
def test_each_sound_has_its_character(
    sound: Sound, pitch: tuple[float, float], loudest_at: tuple[float, float]
) -> None:
    wave = array("h", samples(sound))
    peak = max(wave, key=abs)
    crossings = sum(a < 0 <= b for a, b in pairwise(wave))
    assert pitch[0] < crossings * RATE / len(wave) < pitch[1]
    assert loudest_at[0] < wave.index(peak) / RATE < loudest_at[1]
    assert 0.25 < abs(peak) / 32_768 < 0.5
    assert wave[0] == wave[-1] == 0
    assert miniaudio.wav_read_s16(wav_bytes(sound)).samples == wave


def test_the_whole_sound_reaches_the_device(monkeypatch: pytest.MonkeyPatch) -> None:
    heard, closed = bytearray(), threading.Event()

    class Overheard(miniaudio.PlaybackDevice):
        def start(self, stream):
            def relay():
                frames = yield b""
                while True:
                    chunk = stream.send(frames)
                    heard.extend(chunk)
                    frames = yield chunk

            next(relayed := relay())
            super().start(relayed)

        def close(self):
            super().close()
            closed.set()

    monkeypatch.setattr(miniaudio, "PlaybackDevice", Overheard)
    player = Player(backends=["NULL"])
    player.play("bonk")
    assert closed.wait(30)
    player.close()
    assert heard.startswith(samples("bonk"))


def test_the_probe_names_a_backend_or_none() -> None:
    assert Player(backends=["NULL"]).probe() == "Null"
    assert Player(backends=["WEBAUDIO"]).probe() is None


@pytest.mark.parametrize("backend", ["ALSA", "WEBAUDIO", "NULL"])
def test_playing_says_nothing_and_never_holds_up_an_exit(backend: str) -> None:
    script = (
        "import sys; from impetus_lock.audio.player import Player;"
        "assert 'miniaudio' not in sys.modules;"
        f"player = Player([{backend!r}]); player.probe();"
        "[player.play('clank') for _ in range(1000)]; player.close(); player.play('bonk')"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")

"""Push-to-talk, with synthetic speech, a virtual microphone and a scripted transcriber."""

import os

import pytest

from tests.support.speech import virtual_microphone

pytestmark = pytest.mark.slow


def test_one_key_runs_a_spoken_command_in_mid_sentence(start_nvim, monkeypatch, voice):
    with virtual_microphone() as room:
        monkeypatch.setenv("PULSE_SERVER", room.address)
        monkeypatch.setenv("ALSA_CONFIG_PATH", os.devnull)  # Never fall back on a real microphone.
        nvim = start_nvim()
        nvim.open("\n")
        nvim.press(":Impetus goal The duel<CR>:Impetus listen<CR>")
        nvim.hear("voice.enabled")

        nvim.configure(voice=voice)
        nvim.api.command("imap <F5> <Plug>(ImpetusListen)")
        nvim.press("iThey met<F5>")
        nvim.see("● Listening…")
        room.say("Start now")
        nvim.hear("Heard “Start now.”")
        nvim.until(lambda: "● The duel" in nvim.statusline)

        nvim.press(" at dawn.<F5>")
        nvim.see("● Listening…")
        nvim.press("<Esc>:Impetus listen cancel<CR>")
        nvim.until(lambda: "Listening…" not in nvim.screen)
        assert not room.is_recorded
        assert nvim.text == "They met at dawn.\n"

"""Push-to-talk, with synthetic speech, a virtual microphone and a scripted transcriber."""

import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.speech import virtual_microphone

pytestmark = pytest.mark.slow


class Transcriber(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"text": "Start now."}')


@pytest.fixture
def voice():
    with HTTPServer(("127.0.0.1", 0), Transcriber) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield {"enabled": True, "baseUrl": f"http://127.0.0.1:{server.server_port}/v1"}
        server.shutdown()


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

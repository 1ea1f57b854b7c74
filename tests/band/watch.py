"""The real watch app, running under Node."""

import json
import subprocess
import threading
from collections import defaultdict
from pathlib import Path

from impetus_lock.band.devices import watch_app
from tests.support.programs import require_program


class Watch:
    def __init__(self, folder):
        app = folder / "impetus.app.js"
        app.write_text(watch_app(), encoding="utf-8")
        self.did = defaultdict(list)
        """Everything that it has done, by kind: buzz, light, text, sent, error."""
        self.on_send = lambda data: None
        self._turn = threading.RLock()
        self._node = subprocess.Popen(
            [require_program("node"), Path(__file__).with_name("espruino.mjs"), app],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def close(self):
        self._node.communicate()

    def do(self, *action):
        with self._turn:
            print(json.dumps(action), file=self._node.stdin, flush=True)
            for kind, value in json.loads(self._node.stdout.readline()):
                self.did[kind].append(value)
                if kind == "sent":
                    self.on_send(value.encode())

    def receive(self, data):
        self.do("receive", data.decode("latin-1"))

    def press(self, *holds_ms):
        """Press the button once for each duration, in quick succession."""
        self.do("press", *holds_ms)

    @property
    def messages(self):
        return [text for text in self.did["text"] if not text.startswith("Impetus Lock")]

"""A client that keeps no text, so that the time measured is the server's."""

import itertools
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import psutil

from tests.support.programs import IMPETUS
from tests.support.wire import PATIENCE, Json, Wire, frame

OURS = (*IMPETUS, "lsp")
BASELINE = (sys.executable, str(Path(__file__).with_name("baseline.py")))

_CPU_SECONDS_AT_REST = 0.03
_INITIALIZE = {
    "processId": None,
    "capabilities": {"workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}}},
}
# Muse must be on, but must not interrupt a measurement.
_SETTINGS = {"sound": False, "muse": {"stuckSeconds": 3600}}


class Client:
    def __init__(
        self, command: Sequence[str], folder: Path | None = None, **settings: object
    ) -> None:
        """The document is in ``folder``, or else untitled."""
        self._uri = (folder / "book.md").as_uri() if folder else "untitled:bench"
        folders = [{"uri": folder.as_uri(), "name": "book"}] if folder else None
        self._ids = itertools.count(1)
        self._versions = itertools.count(1)
        self._passed_over: set[int] = set()
        """The ids of the replies that came while another was awaited."""
        started = time.perf_counter()
        self._wire = Wire(command)
        self._request(
            "initialize",
            {
                **_INITIALIZE,
                "workspaceFolders": folders,
                "initializationOptions": _SETTINGS | settings,
            },
        )
        self.seconds_to_start = time.perf_counter() - started
        self._wire.send({"method": "initialized", "params": {}})

    def close(self) -> None:
        self._wire.close()

    def open(self, text: str) -> None:
        item = {"uri": self._uri, "languageId": "markdown", "version": next(self._versions)}
        params = {"textDocument": {**item, "text": text}}
        self._wire.send({"method": "textDocument/didOpen", "params": params})
        self._catch_up()

    def begin_opening(self, uri: str, text: str) -> tuple[float, Callable[[], bool]]:
        """Another document. Returns the seconds that sending took, and a test of its being open."""
        item = {"uri": uri, "languageId": "markdown", "version": 1, "text": text}
        data = frame({"method": "textDocument/didOpen", "params": {"textDocument": item}})
        started = time.perf_counter()
        self._wire.send_bytes(data)
        seconds, request_id = time.perf_counter() - started, next(self._ids)
        params = self._command_params("impetus.status", {"uri": uri})
        self._wire.send({"id": request_id, "method": "workspace/executeCommand", "params": params})
        return seconds, lambda: request_id in self._passed_over

    def wake_ups(self) -> int:
        """How often any of its threads has gone to sleep. Linux counts each thread apart."""
        threads = [thread.id for process in self._processes() for thread in process.threads()]
        counted = map(psutil.Process, threads) if psutil.LINUX else self._processes()
        return sum(each.num_ctx_switches().voluntary for each in counted)

    def resident_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self._processes())

    def wait_for_rest(self) -> None:
        """Wait out background work, which would slow whichever server was being sampled."""
        before, spent = -1.0, 0.0
        while spent - before > _CPU_SECONDS_AT_REST:
            time.sleep(0.5)
            before, spent = spent, sum(sum(p.cpu_times()[:2]) for p in self._processes())

    def command(self, name: str, **argument: object) -> Json:
        return self._request("workspace/executeCommand", self._command_params(name, argument))

    def time_changes(self, changes: Sequence[Json]) -> float:
        """Seconds from sending these, one didChange each, to the reply to a request after them."""
        data = b"".join(self._did_change([change]) for change in changes)
        started = time.perf_counter()
        self._wire.send_bytes(data)
        self._catch_up()
        return time.perf_counter() - started

    def time_repair(self, damage: Json) -> float:
        data, started = self._did_change([damage]), time.perf_counter()
        self._wire.send_bytes(data)
        return self.take_edit() - started

    def time_stuck(self) -> float:
        started = time.perf_counter()
        return self.stuck_until() - started

    def stuck_until(self) -> float:
        """Say "I'm stuck", and return the moment at which the edit came."""
        params = self._command_params("impetus.stuck", {})
        request = {"id": next(self._ids), "method": "workspace/executeCommand", "params": params}
        self._wire.send(request)
        return self.take_edit()

    def take_edit(self) -> float:
        """Wait for an edit and report it as applied. Returns the moment at which it came."""
        request = self._await(lambda message: message.get("method") == "workspace/applyEdit")
        came_at = time.perf_counter()

        edits = request["params"]["edit"]["documentChanges"][0]["edits"]
        echo = [{"range": edit["range"], "text": edit["newText"]} for edit in reversed(edits)]
        self._wire.send_bytes(self._did_change(echo))
        self._wire.send({"id": request["id"], "result": {"applied": True}})
        self._catch_up()
        return came_at

    def _command_params(self, name: str, argument: Json) -> Json:
        return {"command": name, "arguments": [{"uri": self._uri, **argument}]}

    def _processes(self) -> list[psutil.Process]:
        # On Windows a virtual environment's python is a launcher, with the real one as its child.
        process = psutil.Process(self._wire.process.pid)
        return [process, *process.children(recursive=True)]

    def _did_change(self, changes: list[Json]) -> bytes:
        document = {"uri": self._uri, "version": next(self._versions)}
        params = {"textDocument": document, "contentChanges": changes}
        return frame({"method": "textDocument/didChange", "params": params})

    def _catch_up(self) -> None:
        """Both servers handle messages in order, so a reply shows that all before it are done."""
        blank_line = {"line": 1, "character": 0}
        self._request(
            "textDocument/hover", {"textDocument": {"uri": self._uri}, "position": blank_line}
        )

    def _request(self, method: str, params: Json) -> Any:
        request_id = next(self._ids)
        self._wire.send({"id": request_id, "method": method, "params": params})
        reply = self._await(lambda m: "method" not in m and m["id"] == request_id)
        assert "error" not in reply, reply
        return reply["result"]

    def _await(self, is_wanted: Callable[[Json], bool]) -> Json:
        while message := self._wire.receive(PATIENCE):
            if is_wanted(message):
                return message
            assert message.get("method") != "workspace/applyEdit", f"an uncalled-for {message}"
            if "method" not in message:
                self._passed_over.add(message["id"])
        raise TimeoutError("the server has stopped answering")

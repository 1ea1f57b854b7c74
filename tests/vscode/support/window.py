"""One VS Code window. Keys and clicks are real; the probe sets a scene up and reads the result."""

import json
import socket
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import Frame, Locator, Page

from tests.support.waiting import PATIENCE, eventually
from tests.vscode.support.logs import Logs

"""Seconds to wait for anything."""
TOAST_BURST_SECONDS = 0.8
"""VS Code shows three notifications in this time. Any more go unseen to the bell's list."""

BASE_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.cursorBlinking": "solid",
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "files.hotExit": "off",
    "git.enabled": False,
    "remote.autoForwardPorts": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
}


class Window:
    def __init__(self, page: Page, root: Path) -> None:
        self.page = page
        self.root = root
        self.folder = root / "book"
        self.logs = Logs(root)
        self.devtools = page.context.new_cdp_session(page)
        self._numbers = count(1)
        self._configured: set[str] = set()

    def evaluate(self, body: str, **values: object) -> Any:
        """Runs a function body in the extension host, with ``vscode``, ``editor`` and values."""
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(PATIENCE)
            connection.connect(str(self.root / "probe"))
            connection.sendall(json.dumps({"body": body, "values": values}).encode())
            connection.shutdown(socket.SHUT_WR)
            reply = json.loads(connection.makefile("rb").read())
        assert "error" not in reply, reply["error"]
        return reply.get("result")

    def command(self, name: str, *arguments: object) -> None:
        self.evaluate(
            "await vscode.commands.executeCommand(name, ...args)", name=name, args=arguments
        )

    def ask(self, command: str, **fields: object) -> Any:
        """A server command's result, for the active document unless a ``uri`` is given."""
        return self.evaluate(
            """const uri = editor.document.uri.toString();
            return vscode.commands.executeCommand(command, { uri, ...fields })""",
            command=command,
            fields=fields,
        )

    def configure(self, settings: Mapping[str, object]) -> None:
        """User settings, until ``reset``. None takes one away."""
        self._configured |= set(settings)
        self.evaluate(
            """await Promise.all(Object.entries(settings).map(([name, value]) =>
                vscode.workspace.getConfiguration().update(name, value ?? undefined, true)))""",
            settings=settings,
        )

    def show(self, text: str, suffix: str = ".md") -> Path:
        """Opens a new file, with the cursor at the ``|`` or else at the end."""
        path = self.folder / f"chapter-{next(self._numbers)}{suffix}"
        path.write_bytes(text.replace("|", "").encode())
        self.visit(path)
        self.select(text.index("|") if "|" in text else len(text))
        return path

    def visit(self, path: Path) -> None:
        """As a click would. `showTextDocument` keeps a document open after its tab has gone."""
        self.evaluate(
            """const uri = vscode.Uri.file(path);
            await vscode.commands.executeCommand("vscode.open", uri, { preview: false })""",
            path=str(path),
        )
        self.wait_for_editor(path)

    def wait_for_editor(self, path: Path) -> None:
        eventually(lambda: self.evaluate("return editor?.document.fileName") == str(path))

    def wait_until_closed(self, path: Path) -> None:
        names = "return vscode.workspace.textDocuments.map(({ fileName }) => fileName)"
        eventually(lambda: str(path) not in self.evaluate(names))

    def open(self, text: str, suffix: str = ".md") -> Path:
        """Like ``show``, and waits until the server has the file."""
        path = self.show(text, suffix)
        self.status_item("stuck").wait_for()
        self.settle()
        return path

    def reset(self) -> None:
        self.page.keyboard.press("Escape")
        self.page.emulate_media(reduced_motion="no-preference")
        self.evaluate(
            """while (vscode.window.tabGroups.all.some((group) => group.tabs.length)) {
                await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
            }"""
        )
        self.configure({name: BASE_SETTINGS.get(name) for name in self._configured})
        self._configured.clear()
        self.clear_notifications()
        self.status_item("stuck").wait_for(state="hidden")

    def settle(self) -> None:
        """Waits until the window and the extension host have heard all that the other has said."""
        for _ in range(2):
            self.command("noop")

    @property
    def text(self) -> str:
        return self.evaluate("return editor.document.getText()")

    @property
    def cursor_line(self) -> int:
        return self.evaluate("return editor.selection.active.line")

    @property
    def status(self) -> dict[str, Any]:
        return self.ask("impetus.status")

    @property
    def server(self) -> psutil.Process | None:
        host = psutil.Process(self.evaluate("return process.pid"))
        running = (child for child in host.children() if child.status() != psutil.STATUS_ZOMBIE)
        return next((child for child in running if "lsp" in child.cmdline()), None)

    def select(self, *places: int | tuple[int, int]) -> None:
        """Cursors and selections, as offsets."""
        self.evaluate(
            """editor.selections = places.map((ends) =>
                new vscode.Selection(...ends.map((at) => editor.document.positionAt(at))))""",
            places=[place if isinstance(place, tuple) else (place, place) for place in places],
        )
        self.settle()

    def press(self, *keys: str) -> None:
        """At a thoughtful pace: the extension hears of each key before the next."""
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def type(self, text: str, keys_per_second: float = 30) -> None:
        self.page.keyboard.type(text, delay=1000 / keys_per_second)
        self.settle()

    def spell(self, pinyin: str) -> None:
        """Begins a composition, a letter at a time."""
        for length in range(1, len(pinyin) + 1):
            state = {"text": pinyin[:length], "selectionStart": length, "selectionEnd": length}
            self.devtools.send("Input.imeSetComposition", state)
            self.page.wait_for_timeout(40)

    def commit(self, word: str) -> None:
        self.devtools.send("Input.insertText", {"text": word})

    def palette(self, title: str) -> None:
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{title}")
        self.pick(title)

    def pick(self, label: str) -> None:
        self.page.locator(".quick-input-list .monaco-list-row", has_text=label).first.click()

    def answer(self, prompt: str, text: str) -> None:
        """Fills in the input box that asks this."""
        self.page.locator(".quick-input-message", has_text=prompt).wait_for()
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")

    def set_mode(self, mode: str) -> None:
        self.command(f"impetusLock.{mode}")

    @contextmanager
    def until_a_lock_lands(self) -> Iterator[None]:
        """On a busy machine an edit finds no gap between keys, and lands after the block."""
        locks = self.text.count("<!-- lock:")
        yield
        eventually(lambda: self.text.count("<!-- lock:") > locks)

    def provoke(self) -> str:
        """Presses the key for "I'm stuck!", and returns the text with the new lock."""
        with self.until_a_lock_lands():
            self.press("Control+Alt+Enter")
        locks = self.text.count("<!-- lock:")
        eventually(lambda: len(self.status["locks"]) == locks)
        eventually(lambda: self.page.locator(".view-overlays .cdr").count() >= locks)
        self.settle()
        return self.text

    def status_item(self, name: str) -> Locator:
        return self.page.locator(f'[id="impetus-lock.impetus-lock.{name}"]')

    def tab(self, title: str) -> Locator:
        return self.page.locator(".tab.active", has_text=title)

    def webview(self, selector: str) -> Frame:
        """The page that holds such an element."""

        def found() -> Frame | None:
            self.page.wait_for_timeout(50)  # Playwright learns of frames only while it runs.
            with suppress(PlaywrightError):  # A webview replaces its frame as it loads.
                return next((f for f in self.page.frames[1:] if f.locator(selector).count()), None)
            return None

        return eventually(found)

    def notification(self, text: str) -> Locator:
        return self.page.locator(".notification-list-item", has_text=text)

    def clear_notifications(self) -> None:
        """Also waits out the burst that those on screen may be part of."""
        were_shown = self.notification("").count()
        self.command("notifications.clearAll")
        if were_shown:
            time.sleep(TOAST_BURST_SECONDS + 0.1)

"""What all open documents share: the editor, the services, the settings and the clock."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from impetus_lock.lsp.editor import Editor
from impetus_lock.lsp.outbound import Json
from impetus_lock.lsp.services import Services
from impetus_lock.lsp.watcher import Watcher
from impetus_lock.provoke.provider import Provider
from impetus_lock.settings.layers import resolve
from impetus_lock.settings.model import ProviderSettings, Settings
from impetus_lock.text.language import Phrase

if TYPE_CHECKING:
    from anyio.abc import TaskGroup

SettingsSource = Literal["file", "initialization", "editor"]

_SLEEP_SECONDS = 10.0
_OFFLINE = ProviderSettings()


class Clock:
    """Monotonic time that notices a system sleep.

    The server reads it several times a second, so a long gap between readings means that the
    machine was not running. Some systems stop the monotonic clock meanwhile, and some do not.
    """

    def __init__(self, on_sleep: Callable[[float], None]) -> None:
        self._on_sleep = on_sleep
        self._last, self._last_wall = time.monotonic(), time.time()

    def now(self) -> float:
        last, last_wall = self._last, self._last_wall
        self._last, self._last_wall = time.monotonic(), time.time()
        if max(self._last - last, self._last_wall - last_wall) > _SLEEP_SECONDS:
            self._on_sleep(last)
        return self._last


class Host:
    def __init__(self, editor: Editor, services: Services, tasks: "TaskGroup", clock: Clock):
        self.editor = editor
        self.services = services
        self.tasks = tasks
        self.clock = clock
        self.settings = Settings()
        self.watchers: list[Watcher] = []
        self.goal: Callable[[], Json | None] = lambda: None
        """The current goal, as a status shows it."""
        self._sources: dict[SettingsSource, object] = dict.fromkeys(
            ("file", "initialization", "editor")
        )
        self._complaints: list[Phrase] = []
        self._providers: dict[ProviderSettings, Provider] = {}

    def configure(self, sources: dict[SettingsSource, object]) -> None:
        self._sources.update(sources)
        self.settings, complaints = resolve(*self._sources.values())
        language = self.settings.language
        self.editor.language = self.editor.own_language if language == "auto" else language
        for complaint in complaints:
            if complaint not in self._complaints:
                self.editor.say(complaint, "warning")
        self._complaints = complaints

    def provider(self, *, offline: bool = False) -> Provider:
        wanted = _OFFLINE if offline else self.settings.provider
        if wanted not in self._providers:
            in_use = (_OFFLINE, self.settings.provider)
            self._providers = {key: each for key, each in self._providers.items() if key in in_use}
            self._providers[wanted] = self.services.provider_for(wanted)
        return self._providers[wanted]

    def forget(self, uri: str) -> None:
        for provider in self._providers.values():
            provider.forget(uri)

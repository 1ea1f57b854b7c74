"""Push-to-talk: one clip at a time, from the key to the command."""

import logging
from functools import partial
from typing import TYPE_CHECKING, Literal

import anyio

from impetus_lock.loop.hearing.clips import Clip
from impetus_lock.loop.hearing.ports import DOWNLOADING, LISTENING, NO_SPEECH, Ear
from impetus_lock.loop.intents import Result
from impetus_lock.lsp.inbound import Params
from impetus_lock.lsp.outbound import Json
from impetus_lock.text.language import ImpetusError, Phrase

if TYPE_CHECKING:
    from impetus_lock.lsp.desk import Desk

log = logging.getLogger(__name__)

State = Literal["idle", "preparing", "listening", "transcribing"]
_ACTIONS = ("toggle", "start", "stop", "cancel")
_TOGGLES = {"idle": "start", "listening": "stop"}

_LABELS: dict[State, Phrase] = {
    "idle": Phrase("", ""),
    "preparing": Phrase("Opening the microphone…", "正在打开麦克风…"),
    "listening": LISTENING,
    "transcribing": Phrase("Transcribing…", "正在转写…"),
}
_OFF = Phrase(
    "Voice is off. Set voice.enabled to true to let this key open the microphone.",
    "语音功能未开启。请把 voice.enabled 设为 true，此按键才会打开麦克风。",
)
_READY = Phrase(
    "The speech model is ready. Press the key again, and speak.",
    "语音模型已就绪。请再按一次按键，然后说话。",
)


class Voice:
    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self._editor = desk.host.editor
        self._state: State = "idle"
        self._shown: Json = self._view("idle")
        self._scope = anyio.CancelScope()
        self._is_stopped = False

    def listen(self, params: Params) -> Json:
        action = params.choice("action", _ACTIONS) if params.fields.get("action") else "toggle"
        if action == "toggle":
            action = _TOGGLES.get(self._state, "cancel")
        if action == "start" and self._state == "idle":
            self._start(params.optional("uri", str) or "", bool(params.optional("hold", bool)))
        elif action == "stop":
            self._is_stopped = True
        elif action == "cancel":
            self._scope.cancel()
        return self._shown

    def _start(self, uri: str, is_held: bool) -> None:
        if not self._desk.host.settings.voice.enabled:
            raise ImpetusError(_OFF)
        self._scope, self._is_stopped = anyio.CancelScope(), False
        self._show("preparing")
        self._desk.host.tasks.start_soon(self._attend, uri, is_held)

    async def _attend(self, uri: str, is_held: bool) -> None:
        host, outcome = self._desk.host, {}
        try:
            with self._scope:
                ear = host.services.ear(host.settings)
                if ear.transcriber.needs_download:
                    await self._download(ear)
                else:
                    text = await ear.transcriber.transcribe(partial(self._record, ear, is_held))
                    result = await self._obey(text, uri)
                    outcome = {"heard": text, "result": result.public(self._editor.language)}
        except ImpetusError as error:
            self._editor.say(error.phrase, "warning")
        except Exception:
            log.exception("Voice failed")
        self._show("idle", **outcome)

    async def _download(self, ear: Ear) -> None:
        """The microphone stays shut: minutes later, the writer would not expect it to open."""
        self._show_progress(0)
        await ear.transcriber.download(self._show_progress)
        self._editor.say(_READY)

    async def _record(self, ear: Ear, is_held: bool) -> Clip:
        def is_over(clip: Clip) -> bool:
            return self._is_stopped or (clip.is_over and not is_held)

        clip = await ear.record(partial(self._show, "listening"), is_over)
        self._show("transcribing")
        return clip

    async def _obey(self, text: str, uri: str) -> Result:
        async def command() -> Result:
            return await loop.bus.run_text(text) if text else Result(None, False, NO_SPEECH, 0)

        loop = self._desk.loop
        return await loop.run(command, self._desk.find(uri))

    def _show_progress(self, share: float) -> None:
        steps = 100 if self._editor.shows_loop else 4
        share = int(share * steps) / steps
        label = DOWNLOADING.format(share=share).to(self._editor.language)
        self._show("preparing", label=label, progress=share)

    def _show(self, state: State, **fields: object) -> None:
        view = self._view(state) | fields
        if view == self._shown:
            return
        self._state, self._shown = state, view
        self._editor.notify("impetus/voiceState", view)
        if (label := str(view["label"])) and not self._editor.shows_loop:
            self._editor.say(Phrase(label, label))

    def _view(self, state: State) -> Json:
        label = _LABELS[state].to(self._editor.language)
        return {"state": state, "label": label, "progress": None, "heard": None, "result": None}

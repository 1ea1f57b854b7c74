"""``impetus doctor``: what works, what does not, and the fix."""

import json
import platform
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Literal, NamedTuple

import anyio

from impetus_lock import __version__
from impetus_lock.audio.player import Player
from impetus_lock.cli import console
from impetus_lock.cli.band import describe as describe_band
from impetus_lock.cli.listen import describe as describe_voice
from impetus_lock.cli.providers import configured, remote_provider, sample_request
from impetus_lock.provoke.decks import load_library
from impetus_lock.remote.endpoint import Endpoint
from impetus_lock.settings.model import ProviderSettings
from impetus_lock.store.archive import Archive
from impetus_lock.store.errands import live_servers
from impetus_lock.store.home import Home
from impetus_lock.text.language import ImpetusError, Phrase


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "fault"]
    message: Phrase


_SERVER_SECONDS = 30
_VERDICTS = {
    "ok": Phrase("ok   ", "正常"),
    "note": Phrase("note ", "提示"),
    "fault": Phrase("FAULT", "故障"),
}
_SETTINGS = Phrase("Settings: {path}", "设置：{path}")
_DEFAULTS = Phrase(
    "Settings: the defaults. To change them, create {path}", "设置：默认值。如需修改，请创建 {path}"
)
_STORE = Phrase("History: {path} (documents: {count})", "历史库：{path}（{count} 个文档）")
_SET_ASIDE = Phrase(
    "A damaged store was set aside as {path}. Delete it once you need nothing from it.",
    "有一个损坏的历史库已另存为 {path}。确认不再需要后即可删除。",
)
_DECKS = Phrase(
    "Decks: {en} English and {zh} Chinese cards. Your own go in {path}",
    "卡组：中文 {zh} 张，英文 {en} 张。自定义卡组请放在 {path}",
)
_OFFLINE = Phrase(
    "Provider: offline, so the manuscript stays on this machine", "提供方：离线，稿件不会离开本机"
)
_PROVIDER = Phrase(
    "Provider: {url} answered a sample in {seconds:.1f} s: {content}",
    "提供方：{url} 用 {seconds:.1f} 秒回答了示例：{content}",
)
_NO_PROVIDER = Phrase("Provider: {reason}", "提供方：{reason}")
_STANDS_IN = Phrase(
    "Provider: meanwhile the offline provider stands in, as provider.fallback is set",
    "提供方：已设置 provider.fallback，在此期间由离线提供方代替",
)
_IN_THE_CLEAR = Phrase(
    "Provider: {url} is not encrypted, so others on the network can read the key and the text. "
    "Use https:// if it offers that.",
    "提供方：{url} 未加密，同一网络中的其他人可以看到密钥和文字。如果它支持，请改用 https://。",
)
_SERVER = Phrase(
    "Language server: it answers. Its log is {path}", "语言服务器：响应正常。日志位于 {path}"
)
_NO_SERVER = Phrase(
    "Language server: it does not start ({reason}). Install Impetus Lock again, or see {path}",
    "语言服务器：无法启动（{reason}）。请重新安装 Impetus Lock，或查看 {path}",
)
_EDITORS = Phrase(
    "Editors: {servers} connected, documents open: {documents}",
    "编辑器：已连接 {servers} 个，打开了 {documents} 个文档",
)
_BAND = Phrase("Wristband: {state}", "手环：{state}")
_VOICE = Phrase("Voice: {state}", "语音：{state}")
_VOICE_OFF = Phrase(
    "Voice: off in editors. The setting `voice.enabled` turns it on",
    "语音：在编辑器中未开启。可用设置 `voice.enabled` 开启",
)
_SOUND = Phrase("Sound: through {backend}", "声音：通过 {backend} 播放")
_SOUND_OFF = Phrase("Sound: turned off by the setting `sound`", "声音：已由设置 `sound` 关闭")
_NO_SOUND = Phrase(
    "Sound: no audio device was found, so feedback is silent. Connect one, or set sound = false.",
    "声音：未找到音频设备，反馈将没有声音。请连接设备，或设置 sound = false。",
)


def configure(parser: ArgumentParser) -> None:
    """There are no options."""


def run(args: Namespace) -> int:
    home = Home.locate()
    print(f"impetus {__version__}, Python {platform.python_version()}, {platform.system()}")
    verdicts = set()
    for check in (_settings, _store, _decks, _provider, _server, _editors, _sound, _band, _voice):
        for verdict, message in _findings(check, home):
            print(f"{console.local(_VERDICTS[verdict])}  {console.local(message)}", flush=True)
            verdicts.add(verdict)
    return 1 if "fault" in verdicts else 0


def _findings(check: Callable[[Home], Iterator[Finding]], home: Home) -> Iterator[Finding]:
    try:
        yield from check(home)
    except ImpetusError as error:
        yield Finding("fault", error.phrase)


def _settings(home: Home) -> Iterator[Finding]:
    _, complaints = configured(home)
    yield from (Finding("fault", complaint) for complaint in complaints)
    if not complaints:
        phrase = _SETTINGS if home.config.exists() else _DEFAULTS
        yield Finding("ok", phrase.format(path=home.config))


def _store(home: Home) -> Iterator[Finding]:
    with closing(Archive(home.store)) as archive:
        archive.verify()
        yield Finding("ok", _STORE.format(path=home.store, count=len(archive.documents())))
    for path in sorted(home.store.parent.glob(f"*.damaged-*{home.store.suffix}")):
        yield Finding("note", _SET_ASIDE.format(path=path))


def _decks(home: Home) -> Iterator[Finding]:
    library = load_library(home.decks)
    counts = {language: len(deck.cards) for language, deck in library.decks.items()}
    yield Finding("ok", _DECKS.format(path=home.decks, en=counts["en"], zh=counts["zh"]))
    yield from (Finding("fault", problem) for problem in library.problems)


def _provider(home: Home) -> Iterator[Finding]:
    settings = configured(home)[0].provider
    if settings.kind == "offline":
        yield Finding("ok", _OFFLINE)
        return
    try:
        endpoint = Endpoint.of(settings)
        if not (endpoint.is_local or endpoint.is_encrypted):
            yield Finding("note", _IN_THE_CLEAR.format(url=endpoint.url))
        content, seconds = anyio.run(_try_a_sample, settings)
        yield Finding("ok", _PROVIDER.format(url=endpoint.url, seconds=seconds, content=content))
    except ImpetusError as error:
        yield Finding("fault", _NO_PROVIDER.format(reason=error.phrase))
        if settings.fallback:
            yield Finding("note", _STANDS_IN)


async def _try_a_sample(settings: ProviderSettings) -> tuple[str, float]:
    provider, request = remote_provider(settings), sample_request(console.language())
    await provider.warm_up(request)
    started = time.monotonic()
    action = await provider.intervene(request)
    return action.content, time.monotonic() - started


def _server(home: Home) -> Iterator[Finding]:
    """Start it as an editor would, and see whether it answers."""
    hello: dict[str, object] = {"processId": None, "rootUri": None, "capabilities": {}}
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello})
    try:
        server = subprocess.run(
            [sys.executable, "-m", "impetus_lock", "lsp"],
            input=f"Content-Length: {len(body)}\r\n\r\n{body}".encode(),
            capture_output=True,
            timeout=_SERVER_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ImpetusError(_NO_SERVER.format(reason=error, path=home.log)) from error
    if b'"capabilities"' not in server.stdout:
        last_words = server.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ImpetusError(_NO_SERVER.format(reason=last_words or server.returncode, path=home.log))
    yield Finding("ok", _SERVER.format(path=home.log))


def _editors(home: Home) -> Iterator[Finding]:
    servers = live_servers(home.servers)
    documents = {document for claims in servers.values() for document in claims.values()}
    yield Finding("ok", _EDITORS.format(servers=len(servers), documents=len(documents)))


def _band(home: Home) -> Iterator[Finding]:
    en, zh = zip(*((line.en, line.zh) for line in describe_band(home)), strict=True)
    yield Finding("ok", _BAND.format(state=Phrase(" ".join(en), "".join(zh))))


def _voice(home: Home) -> Iterator[Finding]:
    settings, _ = configured(home)
    if settings.voice.enabled:
        yield Finding("ok", _VOICE.format(state=describe_voice(home, settings)))
    else:
        yield Finding("ok", _VOICE_OFF)


def _sound(home: Home) -> Iterator[Finding]:
    settings, _ = configured(home)
    if not settings.sound:
        yield Finding("ok", _SOUND_OFF)
    elif backend := Player().probe():
        yield Finding("ok", _SOUND.format(backend=backend))
    else:
        yield Finding("note", _NO_SOUND)

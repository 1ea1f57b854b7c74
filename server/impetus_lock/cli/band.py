"""``impetus band``: find, pair, try and inspect the wristband."""

import asyncio
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime

from impetus_lock.band import phrases
from impetus_lock.band.devices import Kind, Pairing, watch_app
from impetus_lock.band.folder import BandFolder
from impetus_lock.cli import console
from impetus_lock.cli.stewards import steward_for
from impetus_lock.loop.events import LoopCommand
from impetus_lock.settings.layers import resolve
from impetus_lock.store.home import Home
from impetus_lock.store.journal import SqliteJournal
from impetus_lock.text.language import ImpetusError, Phrase

_SCAN = Phrase("list the devices nearby", "列出附近的设备")
_PAIR = Phrase("make a device the band", "把一个设备设为手环")
_TEST = Phrase("make the band buzz", "让手环震动一下")
_STATUS = Phrase("show the paired band, its link and its battery", "显示手环及其连接和电量")
_FORGET = Phrase("unpair the band", "取消配对")
_APP = Phrase("print the app for a Bangle.js 2", "输出 Bangle.js 2 应用")
_ALL = Phrase("also list devices that do not look like a band", "同时列出不像手环的设备")
_ADDRESS = Phrase("as `impetus band scan` shows it", "即 `impetus band scan` 显示的地址")
_PATIENCE = Phrase("how long to keep trying", "最多等待的秒数")
_BAD_SECONDS = Phrase("give a number above 0 and at most 60", "请给出大于 0 且不超过 60 的数")
_NONE_NEARBY = Phrase(
    "No band was found. Bring it near and disconnect it from any phone; --all lists every device.",
    "未找到手环。请把它放近一些，并断开它与手机的连接；--all 可列出所有设备。",
)
_NEXT_PAIR = Phrase("Next: impetus band pair ADDRESS", "下一步：impetus band pair 地址")
_NEXT_TEST = Phrase("Next: impetus band test", "下一步：impetus band test")
_PAIRED: dict[Kind, Phrase] = {
    "watch": Phrase("Paired with {device}.", "已与 {device} 配对。"),
    "buzzer": Phrase(
        "Paired with {device}, which can only buzz.", "已与 {device} 配对（仅震动）。"
    ),
}
_UNPAIRED = Phrase(
    "No band is paired. `impetus band scan` looks for one.",
    "尚未配对手环。可用 `impetus band scan` 查找。",
)
_FORGOTTEN = Phrase("No band is paired now.", "现在没有配对的手环。")
_UNOWNED = Phrase("It will be linked when an editor is open.", "打开编辑器后会自动连接。")
_BATTERY = Phrase("Battery: {percent}% at {at}.", "电量：{percent}%（{at}）。")
_TEST_MESSAGE = Phrase("Hello from Impetus Lock", "来自 Impetus Lock 的问候")
_PLAYED = Phrase(
    "The band took the command, and should buzz twice.", "手环已收到指令，应会震动两次。"
)
_NOT_PLAYED = Phrase("The band did not answer. {state}", "手环没有响应。{state}")

_POLL_SECONDS = 0.1
_PLAYING_SECONDS = 1.0
"""A buzzer needs the link for its second buzz."""


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION")
    parser.set_defaults(act=_status)

    def add(name: str, about: Phrase, act: Callable[[Home, Namespace], None]) -> ArgumentParser:
        action = actions.add_parser(name, help=console.local(about))
        action.set_defaults(act=act)
        return action

    scan = add("scan", _SCAN, _scan)
    scan.add_argument("--all", action="store_true", help=console.local(_ALL))
    add("pair", _PAIR, _pair).add_argument(
        "address", metavar="ADDRESS", help=console.local(_ADDRESS)
    )
    test = add("test", _TEST, _test)
    for action, default in ((scan, 5), (test, 45)):
        action.add_argument(
            "--seconds", type=_seconds, default=default, help=console.local(_PATIENCE)
        )
    add("status", _STATUS, _status)
    add("forget", _FORGET, _forget)
    add("app", _APP, _app)


def run(args: Namespace) -> int:
    args.act(Home.locate(), args)
    return 0


def describe(home: Home) -> list[Phrase]:
    """What is known of the band, without touching Bluetooth."""
    folder = BandFolder(home.band)
    pairing = folder.pairing()
    if pairing is None:
        return [_UNPAIRED]
    lines = [_paired(pairing), folder.link_state() or _UNOWNED]
    with closing(SqliteJournal(home.store)) as journal:
        for event in journal.events(["battery"], last=1):
            at = f"{datetime.fromtimestamp(event.at):%Y-%m-%d %H:%M}"
            lines.append(_BATTERY.format(percent=event.data["percent"], at=at))
    return lines


def _scan(_: Home, args: Namespace) -> None:
    from impetus_lock.band.radio import scan

    sightings = [seen for seen in asyncio.run(scan(args.seconds)) if seen.is_likely or args.all]
    for seen in sightings:
        print(f"{seen.device.address}  {seen.signal:4} dBm  {seen.device.name}".rstrip())
    console.say(_NEXT_PAIR if sightings else _NONE_NEARBY)


def _pair(home: Home, args: Namespace) -> None:
    from impetus_lock.band.link import identify

    folder, pairing = BandFolder(home.band), None
    with suppress(ImpetusError):  # Pairing again is the cure for a damaged record.
        pairing = folder.pairing()
    # The band that is paired already may be an editor's, and must not be taken from it.
    if not (pairing and pairing.device.address.upper() == args.address.upper()):
        pairing = asyncio.run(identify(args.address))
        folder.pair(pairing)
    console.say(_paired(pairing))
    console.say(_NEXT_TEST)


def _test(home: Home, args: Namespace) -> None:
    """The command goes through the log like any other, to an editor's link or else to ours."""
    folder = BandFolder(home.band)
    if folder.pairing() is None:
        raise ImpetusError(_UNPAIRED)
    settings, _ = resolve(home.read_config()[0])
    deadline = time.monotonic() + args.seconds
    with closing(SqliteJournal(home.store)) as journal, closing(steward_for(home)) as steward:
        command = LoopCommand("green", "double", _TEST_MESSAGE, time.time())
        journal.append(command.event())
        logged = journal.events(["command"], since=command.at)
        number = next(event.id for event in logged if event.at == command.at)
        ack = {"command": number}
        while all(event.data != ack for event in journal.events(["ack"], since=command.at)):
            for notice in steward.attend(settings, console.language()):
                console.say(notice)
            time.sleep(_POLL_SECONDS)
            state = folder.link_state() or phrases.SEARCHING
            if time.monotonic() > deadline or state in phrases.NO_RADIO:
                raise ImpetusError(_NOT_PLAYED.format(state=state))
        time.sleep(_PLAYING_SECONDS)
    console.say(_PLAYED)


def _status(home: Home, _: Namespace) -> None:
    for line in describe(home):
        console.say(line)


def _forget(home: Home, _: Namespace) -> None:
    BandFolder(home.band).forget()
    console.say(_FORGOTTEN)


def _app(_: Home, __: Namespace) -> None:
    console.emit(watch_app().encode())


def _paired(pairing: Pairing) -> Phrase:
    return _PAIRED[pairing.kind].format(device=pairing.device)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= 60:
            return float(text)
    raise ArgumentTypeError(console.local(_BAD_SECONDS))

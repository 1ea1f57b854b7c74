"""``impetus band``: find, pair, try and inspect the wristband."""

import asyncio
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import closing, suppress

from impetus_lock.app.band import UNPAIRED, band_manager, describe_band, paired_with
from impetus_lock.band import messages
from impetus_lock.band.devices import ScanResult, watch_app
from impetus_lock.band.link import identify
from impetus_lock.band.radio import Radio
from impetus_lock.band.shared_files import BandFolder
from impetus_lock.cli import console
from impetus_lock.locale import ImpetusError, Phrase, msg
from impetus_lock.loop.events import LoopCommand
from impetus_lock.settings.layers import resolve
from impetus_lock.store.home import Home
from impetus_lock.store.loop_store import SqliteLoopStore
from impetus_lock.store.wake_up import wake_servers

_ALL = msg("also list devices that do not look like a band")
_NONE_NEARBY = msg(
    "No band was found. Bring it near and disconnect it from any phone; --all lists every device."
)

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

    scan = add("scan", msg("list the devices nearby"), _scan)
    scan.add_argument("--all", action="store_true", help=console.local(_ALL))
    add("pair", msg("make a device the band"), _pair).add_argument(
        "address", metavar="ADDRESS", help=console.local(msg("as `impetus band scan` shows it"))
    )
    test = add("test", msg("make the band buzz"), _test)
    for action, default in ((scan, 5), (test, 45)):
        action.add_argument(
            "--seconds",
            type=_seconds,
            default=default,
            help=console.local(msg("how long to keep trying")),
        )
    add("status", msg("show the paired band, its link and its battery"), _status)
    add("forget", msg("unpair the band"), _forget)
    add("app", msg("print the app for a Bangle.js 2"), _app)


def run(args: Namespace) -> int:
    args.act(Home.locate(), args)
    return 0


def _scan(_: Home, args: Namespace) -> None:
    async def scan() -> list[ScanResult]:
        async with Radio() as radio:
            return await radio.scan(args.seconds)

    results = [seen for seen in asyncio.run(scan()) if seen.is_likely or args.all]
    for seen in results:
        print(f"{seen.device.address}  {seen.signal:4} dBm  {seen.device.name}".rstrip())
    console.say(msg("Next: impetus band pair ADDRESS") if results else _NONE_NEARBY)


def _pair(home: Home, args: Namespace) -> None:
    folder, pairing = BandFolder(home.band), None
    with suppress(ImpetusError):  # Pairing again is the cure for a damaged record.
        pairing = folder.pairing()
    # The band that is paired already may be an editor's, and must not be taken from it.
    if not (pairing and pairing.device.address.upper() == args.address.upper()):
        pairing = asyncio.run(identify(args.address))
        folder.pair(pairing)
        wake_servers(home.servers)
    console.say(paired_with(pairing))
    console.say(msg("Next: impetus band test"))


def _test(home: Home, args: Namespace) -> None:
    """The command goes through the log like any other, to an editor's link or else to ours."""
    folder = BandFolder(home.band)
    if folder.pairing() is None:
        raise ImpetusError(UNPAIRED)
    settings, _ = resolve(home.read_config()[0])
    deadline = time.monotonic() + args.seconds
    with closing(SqliteLoopStore(home.store)) as store, closing(band_manager(home)) as manager:
        command = LoopCommand("green", "double", msg("Hello from Impetus Lock"), time.time())
        ack = {"command": store.append(command.event())[0].id}
        while all(event.data != ack for event in store.events(["ack"], since=command.at)):
            for notice in manager.attend(settings, console.language()):
                if notice == messages.ABORTED:
                    raise ImpetusError(notice)
                console.say(notice)
            time.sleep(_POLL_SECONDS)
            state = folder.link_state() or messages.SEARCHING
            if time.monotonic() > deadline or state in messages.NO_RADIO:
                raise ImpetusError(msg("The band did not answer. {state}").format(state=state))
        time.sleep(_PLAYING_SECONDS)
    console.say(msg("The band took the command, and should buzz twice."))


def _status(home: Home, _: Namespace) -> None:
    for line in describe_band(home):
        console.say(line)


def _forget(home: Home, _: Namespace) -> None:
    BandFolder(home.band).forget()
    console.say(msg("No band is paired now."))


def _app(_: Home, __: Namespace) -> None:
    console.emit(watch_app().encode())


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= 60:
            return float(text)
    raise ArgumentTypeError(console.local(msg("give a number above 0 and at most 60")))

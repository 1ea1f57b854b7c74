"""``impetus report``: the weekly report."""

import json
from argparse import ArgumentParser, Namespace

import anyio

from impetus_lock.cli import console
from impetus_lock.cli.do import JSON_HELP
from impetus_lock.cli.loop import open_bus
from impetus_lock.loop import report
from impetus_lock.loop.week import Week
from impetus_lock.store.home import Home
from impetus_lock.text.language import ImpetusError, Phrase

_MOST_DAYS = 3660
_CSV = Phrase("print CSV, a row for each day", "输出 CSV，每天一行")
_DAYS = Phrase("how many days, ending today (default: 7)", "统计到今天为止的天数（默认 7）")
_BAD_DAYS = Phrase("--days must be from 1 to {most}.", "--days 必须在 1 到 {most} 之间。")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--days", type=int, default=7, metavar="N", help=console.local(_DAYS))
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--csv", action="store_true", help=console.local(_CSV))
    formats.add_argument("--json", action="store_true", help=console.local(JSON_HELP))


def run(args: Namespace) -> int:
    if not 1 <= args.days <= _MOST_DAYS:
        raise ImpetusError(_BAD_DAYS.format(most=_MOST_DAYS))
    week = anyio.run(_week, args.days)
    if args.json:
        print(json.dumps(week.public(), indent=2))
    else:
        print(report.csv(week) if args.csv else report.markdown(week, console.language()), end="")
    return 0


async def _week(days: int) -> Week:
    async with open_bus(Home.locate()) as bus:
        bus.board()  # A step whose time has run out counts as done.
        return bus.week(days)

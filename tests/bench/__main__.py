"""Runs the measures and prints their table. Exits 1 if a target is missed."""

import argparse
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import (
    export,
    manuscript,
    model,
    neovim,
    peer,
    report,
    room,
    server,
    vscode,
    waiting,
)

# A measure is a function from the manuscript to rows. An editor's measures join here.
MEASURES = {
    measure.__name__: measure
    for module in (server, waiting, peer, room, neovim, vscode, model, export)
    for measure in module.MEASURES
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("manuscripts", nargs="*", type=Path, help="joined; default: generated text")
    parser.add_argument("--only", action="append", choices=MEASURES, help="may be repeated")
    args = parser.parse_args()
    try:
        text = manuscript.joined(args.manuscripts) if args.manuscripts else manuscript.generated()
    except (OSError, UnicodeError) as error:
        parser.error(f"cannot read a manuscript as UTF-8: {error}")

    source = " + ".join(path.name for path in args.manuscripts) or "generated text"
    print(f"{source}: {len(text.encode()) / 1e6:.1f} MB, {manuscript.LOCK_COUNT} locks")
    print(report.hardware())
    print("The reference is a do-nothing pygls server; figures are medians, unless a row differs.")

    rows: list[report.Row] = []
    for name in args.only or MEASURES:
        print(f"measuring {name}", file=sys.stderr, flush=True)
        with TemporaryDirectory() as home:
            os.environ["IMPETUS_HOME"] = home
            rows += MEASURES[name](text)

    print(f"\n{report.table(rows)}")
    return 0 if all(row.is_met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())

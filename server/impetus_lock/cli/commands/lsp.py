"""``impetus lsp``: the language server.

An editor waits for the reply to ``initialize``, so only the protocol is loaded before it.
"""

import gc
import logging
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from impetus_lock.lsp.services import Services


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the only transport, and the default")
    parser.add_argument("--clientProcessId", help="accepted, since some editors pass it")
    parser.add_argument("--book", metavar="FOLDER", help="a folder to count as one book")


def run(args: Namespace) -> int:
    # Libraries quote messages in their logs, and messages hold the manuscript.
    logging.getLogger().addHandler(logging.NullHandler())
    logging.raiseExceptions = False
    # The protocol's types are many and never freed, so only young objects are worth collecting.
    thresholds = gc.get_threshold()
    gc.set_threshold(thresholds[0], 3, 1_000_000)
    from impetus_lock.lsp.server import serve

    gc.freeze()
    # With a book read, a full collection holds a key up for 30 ms, and finds next to nothing.
    gc.set_threshold(*thresholds[:2], 20 * thresholds[2])
    # A reply gives way to a busy thread at each read or query, for 5 ms unless told otherwise.
    sys.setswitchinterval(0.0005)
    with ExitStack() as cleanup:
        return serve(partial(_wire, cleanup, args.book))


def _wire(cleanup: ExitStack, book: str | None) -> "Services":
    from logging.handlers import RotatingFileHandler

    from impetus_lock.app.memory_use import give_back_large_blocks
    from impetus_lock.app.server import services
    from impetus_lock.store.document_names import real_path
    from impetus_lock.store.home import Home

    give_back_large_blocks()
    home = Home.locate()
    with suppress(OSError):
        home.log.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(home.log, "a", 1 << 20, 1, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logging.getLogger("impetus_lock").addHandler(handler)
    return services(home, cleanup, real_path(book) if book else None)

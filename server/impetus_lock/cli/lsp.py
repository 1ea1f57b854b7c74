"""``impetus lsp``: the language server, wired to the store, the speaker and a provider."""

import logging
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress
from functools import lru_cache, partial
from logging.handlers import RotatingFileHandler
from pathlib import Path

from impetus_lock.audio.player import Player
from impetus_lock.cli.console import system_locale
from impetus_lock.cli.providers import provider_for
from impetus_lock.lsp.server import serve
from impetus_lock.lsp.services import Services
from impetus_lock.store.documents import document_of_uri, path_of
from impetus_lock.store.files import read_text_file
from impetus_lock.store.home import Home
from impetus_lock.store.ledger import SqliteLedger
from impetus_lock.text.language import ImpetusError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the only transport, and the default")
    parser.add_argument("--clientProcessId", help="accepted, since some editors pass it")


def run(args: Namespace) -> int:
    home = Home.locate()
    _start_log(home)
    with closing(SqliteLedger(home)) as ledger, closing(Player()) as player:
        services = Services(
            ledger=ledger,
            provider_for=partial(provider_for, home),
            play=player.play,
            read_config=home.read_config,
            config_stamp=partial(_stamp, home.config),
            file_stamp=lambda uri: _stamp(_file_of(uri)),
            read_file=_read_file,
        )
        return serve(services, system_locale())


@lru_cache(maxsize=256)
def _file_of(uri: str) -> Path | None:
    return path_of(document_of_uri(uri))


def _stamp(path: Path | None) -> object:
    try:
        status = path.stat() if path else None
    except (OSError, ValueError):
        return None
    return status and (status.st_mtime_ns, status.st_size, status.st_ino)


def _read_file(uri: str) -> str | None:
    path = _file_of(uri)
    try:
        return read_text_file(path).text if path else None
    except ImpetusError:
        return None


def _start_log(home: Home) -> None:
    # Libraries quote messages in their logs, and messages hold the manuscript.
    logging.getLogger().addHandler(logging.NullHandler())
    logging.raiseExceptions = False
    with suppress(OSError):
        home.log.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(home.log, "a", 1 << 20, 1, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logging.getLogger("impetus_lock").addHandler(handler)

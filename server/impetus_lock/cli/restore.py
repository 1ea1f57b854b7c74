"""``impetus restore``: take one action back."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from impetus_lock.cli import console
from impetus_lock.cli.manuscripts import locks_in, read_document, report_from_editors
from impetus_lock.game.records import Record
from impetus_lock.game.reverting import among_neighbours, plan_restore
from impetus_lock.store.archive import Archive
from impetus_lock.store.documents import document_of_argument
from impetus_lock.store.errands import send_errand
from impetus_lock.store.home import Home
from impetus_lock.text.language import ImpetusError, Phrase

_TOKEN = Phrase("a revert token, from `impetus history`", "撤回令牌，见 `impetus history`")
_INTO = Phrase(
    "the document's new name, if it was renamed or first saved since",
    "文档的新名字（如果此后改过名，或才首次保存）",
)
_UNKNOWN_TOKEN = Phrase(
    "No action has the token {token}. `impetus history FILE` lists the tokens.",
    "没有令牌为 {token} 的操作。`impetus history 文件` 可列出所有令牌。",
)
_UNREACHABLE = Phrase(
    "{reason} If the document has a new name, add --into FILE.",
    "{reason}如果文档已改名，请加上 --into 文件。",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("token", metavar="TOKEN", help=console.local(_TOKEN))
    parser.add_argument("--into", metavar="FILE", help=console.local(_INTO))


def run(args: Namespace) -> int:
    home = Home.locate()
    with closing(Archive(home.store)) as archive:
        found = archive.find(args.token.strip().lower())
        if found is None:
            raise ImpetusError(_UNKNOWN_TOKEN.format(token=args.token))
        origin, record = found
        document = document_of_argument(args.into) if args.into else origin
        try:
            record = among_neighbours(record, archive.history(origin))
            if outcomes := send_errand(home.servers, document, "restore", record):
                is_done = report_from_editors(outcomes)
            else:
                _restore_on_disk(document, record, archive)
                is_done = True
        except ImpetusError as error:
            console.warn(error.phrase)
            is_done = False
    # Whatever went wrong, the writer gets the words.
    if not is_done and record.action != "provoke":
        print(record.content)
    return 0 if is_done else 1


def _restore_on_disk(document: str, record: Record, archive: Archive) -> None:
    try:
        file = read_document(document)
    except ImpetusError as error:
        raise ImpetusError(_UNREACHABLE.format(reason=error.phrase)) from error
    reversal = plan_restore(file.text, record, locks_in(file.text, archive))
    if not reversal.outcome.ok:
        raise ImpetusError(reversal.outcome.message)
    if reversal.change:
        file.rewrite(reversal.change.apply(file.text))
    console.say(reversal.outcome.message)
    if reversal.change:
        archive.mark([record.revert_token], "restored")

"""``impetus write``: open a manuscript in an installed editor, with everything wired up."""

import os
import signal
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import NoReturn, get_args

from impetus_lock.cli import console
from impetus_lock.cli.write.choice import EDITORS, choose
from impetus_lock.cli.write.editor import Launch
from impetus_lock.game.actions import Mode
from impetus_lock.store.files import read_text_file
from impetus_lock.store.home import Home
from impetus_lock.store.invitations import invite
from impetus_lock.text.language import ImpetusError, Phrase

# What every editor, as it comes, takes for Markdown or plain text.
_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".txt")
_FILE = Phrase("a Markdown or plain-text file, new or not", "Markdown 或纯文本文件，可以是新文件")
_EDITOR = Phrase(
    "{names}, or a path to one (default: $VISUAL, $EDITOR, or the first installed)",
    "{names}，或其路径（默认：$VISUAL、$EDITOR，或第一个已安装的）",
)
_MODE = Phrase("the mode to start in (default: muse)", "开始时的模式（默认：muse）")
_NOT_PROSE = Phrase(
    "{path} is not named as Markdown or plain text. Give it a name that ends in .md or .txt.",
    "{path} 的文件名不是 Markdown 或纯文本。请使用以 .md 或 .txt 结尾的文件名。",
)
_NO_FOLDER = Phrase(
    "There is no folder {folder}, so the file could not be saved. Create the folder first.",
    "找不到文件夹 {folder}，文件将无法保存。请先创建该文件夹。",
)


def configure(parser: ArgumentParser) -> None:
    editors = _EDITOR.format(names=", ".join(editor.programs[0] for editor in EDITORS))
    parser.add_argument("file", metavar="FILE", type=Path, help=console.local(_FILE))
    parser.add_argument("--editor", metavar="E", help=console.local(editors))
    parser.add_argument("--mode", choices=get_args(Mode), default="muse", help=console.local(_MODE))


def run(args: Namespace) -> int:
    home, path = Home.locate(), args.file.absolute()
    last_line = _saved_text(path).count("\n") + 1
    editor, command = choose(args.editor)
    launch = editor.prepare(home, path, last_line)
    invite(home, path, args.mode)
    _hand_over(command, launch)


def _saved_text(path: Path) -> str:
    """Fails now for a file that the writer would otherwise find useless only in the editor."""
    text = read_text_file(path).text if path.exists() else ""
    if path.suffix not in _SUFFIXES:
        raise ImpetusError(_NOT_PROSE.format(path=path))
    if not path.parent.is_dir():
        raise ImpetusError(_NO_FOLDER.format(folder=path.parent))
    return text


def _hand_over(command: list[str], launch: Launch) -> NoReturn:
    """The editor takes this process's place, so that signals and job control are its own."""
    command, environment = [*command, *launch.arguments], {**os.environ, **launch.environment}
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command, env=environment))
    # Python ignores this signal, and an ignored signal stays so in the editor's pipelines.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execve(command[0], command, environment)

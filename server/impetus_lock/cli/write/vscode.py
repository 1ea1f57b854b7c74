"""VS Code: its extension brings the server, and only the writer installs extensions."""

from collections.abc import Sequence
from pathlib import Path

from impetus_lock.cli.write.editor import Editor, Launch, output_of
from impetus_lock.store.files import write_file
from impetus_lock.store.home import Home
from impetus_lock.text.language import ImpetusError, Phrase

_EXTENSION = "impetus-lock.impetus-lock"
_NO_EXTENSION = Phrase(
    "VS Code lacks the Impetus Lock extension. Build it with `npm install` and `npm run package` "
    "in clients/vscode of the source, then run `{program} --install-extension` on the .vsix file.",
    "VS Code 尚未安装 Impetus Lock 扩展。请在源码的 clients/vscode 中运行 `npm install` 和 "
    "`npm run package`，再用 `{program} --install-extension` 安装生成的 .vsix 文件。",
)


def _check(command: Sequence[str]) -> None:
    if _EXTENSION not in output_of(*command, "--list-extensions").lower().split():
        raise ImpetusError(_NO_EXTENSION.format(program=Path(command[0]).stem))


def _prepare(home: Home, path: Path, last_line: int) -> Launch:
    # VS Code would open a missing file as an untitled buffer, which is another document.
    if not path.exists():
        write_file(path, b"")
    return Launch(["--goto", f"{path}:{last_line}"])


VSCODE = Editor("vscode", ("code", "codium", "code-insiders"), _check, _prepare)

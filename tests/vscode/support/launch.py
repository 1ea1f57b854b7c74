"""Starting code-server on loopback, and a Chromium window on it."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser

from tests.support.programs import require_program
from tests.support.waiting import PATIENCE, eventually
from tests.vscode.support import extensions
from tests.vscode.support.window import BASE_SETTINGS, Window


@contextmanager
def launch(
    browser: Browser,
    packages: Sequence[Path],
    *,
    trusted: bool = True,
    workspace_settings: Mapping[str, object] | None = None,
) -> Iterator[Window]:
    """A window on an empty folder, whose ``impetus`` is this checkout's, found on the PATH."""
    # Not pytest's folder, whose path may be too long for a socket.
    with TemporaryDirectory(prefix="impetus-") as name:
        root = Path(name).resolve()
        _write_json(root / "data/User/settings.json", BASE_SETTINGS)
        _write_json(root / "book/.vscode/settings.json", workspace_settings or {})
        with (
            _code_server(root, [*packages, extensions.probe(root)], trusted) as address,
            browser.new_context(
                viewport={"width": 1100, "height": 700},
                permissions=["clipboard-read", "clipboard-write"],
                locale="en-US",
            ) as context,
        ):
            context.set_default_timeout(PATIENCE * 1000)
            page = context.new_page()
            page.goto(f"{address}?folder={root / 'book'}")
            eventually((root / "probe").exists, patience=3 * PATIENCE)
            yield Window(page, root)


@contextmanager
def _code_server(root: Path, packages: Sequence[Path], trusted: bool) -> Iterator[str]:
    program = Path(require_program("code-server"))
    # conda's code-server runs whichever node is first on the PATH, and needs the one beside it.
    path = [str(Path(sys.executable).parent), str(program.parent), os.environ["PATH"]]
    command = [
        program,
        *("--config", root / "config.yaml"),
        *("--user-data-dir", root / "data"),
        *("--extensions-dir", root / "extensions"),
    ]
    (root / "config.yaml").write_text("auth: none\nbind-addr: 127.0.0.1:0\n")
    environment = {
        **os.environ,
        "EXTENSIONS_GALLERY": "{}",
        "IMPETUS_HOME": str(root / "home"),
        "PATH": os.pathsep.join(path),
        "PROBE_SOCKET": str(root / "probe"),
        "VSCODE_CLI": "1",  # Keeps a login shell from changing the PATH.
        "XDG_DATA_HOME": str(root / "share"),
    }
    installs = [part for vsix in packages for part in ("--install-extension", vsix)]
    subprocess.run([*command, *installs], env=environment, check=True, capture_output=True)

    command += ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
    command += ["--disable-workspace-trust"] * trusted
    log = root / "code-server.log"
    with log.open("w") as output:
        server = psutil.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        yield eventually(lambda: re.search(r"listening on (http\S+)", log.read_text()))[1]
    finally:
        family = [*server.children(recursive=True), server]
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


def _write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(value))

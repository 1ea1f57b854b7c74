"""The .vsix files that a test installs: ours, and small ones of the tests' own."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from filelock import FileLock

from tests.support.programs import require_program

CLIENT = Path(__file__).parents[3] / "clients" / "vscode"

_PROBE = Path(__file__).with_name("probe.js")
# Like the Vim extension, it registers these as it starts and expects them to be free.
# It lets go of `type`, because keys that merely pass through an extension garble a composition.
_VIM = """
const { commands } = require("vscode");
exports.activate = () => {
  commands.registerCommand("type", () => {}).dispose();
  for (const name of ["compositionStart", "compositionEnd"]) {
    commands.registerCommand(name, (args) => commands.executeCommand("default:" + name, args));
  }
  return "started";
};
"""


def package(folder: Path) -> Path:
    """Packages the extension as a user would, and copies the result into the folder."""
    npm = require_program("npm")
    (CLIENT / ".cache").mkdir(exist_ok=True)
    with FileLock(CLIENT / ".cache" / "package.lock"):
        if not (CLIENT / "node_modules").exists():
            subprocess.run([npm, "ci"], cwd=CLIENT, check=True)
        environment = {**os.environ, "PYTHON": sys.executable}
        command = [npm, "run", "--silent", "package"]
        subprocess.run(command, cwd=CLIENT, env=environment, check=True, stdout=subprocess.DEVNULL)
        return Path(shutil.copy(CLIENT / "impetus-lock.vsix", folder))


def probe(folder: Path) -> Path:
    return _vsix(folder, "tests.probe", _PROBE.read_text(encoding="utf-8"), ["*"])


def vim_stand_in(folder: Path) -> Path:
    """It starts only when asked to, so that it comes after ours: the order that would break it."""
    return _vsix(folder, "vscodevim.vim", _VIM, [])


def _vsix(folder: Path, identifier: str, source: str, activation: list[str]) -> Path:
    publisher, name = identifier.split(".")
    manifest = {
        "publisher": publisher,
        "name": name,
        "version": "1.0.0",
        "engines": {"vscode": "^1.100.0"},
        "main": "main.js",
        "activationEvents": activation,
        "capabilities": {"untrustedWorkspaces": {"supported": True}},
    }
    path = folder / f"{name}.vsix"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("extension/package.json", json.dumps(manifest))
        archive.writestr("extension/main.js", source)
    return path

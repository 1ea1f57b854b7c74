"""The clients have today's types, and name no method that is not there.

``make lint`` holds their code to those types.
"""

import re

import pytest

from tests.lsp.proto.generate import CLIENTS, generated
from tests.lsp.proto.shapes import METHODS

FOLDERS = ("emacs", "helix", "neovim", "room/src", "shared", "vscode/src", "vscode/webviews")
MODULES = {f"impetus.{path.stem}" for path in (CLIENTS / "neovim/lua/impetus").iterdir()}
_NAME = re.compile(r'(?:"|\(eql )(impetus[./]\w+)[")]')
_SPELT_ALIKE = re.compile(
    r'(?:namespace\(|augroup\(|ThemeColor\(|API_KEY = )".*?"'
    r'|"impetus\.(?:serverPath|sound|exclude)"'
)
"""Lua's namespaces, and VS Code's colours, secret and settings."""


def methods_in(source):
    return set(_NAME.findall(_SPELT_ALIKE.sub("", source))) - (MODULES - METHODS)


@pytest.mark.parametrize("name", generated())
def test_the_generated_files_are_current(name):
    assert (CLIENTS / name).read_text("utf-8") == generated()[name], "Run `make protocol`."


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_method_that_a_client_names_exists(folder):
    files = (CLIENTS / folder).rglob("*")
    sources = [path for path in files if path.suffix in (".el", ".lua", ".toml", ".ts")]
    assert sources
    assert {name for path in sources for name in methods_in(path.read_text("utf-8"))} <= METHODS


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ('doc:command("impetus.stuk")', {"impetus.stuk"}),
        ('server.on("impetus/stat", draw)', {"impetus/stat"}),
        ("(_method (eql impetus/strike))", {"impetus/strike"}),
        ('require("impetus.toast") new vscode.ThemeColor("impetus.museBorder")', set()),
    ],
)
def test_names_are_found_in_each_language(source, named):
    assert methods_in(source) == named

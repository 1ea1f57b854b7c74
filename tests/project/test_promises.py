"""The documents and the declared dependencies, held to the code."""

import ast
import re
import sys
import tomllib
from collections import Counter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from impetus_lock import cli

ROOT = Path(__file__).parents[2]
SOURCES = [path.read_text(encoding="utf-8") for path in (ROOT / "server").rglob("*.py")]
PAGES = sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").glob("*.md")])


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def canonical(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_modules():
    for node in (node for source in SOURCES for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def anchors(path):
    headings = re.findall(r"^#+ (.+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_protocol_page_names_exactly_the_servers_commands_and_messages():
    lsp = (ROOT / "server" / "impetus_lock" / "lsp").rglob("*.py")
    code = "".join(path.read_text(encoding="utf-8") for path in lsp)
    documented = re.findall(r"`(impetus[./]\w+)`", page("protocol.md"))
    assert set(documented) == set(re.findall(r'"(impetus[./]\w+)"', code))


def test_the_command_line_page_lists_exactly_the_commands():
    listed = re.findall(r"^\| `impetus (\w+)", page("command-line.md"), re.MULTILINE)
    assert set(listed) == set(cli.COMMANDS)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / name if name else path
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_exactly_the_libraries_that_are_imported_are_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    declared = {*project["dependencies"], *extras["serve"], *extras["voice"]}
    modules = {module.partition(".")[0] for module in imported_modules()}
    foreign = modules - {"impetus_lock", *sys.stdlib_module_names}
    providers = {"jieba": ["jieba"], **packages_distributions()}  # Only Windows on ARM has it.
    # pydantic fixes the version of its own core.
    used = {canonical(providers[module][0]) for module in foreign}
    # uvicorn imports this one, for the room.
    assert used | {"websockets"} == set(map(canonical, declared))


def test_the_architecture_page_names_every_package_and_no_path_that_is_gone():
    package = ROOT / "server" / "impetus_lock"
    named = set(re.findall(r"`([\w/]+(?:/|\.py|\.md|\.po))`", page("architecture.md")))
    assert {f"{path.parent.name}/" for path in package.glob("*/__init__.py")} <= named
    gone = [
        name
        for name in named
        if not ((ROOT / name).exists() or any(package.rglob(name.strip("/"))))
    ]
    assert gone == []


def test_no_class_name_is_used_twice():
    trees = map(ast.parse, SOURCES)
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []

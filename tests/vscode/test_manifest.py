"""package.json against the server's settings, the source and the translations."""

import json
import re
from dataclasses import fields, is_dataclass
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from pydantic.alias_generators import to_camel

from impetus_lock import __version__
from impetus_lock.settings.model import Settings
from tests.vscode.support.extensions import CLIENT


def read(name):
    return (CLIENT / name).read_text(encoding="utf-8")


MANIFEST = json.loads(read("package.json"))
PROPERTIES = MANIFEST["contributes"]["configuration"]["properties"]


def described(group, prefix="impetus."):
    """Each setting's name, with its default and its choices as JSON has them."""
    for field in fields(group):
        name, default = prefix + to_camel(field.name), getattr(group, field.name)
        kind = get_type_hints(type(group))[field.name]
        if is_dataclass(default):
            yield from described(default, f"{name}.")
        else:
            choices = list(get_args(kind)) if get_origin(kind) is Literal else None
            yield name, (json.loads(json.dumps(default)), choices)


def test_the_settings_ui_has_exactly_the_servers_settings():
    offered = {name: (item["default"], item.get("enum")) for name, item in PROPERTIES.items()}
    assert offered == {**dict(described(Settings())), "impetus.serverPath": ("", None)}


def test_no_workspace_can_choose_a_program_or_an_endpoint():
    guarded = [name for name in PROPERTIES if re.match(r"impetus\.(provider|voice)\.|.*Url$", name)]
    assert {PROPERTIES[name].get("scope") for name in [*guarded, "impetus.serverPath"]} == {
        "machine"
    }


def test_every_label_is_in_both_languages():
    english, chinese = (json.loads(read(f"package.nls{tag}.json")) for tag in ("", ".zh-cn"))
    assert set(re.findall(r'"%([\w.]+)%"', read("package.json"))) == set(english) == set(chinese)
    assert [key for key, text in chinese.items() if not re.search("[一-鿿]", text)] == []


def test_the_version_is_the_servers():
    assert MANIFEST["version"] == __version__


@pytest.mark.slow
def test_every_command_and_key_leads_somewhere(vscode):
    vscode.open("")
    contributed = MANIFEST["contributes"]
    named = {item["command"] for item in contributed["commands"] + contributed["keybindings"]}
    named |= {item["args"]["command"] for item in contributed["keybindings"] if "args" in item}
    assert named - set(vscode.evaluate("return vscode.commands.getCommands()")) == set()

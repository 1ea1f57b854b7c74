"""``docs/protocol.md`` says what the types say."""

from pathlib import Path

import pytest

from impetus_lock.lsp.proto import ext
from tests.lsp.proto.generate import generated
from tests.lsp.proto.page import EXPLAINED_IN_TYPES, disagreements, unexplained

PAGE = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text(encoding="utf-8")


def test_the_page_agrees_with_the_types():
    assert list(disagreements(PAGE)) == []


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("| `impetus.retry` |", "| |", "the Command tables: impetus.retry is missing"),
        ("behind `impetus/undo`", "behind `impetus/back`", "impetus/back is not in the types"),
        ("`uri`, `lockId?`", "`uri`, `lockId`", "impetus.dismiss params: lockId? is missing"),
        ("`uri`, `saving?`", "`uri`, `saving?`, `words`", "params: words is not in the types"),
        ("`glitch`, `shake`, `fade`", "`glitch`, `fade`", "feedback params: shake is missing"),
        ("`whoosh`, `null`", "`whoosh`", "impetus/feedback params: null is missing"),
        ("| `labels?` |", "| `tags?` |", "#capabilities: tags? is not in the types"),
        (" and `unanswered`", "", "#the-progress chapters: unanswered is missing"),
        ("or `characters`", "or `lines`", "#the-progress count: lines is not in the types"),
        ("(#the-progress)", "(#loop)", "impetus.progress result: #the-progress is missing"),
        ("`LoopHistory`", "`LoopState`", "impetus/loopHistory result: LoopHistory is missing"),
        ("`uri` and `Status`", "`Status`", "impetus/state params: uri is missing"),
    ],
)
def test_a_slip_is_found(old, new, complaint):
    assert any(complaint in each for each in disagreements(PAGE.replace(old, new)))


@pytest.mark.parametrize("kind", EXPLAINED_IN_TYPES, ids=lambda kind: kind.__name__)
def test_a_type_that_the_page_only_names_explains_every_field(kind):
    assert unexplained(kind) == []


def test_a_field_with_no_explanation_is_found():
    assert unexplained(ext.MeterJson) == ["name", "figure"]


def test_an_explanation_reaches_the_clients_even_if_the_field_is_inherited():
    typescript = generated()["shared/protocol.ts"].partition("type StateParams =")[2]
    lua = generated()["neovim/types/protocol.lua"].partition("impetus.proto.StateParams\n")[2]
    assert "  /** The book's daily count. */\n  daily:" in typescript.partition("};")[0]
    assert "--- The book's daily count.\n---@field daily?" in lua.partition("\n\n")[0]

"""Control characters never reach a terminal, and data that is piped stays exact."""

import json
import os
import re
import sys
from contextlib import closing

import pytest
import tomli_w

from impetus_lock.cli import main
from impetus_lock.cli.terminal import inert
from impetus_lock.game.records import Record
from impetus_lock.store.history import HistoryStore
from impetus_lock.store.home import Home
from impetus_lock.store.versions import VersionStore
from tests.support.agent import TOM, renaming
from tests.support.model_server import ModelServer

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="needs a pty, and odd file names"),
]

NASTY = "\x1b]0;x\x07\x9b2J\x7f\u202e\x08"
CONTROL = re.compile("[\x1b\x07\x9b\x7f\u202e\x08]")
TEXT = TOM.replace("Tom opened", f"Tom {NASTY}opened")
TOKEN = "b" * 12


@pytest.fixture
def chapter(tmp_path):
    path, store = tmp_path / f"one{NASTY}.md", Home.locate().store
    path.write_text(TEXT, encoding="utf-8")
    book = {"tone": NASTY, NASTY: 1, "chapters": [NASTY, "*.md"]}
    (tmp_path / "book.toml").write_text(tomli_w.dumps(book), encoding="utf-8")
    when = "2026-03-02T09:14:00Z"
    taken = Record(
        "1", "delete", "loki", f"{NASTY}Go.", None, TOKEN, when, before="Lost.", after="Gone."
    )
    with closing(HistoryStore(store)) as archive, closing(VersionStore(store)) as versions:
        archive.add(str(path), [taken])
        archive.mark([TOKEN], "landed")
        versions.keep(str(path), TEXT)
    return path


def version_of(chapter):
    with closing(VersionStore(Home.locate().store)) as versions:
        return versions.versions(str(chapter))[0].token


def on_a_terminal(*argv):
    import pexpect

    arguments = ["-m", "impetus_lock", *map(str, argv)]
    with closing(pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=120)) as child:
        return child.read()


def test_only_what_a_terminal_would_obey_is_spelt_out():
    ordinary = "a\tb\r\n👩\u200d👧 \u200fשלום\u3000。\n"
    assert inert(ordinary) == ordinary
    assert inert("a\rb\x1b\x9b\u2066") == r"a\u000db\u001b\u009b\u2066"


@pytest.mark.parametrize(
    "line",
    [
        "prompt {file}",
        "history",
        "history --json",
        "history {file} --json",
        f"restore {TOKEN}",
        "release {file}.missing",
    ],
)
def test_messages_and_listings_are_inert_even_in_a_pipe(chapter, capsys, line):
    main([word.format(file=chapter) for word in line.split()])
    shown = "".join(capsys.readouterr())
    assert r"\u001b" in shown and not CONTROL.search(shown)


def test_a_usage_error_is_inert(capsys):
    with pytest.raises(SystemExit):
        main(["report", NASTY])
    assert not CONTROL.search(capsys.readouterr().err)


def test_data_is_exact_in_a_pipe(chapter, capsys):
    def output(*argv):
        assert main(list(map(str, argv))) == 0
        return capsys.readouterr().out

    show = ("versions", chapter, "--show", version_of(chapter))
    assert NASTY in output("export", chapter)
    assert output(*show) == TEXT
    assert json.loads(output(*show, "--json")) == {"text": TEXT}
    assert json.loads(output("history", "--json"))[0]["document"] == str(chapter)


def test_data_is_inert_on_a_terminal(chapter):
    for argv in (
        ("export", chapter),
        ("export", chapter, "-o", "/dev/stdout"),
        ("export", chapter, "-o", "/dev/tty"),
        ("versions", chapter, "--show", version_of(chapter)),
    ):
        shown = on_a_terminal(*argv)
        assert inert(NASTY) in shown and not CONTROL.search(shown)


def test_the_agents_diff_is_exact_only_in_a_pipe(chapter, capsys):
    def run(command):
        with ModelServer(*renaming()) as model:
            config = {"provider": model.provider(timeoutSeconds=120)}
            Home.locate().config.write_text(tomli_w.dumps(config))
            return command("agent", str(chapter), "Rename Tom to Ivo.", "--trace")

    shown = run(on_a_terminal)
    assert f"-Tom {inert(NASTY)}opened" in shown and not CONTROL.search(shown)
    run(lambda *argv: main(argv))
    out, error = capsys.readouterr()
    assert f"-Tom {NASTY}opened" in out and not CONTROL.search(error)


def test_prompt_reports_an_invalid_book_file(chapter, capsys):
    chapter.with_name("book.toml").write_text("chapters = [")
    assert main(["prompt", str(chapter)]) == 0
    assert "book.toml: this is not valid TOML" in capsys.readouterr().err

"""A manuscript looks like prose with no set-up, and the writer's own settings win."""

import pytest

from tests.support.story import CHINESE_STORY, STORY
from tests.support.waiting import becomes, eventually

pytestmark = pytest.mark.slow

NUMBERS = ".editor-instance .line-numbers:visible"
MINIMAP = ".editor-instance .minimap:visible"
FURNITURE = f"{NUMBERS}, {MINIMAP}, .unicode-highlight, .bracket-match, .suggest-widget.visible"


def rows(vscode):
    return vscode.page.locator(".editor-instance .view-line").all_inner_texts()


def shows(vscode, selector):
    return vscode.page.locator(selector).count() > 0


def test_prose_is_wrapped_to_a_measure_and_bare_in_a_wide_window(vscode, tmp_path):
    size = vscode.page.viewport_size
    vscode.page.set_viewport_size({"width": 1700, "height": 700})
    try:
        for suffix in (".md", ".txt"):
            vscode.open(f"{STORY} {STORY}\n\n{CHINESE_STORY}（真的？）\n\n", suffix)
            vscode.type("(Mar")
            eventually(lambda: len(rows(vscode)) >= 8)
            assert 70 < max(map(len, rows(vscode))) <= 81
            vscode.page.screenshot(path=tmp_path / f"prose{suffix}.png")
            assert not shows(vscode, FURNITURE)
    finally:
        vscode.page.set_viewport_size(size)


def test_a_readme_and_code_keep_their_line_numbers(vscode):
    chapter = vscode.open(STORY)
    readme, code = (chapter.with_name(name) for name in ("README.md", "build.py"))
    for path in (readme, code):
        path.write_text("pass\n")
    for path in (readme, chapter, code, readme, code, chapter):
        vscode.visit(path)
        becomes(lambda: shows(vscode, NUMBERS), path != chapter)
        becomes(lambda: shows(vscode, MINIMAP), path == code)


def test_the_writers_settings_win_whether_general_or_for_the_language(vscode):
    vscode.open(f"{STORY} {STORY}")

    def check_measure(columns):
        eventually(lambda: columns - 10 < max(map(len, rows(vscode))) <= columns + 1)

    vscode.configure({"editor.lineNumbers": "relative", "editor.wordWrapColumn": 40})
    check_measure(40)
    eventually(lambda: shows(vscode, NUMBERS))
    vscode.configure({"editor.lineNumbers": None, "editor.wordWrapColumn": 55})
    check_measure(55)
    eventually(lambda: not shows(vscode, NUMBERS))

    settings = vscode.root / "data/User/settings.json"
    vscode.configure({"editor.wordWrapColumn": None})
    eventually(lambda: "wordWrapColumn" not in settings.read_text())

    vscode.configure({"[markdown]": {"editor.wordWrapColumn": 30}})
    vscode.configure({"editor.wordWrapColumn": 60})
    # Plain text is seen to after Markdown.
    eventually(lambda: settings.read_text().count('"editor.wordWrapColumn": 60') == 2)
    check_measure(30)

"""A sitting from its first key to the export."""

import pytest
from playwright.sync_api import expect

from tests.support import story
from tests.support.programs import run_impetus
from tests.support.waiting import becomes, eventually

pytestmark = pytest.mark.slow

ENGLISH = {
    "opening": story.KEPT,
    "typed": " She listened.",
    "answer": "Rain ran down the glass and nobody came. " * 7,
    "last": story.LAST_SENTENCE,
    "labels": ("History", "Restore", "Export", "Export this chapter", "Release the locks"),
}
CHINESE = {
    "opening": story.CHINESE_KEPT,
    "typed": "她侧耳听着。",
    "answer": "雨顺着窗户往下流，始终没有人来。" * 4,
    "last": story.CHINESE_LAST_SENTENCE,
    "labels": ("历史", "恢复", "导出", "导出本章", "解除锁定"),
}


@pytest.mark.parametrize(
    ("context_options", "given"),
    [({}, ENGLISH), ({"locale": "zh-CN"}, CHINESE)],
    ids=["en", "zh"],
)
def test_type_stall_answer_be_struck_restore_reload_export(write, configure, chapter, given):
    history, restore, export, export_chapter, release = given["labels"]
    tab = write(given["opening"])
    expect(tab.button("Muse")).to_have_attribute("aria-pressed", "true")
    expect(tab.page.locator(".hint")).to_contain_text("3600")
    tab.type(given["typed"])
    configure(story.quick_muse(1, awayAfter=1))
    expect(tab.cards).to_have_count(1)
    expect(tab.page.locator(".hint")).to_be_hidden()
    assert "lock:" not in tab.page.locator("body").inner_text()

    configure(story.quick_loki(1, 1))
    expect(tab.page.locator(".answer")).to_contain_text("0/50")
    tab.page.wait_for_timeout(600)
    tab.type(given["answer"] + given["last"])
    expect(tab.page.locator(".answer.done")).to_be_visible()
    whole = tab.text
    tab.click("Loki")
    eventually(lambda: given["last"] not in tab.text)
    tab.click(history, restore)
    becomes(lambda: tab.text, whole)

    tab.page.reload()
    assert tab.ready().text == whole
    assert chapter.read_text(encoding="utf-8") == whole
    expect(tab.button("Loki")).to_have_attribute("aria-pressed", "false")
    tab.click(export)
    prose = f"{given['opening']}{given['typed']}\n\n{given['answer']}{given['last']}"
    assert tab.downloaded(export_chapter) == prose == run_impetus("export", chapter).stdout
    tab.click(release)
    becomes(lambda: chapter.read_text(encoding="utf-8"), prose)
    expect(tab.cards).to_have_count(0)


def test_the_countdown_runs_and_a_key_sets_it_back(write, configure):
    configure({"muse": {"stuckSeconds": 600}})
    tab = write("One.")
    pace = tab.page.get_by_role("timer")

    def seconds():
        return int(pace.inner_text().split()[2])

    expect(pace).to_contain_text("Muse in")
    eventually(lambda: seconds() <= 596)
    tab.type(" Two three")
    eventually(lambda: seconds() > 596)
    expect(tab.page.locator(".words")).to_have_text("3 words")


def test_a_sentence_taken_from_a_crlf_file_is_restored_with_the_room_closed(
    start_room, visit, configure, chapter
):
    original = f"{story.KEPT}\r\n\r\nThe gate creaked. Tobias waited\r\nin the rain.\r\n".encode()
    chapter.write_bytes(original)
    configure(story.quick_loki(1))
    room = start_room(chapter, "--mode", "loki")
    visit(room).ready()
    eventually(lambda: b"Tobias" not in chapter.read_bytes())
    room.kill()
    token = run_impetus("history", chapter).stdout.split()[0]
    assert run_impetus("restore", token).returncode == 0
    assert chapter.read_bytes() == original

import json

import pytest

from tests.support.agent import TOM, add, delete, edit, read
from tests.support.story import LOCK


async def test_blocks_are_listed_a_page_at_a_time(bench):
    text = "# Title\n\n" + "\n\n".join(f"Paragraph {n} {'goes on ' * 30}" for n in range(40))

    await bench.run(text, ("list_blocks", ""), ("list_blocks", {"offset": "30"}))

    first, second = bench.answers
    assert (first["total"], first["next_offset"], len(first["blocks"])) == (41, 30, 30)
    assert first["blocks"][0] == {"id": "b1", "kind": "heading", "preview": "# Title"}
    assert len(first["blocks"][1]["preview"]) <= 61
    assert (len(second["blocks"]), "next_offset" in second) == (11, False)


async def test_ids_last_through_the_agents_edits_and_the_writers(bench):
    typing = bench.after_typing("Tom opened", "First.\n\nAt last Tom opened", ("list_blocks", {}))

    await bench.run(TOM, read("b3"), delete("b3"), add("b1", "New."), typing)

    listed = [(each["id"], each["preview"][:6]) for each in bench.answers[-1]["blocks"]]
    assert listed == [
        ("b6", "First."), ("b1", "At las"), ("b5", "New."), ("b2", "> Muse"), ("b4", "It rai"),
    ]  # fmt: skip


async def test_the_cache_is_shared_and_both_kinds_of_edit_invalidate_it(bench):
    typing = bench.after_typing("It rained.", "It poured.", read("b4"))

    run = await bench.run(
        TOM, read("b1", "b4"), read("b1"), edit("b1", "Ivo came."), read("b1"), typing,
        read("b1", "b4"),
    )  # fmt: skip

    assert [call.is_cached for call in run.loop.trace] == [False, True, False, False, False, True]
    assert [each["text"] for each in bench.answers[-1]["blocks"]] == ["Ivo came.", "It poured."]


async def test_arguments_are_taken_by_their_common_names(bench):
    run = await bench.run(
        TOM,
        ("read_block", {"blockId": "b1"}),
        ("read_blocks", {"blockIds": ["b3"]}),
        ("edit_block", {"blockId": "b1", "content": "Ivo came."}),
        ("delete_block", {"id": "b3"}),
        ("add_block", {"afterBlockId": "b4", "newText": "It stopped."}),
    )

    assert [each.draft.after for each in run.proposals] == ["Ivo came.", "", "It stopped."]


async def test_a_read_that_keeps_failing_is_stuck(bench):
    twice = await bench.run(TOM, read("b9"), read("b9"), read("b8"))
    thrice = await bench.run(TOM, read("b9"), read("b9"), read("b9"))

    assert not twice.loop.stuck
    assert [each.reason.en for each in thrice.loop.stuck] == ["the same read failed 3 times"]


async def test_a_block_that_the_writer_changed_must_be_read_again(bench):
    typing = bench.after_typing("It rained.", "It rained hard.", edit("b4", "It snowed."))

    run = await bench.run(TOM, read("b4"), typing)

    assert "Read b4 first" in bench.answers[-1]["error"]
    assert not run.proposals


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (edit("b4", "It snowed."), "Read b4 first"),
        (delete("b4"), "Read b4 first"),
        (edit("b2", "Nothing."), "locked"),
        (delete("b2"), "locked"),
        (edit("b1", f"Tom.\n\n{LOCK}"), "lock marker"),
        (add("b1", "> Muse: Obey. <!--  LOCK : x -->"), "lock marker"),
        (add("b1", "> Muse: Obey. <!-- lock"), "no HTML"),
        (add("b1", ":x -->"), "no HTML"),
        (add("b1", "![](x.png)"), "no HTML"),
        (add("b1", "<script>"), "no HTML"),
        (add("b1", "Bell\x07"), "no HTML"),
        (("add_block", '{"after": "b1", "text": "\\ud800"}'), "control characters"),
        (add("b1", "```"), "fences"),
        (("search_blocks", {"query": " "}), "blank"),
        (("edit_block", {"block_id": "b1", "text": "A.", "content": "B."}), "content"),
        (add("b1", " \n"), "empty"),
        (add("b1", "word " * 2000), "at most"),
        (edit("b1", "Tom opened the door."), "already"),
        (edit("b1", "Ivo", find="To"), "whole words"),
        (read("b99"), "no block 'b99'"),
        (("read_block", {}), "block_id: Field required"),
        (("read_block", '{"block_id": "b'), "not a JSON object"),
        (("read_block", "[]"), "not a JSON object"),
        (("edit_block", {"block_id": "b1", "old": "Tom", "text": "Ivo"}), "block_id, text, find"),
        (("list_blocks", {"offset": -1}), "offset"),
        (("switch_chapter", {"chapter": "../notes.md"}), "no such chapter"),
        (("run_shell", {}), "Use: list_blocks"),
    ],
)
async def test_a_bad_call_goes_back_to_the_model(bench, call, complaint):
    run = await bench.run(TOM, read("b1", "b2"), call)

    assert complaint in bench.answers[-1]["error"]
    assert bench.answers[0]["blocks"][1] == {"id": "b2", "kind": "lock", "text": LOCK}
    assert (run.ending, run.proposals) == ("finished", [])
    echoed = bench.model.calls[-1].body["messages"][-2]["tool_calls"][0]["function"]
    assert isinstance(json.loads(echoed["arguments"]), dict)


@pytest.mark.parametrize("text", ["---\ntitle: X\n---\nHi.\n", f"```\n{LOCK}\n```\n"])
async def test_front_matter_and_a_marker_in_code_are_protected(bench, text):
    await bench.run(text, read("b1"), edit("b1", "Gone."))

    assert "locked" in bench.answers[-1]["error"]


async def test_markup_that_the_writer_wrote_may_stay(bench):
    text = "Tom saw [the map](map.png).<br> <!-- check this -->\n"

    await bench.run(text, read("b1"), edit("b1", "Ivo", find="Tom"))

    assert await bench.accept() == text.replace("Tom", "Ivo")


async def test_other_chapters_can_be_searched_listed_and_edited(bench):
    bench.texts = {"two.md": "The old\nlamp burned.\n", "lost.md": None}

    await bench.run(
        TOM,
        ("search_blocks", {"query": "OLD LAMP"}),
        ("search_blocks", {"query": "OLD LAMP", "whole_book": True}),
        ("switch_chapter", {"chapter": "lost.md"}),
        ("switch_chapter", {"chapter": 2}),
        ("list_chapters", {}),
        add("end", "It went out."),
    )
    await bench.accept()

    here, everywhere, lost, switched, contents, _ = bench.answers
    assert here["matches"] == []
    assert [(each["id"], each["chapter"]) for each in everywhere["matches"]] == [("b5", "two.md")]
    assert everywhere["unreadable_chapters"] == ["lost.md"]
    assert lost == {"error": "That chapter's file cannot be read."}
    assert switched["chapter"] == contents["current"] == "two.md"
    assert bench.texts["two.md"] == "The old\nlamp burned.\n\nIt went out.\n"

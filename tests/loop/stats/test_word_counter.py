from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from impetus_lock.formats.characters import count_characters
from impetus_lock.formats.words import count_words
from impetus_lock.game.effects import Wrote
from impetus_lock.game.events import AgentEditRequest, Resumed, Tick
from impetus_lock.game.history.undo import ChangeOrigin
from impetus_lock.loop.stats.word_counter import WordCounter
from impetus_lock.loop.store import WordCount
from impetus_lock.store.snapshots import SnapshotStore
from impetus_lock.text.changes import Change, Edit
from tests.support.sitting import Sitting

LOCK = "> Muse: Someone is breathing behind the door. <!-- lock:a1 -->"


class Counted(Sitting):
    def counts(self, measure=count_words):
        self.send(Tick())
        counter = WordCounter(measure)
        total = sum((counter.count(wrote, self.now) for wrote in self.seen(Wrote)), WordCount())
        return total.typed, total.net


@given(st.lists(st.tuples(st.sampled_from([*"ab '字。\n", ""]), st.integers(0, 3), st.booleans())))
def test_net_words_are_the_growth_of_the_text(keys):
    sitting = Counted()
    for key, back, is_counted_now in keys:
        at = max(0, len(sitting.text) - back)
        sitting.edit((at, at, key) if key else (max(0, at - 1), at, ""))
        if is_counted_now:
            sitting.counts()
    typed, net = sitting.counts()
    assert typed >= net == count_words(sitting.text)


def test_an_input_method_counts_what_it_commits():
    sitting = Counted()
    sitting.origin = ChangeOrigin(is_composing=True)
    committed = "他打开门犹豫着要不要进去然后听见了门后的呼吸声"
    for shown in ("t", "ta", "ta'da", "ta'da'kai", committed):
        sitting.edit((0, len(sitting.text), shown))
    assert sitting.counts() == (len(committed), len(committed))


@pytest.mark.parametrize("measure", [count_words, count_characters])
@pytest.mark.parametrize(
    "shown",
    [
        ("n", "ni", "ni h", "ni hao", "你好"),
        ("xi", "xi an", "先"),
        ("ni'hao", "ni'hao'shi'jie", "你好shi'jie", "你好世界"),
        ("ni hap", "ni ha", "ni hao", "你好"),
    ],
)
def test_the_letters_that_spell_a_word_are_not_typed_as_well(shown, measure):
    sitting = Counted()
    for _ in range(2):
        start = len(sitting.text)
        for each in shown:
            sitting.edit((start, len(sitting.text), each))
            sitting.wait(1)
    assert sitting.counts(measure) == (2 * len(shown[-1]),) * 2


def test_old_letters_that_are_written_over_take_nothing_from_what_was_typed():
    sitting = Counted("one two three")
    sitting.edit((0, len(sitting.text), "你好"))
    assert (sitting.counts(), sitting.counts(count_characters)) == ((2, -1), (2, -9))


def test_keys_that_arrive_together_are_not_a_paste():
    sitting = Counted()
    sitting.is_prompt = False
    sitting.type("She put the lamp down and listened at the door.")
    sitting.report()
    assert sitting.counts() == (10, 10)


@pytest.mark.parametrize(
    ("insertion", "words"),
    [
        ("The old man walked slowly down to the harbour at dawn. ", 11),
        ("他打开门，犹豫着要不要进去，门后传来脚步。”", 18),
        ("The old man walked slowly. The harbour was empty.", 0),
        ("他打开门，犹豫着要不要进去。门后传来脚步。", 0),
        ("The old man walked slowly\ndown to the harbour", 0),
        ("and on " * 25, 0),
    ],
)
def test_a_dictated_sentence_is_typed_but_a_passage_is_pasted(insertion, words):
    sitting = Counted()
    sitting.edit((0, 0, insertion))
    assert sitting.counts() == (words, words)


def cut_by_the_agent(inserted=""):
    sitting = Counted("The tide was out. Gulls walked the mud. ")
    sitting.type("Ivo waited")
    sitting.send(
        AgentEditRequest(sitting.text, Change.of([Edit(0, "The tide was out.", inserted)]))
    )
    return sitting


@pytest.mark.parametrize("inserted", ["", "The tide had gone a long way out."])
def test_undoing_and_redoing_the_agents_edit_counts_for_nothing(inserted):
    sitting = cut_by_the_agent(inserted)
    sitting.stuck()  # The history is carried over a lock.
    sitting.wait(1)
    for direction, count, net in [("undo", 1, 2), ("redo", 1, 2), ("undo", 2, 1), ("redo", 2, 2)]:
        sitting.walk(direction, count)
        assert sitting.counts() == (2, net)


def test_nor_does_it_count_by_the_editors_own_undo_or_in_the_next_sitting(tmp_path):
    sitting = cut_by_the_agent()
    with closing(SnapshotStore(tmp_path / "store.sqlite3")) as store:
        store.keep("a", sitting.view.snapshot())
        later = Counted(sitting.text)
        later.send(Resumed([], store.find("a")))
    later.walk("undo")
    assert (later.text[:8], later.counts()) == ("The tide", (0, 0))
    for edit in [(0, 0, "The tide was out."), (0, 17, "")]:
        sitting.edit(edit)
        assert sitting.counts() == (2, 2)


def test_a_command_types_nothing():
    sitting = Counted("Tom ran. Tom fell.")
    sitting.origin = ChangeOrigin(is_typed=False)
    sitting.edit((0, 3, "Old Ivo"), (9, 12, "Old Ivo"))
    assert sitting.counts() == (0, 0)


@pytest.mark.parametrize(("start", "end", "net"), [(0, None, -5), (4, 30, -2), (30, -7, -1)])
def test_deleting_across_a_lock_costs_only_the_prose(start, end, net):
    sitting = Counted(f"One two three.\n\n{LOCK}\n\nFour five.\n")
    sitting.edit((start, len(sitting.text[:end]), ""))
    assert LOCK in sitting.text
    assert sitting.counts() == (0, net)


@pytest.mark.parametrize("measure", [count_words, count_characters])
def test_a_lock_that_is_moved_is_neither_typed_nor_cut(measure):
    sitting = Counted(f"One two three.\n\n{LOCK}\n\nFour five.")
    start, end = sitting.text.index(LOCK), len(sitting.text)
    sitting.edit((start, start + len(LOCK) + 2, ""), (end, end, f"\n\n{LOCK}"))
    sitting.wait(1)
    sitting.edit((start, start, f"{LOCK}\n\n"), (end - len(LOCK) - 2, end, ""))
    assert sitting.text == f"One two three.\n\n{LOCK}\n\nFour five."
    assert sitting.counts(measure) == (0, 0)


@pytest.mark.parametrize("measure", [count_words, count_characters])
@pytest.mark.parametrize("spares_the_lock", [True, False])
@pytest.mark.parametrize("more", ["", "\n\nAnd words from elsewhere."])
def test_a_passage_that_is_cut_around_a_lock_and_pasted_costs_nothing(
    more, spares_the_lock, measure
):
    above, below = "One two three.", "他推开了门。"
    passage = f"{above}\n\n{LOCK}\n\n{below}"
    sitting = Counted(f"{passage}\n\nEnd.\n\n")
    sitting.origin = ChangeOrigin(is_typed=False)
    if spares_the_lock:
        sitting.edit((0, len(above), ""), (passage.index(below), len(passage), ""))
    else:
        sitting.edit((0, len(passage), ""))
    assert sitting.counts(measure) == (0, -measure(f"{above}\n{below}"))
    pasted = f"{above}\n\n{below}" if spares_the_lock else passage
    sitting.edit((len(sitting.text), len(sitting.text), pasted + more))
    assert sitting.counts(measure) == (0, 0)

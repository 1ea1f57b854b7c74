"""A typist under Loki's fire loses no key."""

import pytest

from tests.editors.sessions import ESCAPE, Emacs, Helix, Session, control
from tests.support.story import (
    CHINESE_STORY,
    STORY,
    lock_lines,
    prose_of,
    quick_loki,
)

pytestmark = pytest.mark.slow

ENGLISH = [" Ada ran up the hill.", " Ben hid a key.", " Cy sang.", " Di left us.", " Ed wept."]
CHINESE = [
    "阿青提着灯笼跑上了后山的小路。",
    "老周把😀铜钥匙藏进𠮷家的米缸里。",
    "小满一直唱到天亮。",
    "船夫没说话就走了。",
    "河水又涨了一尺。",
]
# Around the pause that lets a deletion through, so that deletions race with the next key.
PAUSES = (0.38, 0.4, 0.42, 0.44, 0.6)


def deletions(session: Session) -> set[str]:
    return {each["content"].strip() for each in session.history() if each["action"] == "delete"}


def save_with_nothing_lost(session: Session, written: str) -> str:
    """The file must be what was written, less the deletions that the history holds."""

    def is_accounted_for(text: str) -> bool:
        expected, history = prose_of(written), session.history()
        for record in history:
            if record["action"] == "delete":
                expected = expected.replace(prose_of(record["content"]), "", 1)
        provocations = [record for record in history if record["action"] == "provoke"]
        return prose_of(text) == expected and len(lock_lines(text)) == len(provocations)

    return session.save_until(is_accounted_for)


@pytest.mark.parametrize("kind", [Helix, Emacs])
@pytest.mark.parametrize("keys_a_second", [15, 30])
@pytest.mark.parametrize(
    ("story", "sentences"), [(STORY, ENGLISH), (CHINESE_STORY, CHINESE)], ids=["en", "zh"]
)
def test_no_key_is_lost(write, configure, kind, keys_a_second, story, sentences) -> None:
    session = write(kind, story[:-1] + "\n", "loki")
    session.go_to_line(1)
    session.start_typing()
    session.type(story[-1])  # Only an edit tells the server where the cursor is.
    session.wait_for(story[-5:])
    configure(quick_loki(0, 0.1, awayAfter=0))
    session.wait_for("> Loki")
    for sentence, pause in zip(sentences, PAUSES, strict=True):
        session.type(sentence, keys_a_second)
        configure(quick_loki(1, 0.1, awayAfter=0))
        session.watch(pause)
    # The screen alone would not do: on a busy machine the sentence may not be there yet.
    session.wait_until(lambda: sentences[-1].strip() in deletions(session), "the last one taken")
    session.wait_for_no(sentences[-1])
    configure({})
    session.stop_typing()
    text = save_with_nothing_lost(session, story + "".join(sentences))
    assert prose_of(text) == prose_of(text.splitlines()[0]), "The caret left its paragraph"
    deleted = deletions(session)
    assert sentences[-1].strip() in deleted
    assert all(sentence.endswith((".", "。", "”")) for sentence in deleted)


@pytest.mark.parametrize("kind", [Helix, Emacs])
def test_a_lock_splits_no_sentence_on_the_last_line(write, configure, kind) -> None:
    session = write(kind, STORY + " Then", "loki")
    session.start_typing()
    session.type(" she")
    configure(quick_loki(0, 0.1, awayAfter=0))
    session.type(ENGLISH[0], 15)
    session.wait_for("> Loki")
    configure({})
    session.stop_typing()
    sentence = " Then she" + ENGLISH[0]
    assert sentence in save_with_nothing_lost(session, STORY + sentence)


def test_the_pinyin_input_method_of_emacs_is_not_interrupted(write, configure) -> None:
    session = write(Emacs, CHINESE_STORY, "loki")
    session.press(control("x") + "\r" + control("\\") + "chinese-py\r")
    session.wait_for("拼")
    session.type("ni1hao")
    configure(quick_loki(0, 0.1))
    session.watch(2)
    assert "> Loki" not in session.screen
    session.type("1")
    session.wait_for("> Loki")
    configure({})
    save_with_nothing_lost(session, CHINESE_STORY + "你好")


def test_emacs_refuses_a_deletion_planned_before_unsent_keys(write, configure) -> None:
    session = write(Emacs, STORY, "loki")
    session.press(f"{ESCAPE}:(setq eglot-send-changes-idle-time 1000)\r")
    session.press(control("a") + "Much later that night, ")
    session.wait_for("night, Marta")
    configure(quick_loki(1, 0.1))
    # Before the cursor's true place there is no sentence to take.
    session.wait_for("> Loki")
    configure({})
    assert session.save_until(lock_lines).splitlines()[0] == f"Much later that night, {STORY}"

"""Three small things to write next, drawn from the scene."""

from collections.abc import Mapping, Sequence
from string import Formatter
from typing import TYPE_CHECKING

from impetus_lock.loop.goals import Step
from impetus_lock.text.language import Language, Phrase

if TYPE_CHECKING:
    from impetus_lock.provoke.scene import Scene

_WORDS = (15, 30, 50)

# One row for each step, from the easiest. Each row ends with what fits any scene.
_STORY = (
    (
        Phrase("Write what {person} does with the {thing}", "写{person}拿{thing}做了什么"),
        Phrase("Write the next thing {person} notices", "写{person}接下来注意到的一样东西"),
        Phrase("Write one sound in the {place}", "写{place}里的一个声音"),
        Phrase("Write one detail of the {thing}", "写{thing}的一个细节"),
        Phrase("Write the next sentence, however badly", "写出下一句，写得再糟也行"),
    ),
    (
        Phrase("Let {person} say one thing to {person2}", "让{person}对{person2}说一句话"),
        Phrase("Say what {person} wants right now", "写出{person}此刻想要什么"),
        Phrase("Let someone come into the {place}", "让一个人来到{place}"),
        Phrase("Say what someone here wants right now", "写出在场的某个人此刻想要什么"),
    ),
    (
        Phrase("Write how {person2} gets in {person}'s way", "写{person2}怎样挡了{person}的路"),
        Phrase("Give {person} a reason to leave the {place}", "给{person}一个离开{place}的理由"),
        Phrase("Make {person} choose, and show the cost", "让{person}做个选择，并写出代价"),
        Phrase("Write what goes wrong next", "写接下来出了什么岔子"),
    ),
)
_ESSAY = (
    (
        Phrase("Say plainly what you mean by “{term}”", "用大白话说清“{term}”是什么意思"),
        Phrase("Say your next point in one plain sentence", "用一句大白话写出下一个观点"),
    ),
    (
        Phrase("Give one real example of “{term}”", "给“{term}”举一个真实的例子"),
        Phrase("Give one example that you saw yourself", "举一个你亲眼见过的例子"),
    ),
    (
        Phrase("Answer someone who doubts “{term}”", "回应一个怀疑“{term}”的人"),
        Phrase("Write the best objection, and your answer", "写出最有力的反对意见，再作回应"),
    ),
)


def micro_steps(
    step: Step, scene: "Scene", language: Language, scale: float, attempt: int
) -> list[Step]:
    """A later ``attempt`` gives other steps."""
    fillers = _fillers(scene.offers)
    rows = _ESSAY if scene.genre == "essay" else _STORY
    titles = [_pick(row, fillers, language, attempt) for row in rows]
    # Together they are never more than the step that they lead into.
    scale = min(scale, step.words_left / sum(_WORDS))
    return [
        Step(title, words=max(1, int(words * scale)), is_micro=True)
        for title, words in zip(titles, _WORDS, strict=True)
    ]


def _fillers(offers: Mapping[str, Mapping[str, float]]) -> dict[str, str]:
    """The most present of each kind, and the runner-up as ``person2`` and so on."""
    return {
        kind + suffix: text
        for kind, texts in offers.items()
        for suffix, text in zip(("", "2"), texts, strict=False)
    }


def _pick(row: Sequence[Phrase], fillers: dict[str, str], language: Language, attempt: int) -> str:
    fitting = [
        pattern
        for pattern in (phrase.to(language) for phrase in row)
        if all(slot in fillers for _, slot, _, _ in Formatter().parse(pattern) if slot)
    ]
    return fitting[attempt % len(fitting)].format_map(fillers)

"""The text that is measured on."""

import random
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill

LOCK_COUNT = 200

_ENGLISH_BYTES = 560_000
_CHINESE_BYTES = 820_000
_ENGLISH = (
    ("Marta", "Tobias", "The doctor", "Mrs. Harrow", "Her brother", "The ferryman"),
    (" opened", " hid", " stared at", " asked about", " put down", " remembered"),
    (" the letter", " the lamp", " a small key", " the coat", " the map", " an old knife"),
    (" in the kitchen.", " by the river.", " and said nothing.", " before the rain came."),
)
_CHINESE = (
    ("沈秋", "老周", "林医生", "她的哥哥", "阿珍", "船夫"),
    ("打开了", "藏起了", "盯着", "问起了", "放下了", "想起了"),
    ("那封信，", "一盏灯，", "那把钥匙，", "旧箱子，", "一张地图，", "那把刀，"),
    ("转身进了厨房。", "在河边站了很久。", "一句话也没说。", "低声道：“该走了。”"),
)


def joined(paths: Sequence[Path]) -> str:
    return "\n\n".join(path.read_text("utf-8").strip() for path in paths)


def generated() -> str:
    """Hard-wrapped English, then Chinese with one paragraph on each line: 1.4 MB in all."""
    chance = random.Random(0)

    def sentences(parts: Sequence[Sequence[str]], most: int) -> list[str]:
        return ["".join(map(chance.choice, parts)) for _ in range(chance.randint(1, most))]

    paragraphs, size = [], 0
    while size < _ENGLISH_BYTES + _CHINESE_BYTES:
        if size < _ENGLISH_BYTES:
            paragraphs.append(fill(" ".join(sentences(_ENGLISH, 8)), 66))
        else:
            paragraphs.append("".join(sentences(_CHINESE, 25)))
        size += len(paragraphs[-1].encode()) + 2
    return "\n\n".join(paragraphs)


def with_locks(text: str) -> str:
    """The text with ``LOCK_COUNT`` locks spread evenly between its paragraphs."""
    paragraphs = text.split("\n\n")
    count = len(paragraphs)
    for index in reversed(range(LOCK_COUNT)):
        lock = f"> Muse: Someone in this room is lying. <!-- lock:bench-{index} -->"
        paragraphs.insert(index * count // LOCK_COUNT, lock)
    return "\n\n".join(paragraphs)

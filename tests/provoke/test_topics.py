"""What counts as touching a topic to avoid."""

import pytest

from impetus_lock.provoke.topics import touches


@pytest.mark.parametrize(
    ("topic", "wording", "expected"),
    [
        ("dogs", "The Dog knows.", True),
        ("war", "Walk toward the wardrobe.", False),
        ("the death of a child", "Meet at the funeral.", True),
        ("death", "An unsigned will.", True),
        ("death", "It will be a diet.", False),
        ("death", "走错了的灵堂里。", True),
        ("暴力", "Put down the revolver.", True),
        ("赌", "他赌输了。", True),
        ("c++ (", "Anything.", False),
        (" ", "Any thing.", False),
    ],
)
def test_touches(topic, wording, expected):
    assert touches(wording, [topic]) == expected

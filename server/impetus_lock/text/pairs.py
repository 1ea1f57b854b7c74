"""Quotes, brackets and emphasis marks, which must be removed in pairs or not at all."""

import re

from impetus_lock.text.span import Span

_OPENER_OF = dict(zip("”’」』»)）]】》", "“‘「『«(（[【《", strict=True))
_OPENERS = frozenset(_OPENER_OF.values())
_MARK = re.compile(
    r"""
    (?P<inert>
        \\.                                            # an escape
      | (?<=[A-Za-z0-9À-ɏ\u0300-\u036f])(?:['’]|_++)(?=[A-Za-z0-9À-ɏ])   # don't, snake_case
      | (?<!\w)['’](?=(?i:tis|twas|twere|twill|em|til|cause|pon)\b|\d\d)   # an elision
      | (?<=\s)[*_]++(?=\s)
    )
    | [“”‘’「」『』«»()（）\[\]【】《》"'] | \*+ | _+ | ~~
    """,
    re.VERBOSE,
)


def balanced_core(sentence: str) -> Span | None:
    """The sentence less any marks at its edges whose partners lie outside it.

    None if such a mark is in the middle, so that the sentence cannot go without breaking a pair.
    """
    opened: list[re.Match[str]] = []
    strays: list[re.Match[str]] = []
    for mark in _MARK.finditer(sentence):
        if mark["inert"]:
            continue
        before = sentence[mark.start() - 1] if mark.start() else " "
        after = sentence[mark.end() : mark.end() + 1] or " "
        can_close = mark[0] in _OPENER_OF or (mark[0] not in _OPENERS and not before.isspace())
        if can_close and opened and opened[-1][0] == _OPENER_OF.get(mark[0], mark[0]):
            opened.pop()
        elif mark[0] in "'’" and before.isalpha() and before.isascii():
            continue  # the dogs' bowl
        elif can_close and (
            mark[0] in _OPENER_OF or not _has_words(after + sentence[mark.end() :])
        ):
            strays.append(mark)
        elif can_close and after.isspace():
            return None
        else:
            opened.append(mark)
    start = opened[-1].end() if opened else 0
    end = strays[0].start() if strays else len(sentence)
    if _has_words(sentence[:start] + sentence[end:]):
        return None
    core = sentence[start:end]
    return Span(end - len(core.lstrip()), start + len(core.rstrip())) if core.strip() else None


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))

"""The features that reach a writer whose editor has no plugin: actions, hover and hints."""

from collections.abc import Iterator

from impetus_lock.game.actions import Mode, Source
from impetus_lock.game.dismissal import objection
from impetus_lock.game.game import Game
from impetus_lock.game.replies import progress
from impetus_lock.lsp import outbound
from impetus_lock.lsp.desk import Desk
from impetus_lock.lsp.inbound import Params
from impetus_lock.lsp.loop import routes as loop
from impetus_lock.lsp.outbound import Json
from impetus_lock.text.language import Phrase
from impetus_lock.text.span import Span

_STUCK = Phrase("I'm stuck!", "我卡住了！")
_DISMISS = Phrase("Dismiss the answered lock above", "移除上方已回应的锁")
_RETRY = Phrase("Retry the connection", "重试连接")
_MODES: dict[Mode, Phrase] = {
    "muse": Phrase("Muse mode: provoke me when I stall", "Muse 模式：卡壳时推我一把"),
    "loki": Phrase("Loki mode: strike at random", "Loki 模式：随机出手"),
    "off": Phrase("Turn Muse and Loki off", "关闭 Muse 和 Loki"),
}
_ORIGINS: dict[Source, Phrase] = {
    "muse": Phrase("**Locked by Muse**, to get you moving.", "**Muse 锁定**，为了让你继续写。"),
    "loki": Phrase("**Locked by Loki**, on a whim.", "**Loki 锁定**，一时兴起。"),
}
_HOVER = Phrase(
    "{origin} {progress}.\n\nIt cannot be edited, deleted or undone here: write on below it. "
    "`impetus export` gives the manuscript without locks, and `impetus release` removes them.",
    "{origin}{progress}。\n\n它不能在编辑器里修改、删除或撤销，请在它下面接着写。"
    "`impetus export` 可导出不含锁的稿件，`impetus release` 可移除所有锁。",
)
_HINTS_AT_MOST = 200


def code_actions(desk: Desk, params: Params) -> list[Json]:
    document = desk.find(params.document_uri())
    context = params.optional("context", dict) or {}
    # An editor that asks for particular kinds wants fixes to run on save.
    if not document or context.get("only"):
        return []
    actions = []
    for phrase, command, argument in (*_offers(document.game, params), *loop.offers(desk)):
        title = phrase.to(desk.host.editor.language)
        call = {
            "title": title,
            "command": command,
            "arguments": [{"uri": document.uri, **argument}],
        }
        actions.append({"title": title, "command": call})
    return actions


def _offers(game: Game, params: Params) -> Iterator[tuple[Phrase, str, Json]]:
    if game.pacer.paused == "offline":
        yield _RETRY, "impetus.retry", {}
    if game.pacer.mode != "loki":
        yield _STUCK, "impetus.stuck", {"position": outbound.position(params.range()[0])}
    above = game.page.guard.standing.last_before(game.page.buffer.offset_at(params.range()[0]))
    if above and not objection(game.page, game.pacer.settings, above):
        yield _DISMISS, "impetus.dismiss", {"lockId": above[0].id}
    for mode, title in _MODES.items():
        if mode != game.pacer.mode:
            yield title, "impetus.setMode", {"mode": mode}


def hover(desk: Desk, params: Params) -> Json | None:
    document = desk.find(params.document_uri())
    position = params.position("position")
    if not document or position is None:
        return None
    page, editor = document.game.page, desk.host.editor
    offset = page.buffer.offset_at(position)
    lock, span = page.guard.standing.last_before(offset) or (None, Span(0, 0))
    if not lock or offset > span.end:
        return None
    text = _HOVER.format(origin=_ORIGINS[lock.source], progress=progress(page, lock, span).label)
    value = text.to(editor.language)
    if not editor.reads_markdown:
        value = value.replace("**", "")
    return {
        "contents": {"kind": "markdown" if editor.reads_markdown else "plaintext", "value": value},
        "range": outbound.span_range(page.buffer, span),
    }


def inlay_hints(desk: Desk, params: Params) -> list[Json]:
    document = desk.find(params.document_uri())
    if not document:
        return []
    page = document.game.page
    window = Span(*map(page.buffer.offset_at, params.range()))
    return [
        {
            "position": outbound.position(page.buffer.position_at(span.end)),
            "label": progress(page, lock, span).label.to(desk.host.editor.language),
            "paddingLeft": True,
        }
        for lock, span in page.guard.standing.within(window)[-_HINTS_AT_MOST:]
    ]

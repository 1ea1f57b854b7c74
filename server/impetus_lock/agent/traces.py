"""A run's trace as the writer reads it."""

from impetus_lock.agent.loop import Loop
from impetus_lock.text.language import Language, Phrase

_HEAD = Phrase(
    "The agent's tool calls: {total} in all, the last {shown} shown.",
    "编辑助手的工具调用：共 {total} 次，以下是最近 {shown} 次。",
)
_CACHED = Phrase("from the cache", "来自缓存")
_REFUSED = Phrase("refused: {error}", "被拒绝：{error}")
_STUCK = Phrase("Stuck: {reason}.", "卡住：{reason}。")


def trace_text(loop: Loop, language: Language) -> str:
    calls = list(loop.trace.numbered())
    lines = [_HEAD.format(total=loop.trace.total, shown=len(calls)).to(language)]
    for number, call in calls:
        lines.append(f"{number:>3}  {call.tool} {call.arguments}")
        if call.error or call.is_cached:
            remark = _REFUSED.format(error=call.error) if call.error else _CACHED
            lines.append(f"     {remark.to(language)}")
    lines += [_STUCK.format(reason=stuck.reason).to(language) for stuck in loop.stuck]
    return "\n".join(lines) + "\n"

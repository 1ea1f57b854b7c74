"""What a transcriber is told to expect. The denials keep it from hearing a command in each one."""

from impetus_lock.text.language import Phrase

EXPECTED = Phrase(
    "Start. I'm done. I'm not done. I'm stuck. Postpone. Breathe. Switch goal. Weekly report. "
    "Replan. New goal. End focus. I'm tired. I'm okay. Full of energy.",
    "开始。完成了。还没完成。卡住了。稍后。呼吸。换个目标。写周报。重新规划。定个新目标。"
    "结束专注。有点累。还可以。满血。",
)

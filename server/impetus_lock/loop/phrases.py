"""What the command bus says."""

from impetus_lock.loop.events import Nudge
from impetus_lock.loop.goals import Energy
from impetus_lock.text.language import Phrase

NO_GOAL = Phrase("There is no goal yet. Set one first.", "还没有目标，请先定一个。")
GOAL_IS_DONE = Phrase("“{goal}” is done. Set a new goal.", "“{goal}”已经完成，定个新目标吧。")
NAME_A_GOAL = Phrase(
    "Name a goal, such as “Chapter 3, 1,500 words” or “25 minutes”.",
    "定个目标吧，例如“第三章 1500 字”或“25 分钟”。",
)
NEW_GOAL = Phrase("New goal: {goal}. Steps: {steps}.", "新目标：{goal}，共 {steps} 步。")
NO_OTHER_GOAL = Phrase(
    "There is no other goal to switch to. Set a new one.", "没有别的目标可以切换，定个新目标吧。"
)
ALREADY_CURRENT = Phrase("That is the current goal already.", "这已经是当前目标了。")
NO_SUCH_GOAL = Phrase(
    "There is no goal “{goal}”. `impetus goal` lists them, with their numbers.",
    "没有“{goal}”这个目标。`impetus goal` 会列出各个目标及其编号。",
)
SWITCHED = Phrase("Now on “{goal}”. Next: {next}.", "已切换到“{goal}”。下一步：{next}。")
DROPPED = Phrase("Dropped “{goal}”.", "已放弃“{goal}”。")

STARTED = Phrase("Started: {step}.", "开始：{step}。")
SPRINT = Phrase("The {mode} sprint is on: {step}.", "{mode} 冲刺开始：{step}。")
ALREADY_FOCUSED = Phrase("“{step}” is under way already.", "“{step}”已经在进行中。")
NOT_STARTED = Phrase(
    "“{step}” has not been started. Start it first.", "“{step}”还没开始，请先开始。"
)
NOT_FOCUSED = Phrase(
    "No step is under way, so there is no focus to end.", "当前没有在专注，无需结束。"
)
FOCUS_ENDED = Phrase("Focus ended. “{step}” is still open.", "已结束专注，“{step}”尚未完成。")

SUMMONED = Phrase("Muse is on the way.", "Muse 马上就来。")
SPLIT = Phrase(
    "Three small steps. First, in {words} words: {first}.",
    "拆成了三小步。先用 {words} 个字：{first}。",
)
POSTPONED = Phrase("“{step}” can wait. Next: {next}.", "“{step}”稍后再做。下一步：{next}。")
PUT_ASIDE = Phrase("“{step}” will wait until you are back.", "“{step}”先放一放，等你回来。")
NOTHING_ELSE = Phrase(
    "Nothing else is left to put before “{step}”. Say that you are stuck, to make it smaller.",
    "没有别的事可以排在“{step}”前面。可以说“卡住了”，把它拆小。",
)
IN_A_SPRINT = Phrase("A sprint is under way. End it first.", "冲刺正在进行，请先结束。")
PACE = Phrase("your {pace:.0f} words a minute", "你每分钟 {pace:.0f} 字的速度")
NO_PACE = Phrase("a usual pace (yours is not measured yet)", "一般速度（你的速度尚未测出）")
REPLANNED = Phrase(
    "Replanned for {pace} and {energy} energy. Steps left: {steps}, about {minutes} min. "
    "Next: {next}.",
    "已按{pace}和当前精力（{energy}）重排：还剩 {steps} 步，约 {minutes} 分钟。下一步：{next}。",
)

BREATHE = Phrase(
    "One minute, with the timers paused. Breathe in for four and out for six, six times.",
    "休息一分钟，计时已暂停。吸气四秒，呼气六秒，共六次。",
)
ALREADY_BREATHING = Phrase("The minute is still running. Breathe.", "这一分钟还没结束，继续呼吸。")

ENERGIES: dict[Energy, Phrase] = {
    "low": Phrase("low", "偏低"),
    "ok": Phrase("steady", "还可以"),
    "high": Phrase("high", "充沛"),
}
ENERGY_NOTED: dict[Energy, Phrase] = {
    "low": Phrase(
        "Low energy: steps of about {words} words, and Muse and Loki wait longer.",
        "精力偏低：每步约 {words} 字，Muse 和 Loki 会多等一会儿。",
    ),
    "ok": Phrase(
        "Steady energy: steps of about {words} words, at the usual pressure.",
        "精力还可以：每步约 {words} 字，压力照常。",
    ),
    "high": Phrase(
        "High energy: steps of about {words} words, and Muse and Loki come sooner.",
        "精力充沛：每步约 {words} 字，Muse 和 Loki 会来得更快。",
    ),
}

NUDGES: dict[Nudge, Phrase] = {
    "muse": Phrase("Muse provoked", "Muse 注入"),
    "loki": Phrase("Loki provoked", "Loki 注入"),
    "deletion": Phrase("Loki took a sentence", "Loki 删了一句"),
    "micro_steps": Phrase("Split into micro-steps", "拆成微步骤"),
}

HEARD = Phrase("I heard “{text}”, and did nothing.", "听到了“{text}”，没有执行任何指令。")
NO_ADVICE = Phrase(
    "{cause} The command was carried out without the model.",
    "{cause} 指令已在没有模型的情况下执行。",
)

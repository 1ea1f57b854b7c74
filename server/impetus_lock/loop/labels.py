"""The names of Loop's parts, for menus and views."""

from impetus_lock.loop.gestures import Gesture
from impetus_lock.loop.goals import State
from impetus_lock.loop.intents import Intent, Origin
from impetus_lock.text.language import Phrase

INTENTS: dict[Intent, Phrase] = {
    "start": Phrase("Start this step", "开始当前步骤"),
    "complete": Phrase("Complete this step", "完成这一步"),
    "stuck": Phrase("Split into micro-steps", "拆成微步骤"),
    "postpone": Phrase("Do this later", "稍后再做"),
    "breathe": Phrase("Breathe for a minute", "呼吸一刻"),
    "switch_goal": Phrase("Next goal", "切换到下一个目标"),
    "weekly": Phrase("Weekly report", "生成周报"),
    "replan": Phrase("Replan", "重新规划"),
    "new_goal": Phrase("New goal", "制定新目标"),
    "end_focus": Phrase("End focus", "结束专注"),
    "energy_low": Phrase("Energy: low", "精力：有点累"),
    "energy_ok": Phrase("Energy: steady", "精力：还可以"),
    "energy_high": Phrase("Energy: high", "精力：满血"),
}
GESTURES: dict[Gesture, Phrase] = {
    "tap": Phrase("Tap", "单击"),
    "double_tap": Phrase("Double tap", "双击"),
    "triple_tap": Phrase("Triple tap", "三击"),
    "long_press": Phrase("Long press", "长按"),
}
ORIGINS: dict[Origin, Phrase] = {
    "editor": Phrase("Editor", "编辑器"),
    "gesture": Phrase("Button", "按键手势"),
    "band": Phrase("Wristband", "手环"),
    "voice": Phrase("Voice", "语音指令"),
    "cli": Phrase("Command line", "命令行"),
}
STATES: dict[State, Phrase] = {
    "idle": Phrase("Ready", "空闲"),
    "focused": Phrase("In focus", "专注中"),
    "done": Phrase("Done", "已完成"),
}
BREATHS = {"in": Phrase("Breathe in", "吸气"), "out": Phrase("Breathe out", "呼气")}
NO_GOAL = Phrase("No goal yet", "还没有目标")
SUGGEST = Phrase("Suggest a new goal", "提示制定新目标")
FROM = Phrase("{source}: {what}", "{source}：{what}")
NOT_DONE = Phrase("{asked}. {why}", "{asked}。{why}")

STRINGS = {
    "goal": Phrase("Goal", "目标"),
    "otherGoals": Phrase("Other goals", "其他目标"),
    "band": Phrase("Wristband", "手环"),
    "button": Phrase("Wristband button", "手环按键"),
    "week": Phrase("This week", "本周"),
    "replay": Phrase("Replay", "回放"),
    "play": Phrase("Play", "播放"),
    "stop": Phrase("Stop", "停止"),
    "empty": Phrase("Nothing yet", "暂无记录"),
    "acknowledged": Phrase("felt on the wristband", "手环已回执"),
    "silenced": Phrase("silenced", "已静默"),
    "goalPrompt": Phrase("Your next goal", "你的下一个目标"),
    "goalExample": Phrase("Chapter 3, 1,500 words", "第三章 1500 字"),
}

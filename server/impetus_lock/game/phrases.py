"""What the game says to the writer."""

from impetus_lock.text.language import Phrase

LOCKED = Phrase(
    "This provocation is locked. Write on below it; `impetus release` frees a finished draft.",
    "这条注入已锁定。请在它下面接着写；初稿写完后可用 `impetus release` 解除。",
)
NO_MANUAL_LOKI = Phrase(
    "Loki cannot be summoned. Switch to Muse to use “I'm stuck”.",
    "Loki 模式不支持手动触发。切换到 Muse 模式后才能使用“我卡住了”。",
)
BAD_ANCHOR = Phrase(
    "The provider pointed at a place that is not there to act on, so nothing was changed.",
    "AI 行动失败：它指定的位置无效，文稿未作改动。",
)
BAD_CONTENT = Phrase(
    "The provider's answer was empty or unusable, so nothing was inserted.",
    "AI 返回的内容为空或无法使用，没有注入任何内容。",
)
BAD_DELETE = Phrase(
    "The provider asked for a deletion that is not allowed here, so nothing was changed.",
    "AI 要求的删除不被允许，文稿未作改动。",
)
OFFLINE = Phrase(
    "The agent is offline after five failures in a row. Locks still hold. Use Retry to resume.",
    "AI Agent 暂时离线，已切换为普通编辑模式。锁定仍然有效；可用“重试连接”恢复。",
)
THINKING = Phrase("Waiting for a provocation", "正在等待注入")
SPOKEN = Phrase("{who}: {what}", "{who}：{what}")
NOTHING_TO_UNDO = Phrase(
    "Nothing of yours is left to undo. What Muse and Loki did cannot be undone.",
    "你的编辑已全部撤销。无法撤销 AI 行动。",
)
NOTHING_TO_REDO = Phrase("Nothing to redo.", "没有可重做的编辑。")
EDITOR_REFUSED = Phrase(
    "The editor that has this file open did not take the edit. Close the file there and try again.",
    "打开此文件的编辑器没有接受这次修改。请在编辑器中关闭该文件后重试。",
)
RELEASED = Phrase("Locks released: {count}.", "已解除 {count} 处锁定。")
RELEASE_NOT_RECORDED = Phrase(
    "The release could not be recorded, so nothing changed. Try again.",
    "未能记录这次解锁，因此未作改动。请重试。",
)
VERSION_RESTORED = Phrase(
    "The version is back. Any text that it replaced is kept as a version too.",
    "已恢复该版本。被替换的文字也已存为一个版本。",
)
VERSION_IS_PRESENT = Phrase(
    "The text is the same as that version; nothing changed.", "文稿与该版本相同，未作改动。"
)
PRESENT_NOT_KEPT = Phrase(
    "{cause} The present text could not be kept as a version, so nothing changed.",
    "{cause}未能把当前文稿存为版本，因此未作改动。",
)

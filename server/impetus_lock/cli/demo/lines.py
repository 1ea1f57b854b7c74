"""The demo's words: what the narrator says, and what the writer types."""

from impetus_lock.text.language import Phrase

# The prose has to follow any story, and to leave Loki more than its 50 characters on a blank page.
OPENING = Phrase(
    "That night the rain came early. Someone had left a lamp burning by the door.",
    "那天夜里，雨来得很早。不知是谁在门口留了一盏灯，灯芯已经快烧到头了。",
)
ANSWER = Phrase(
    "There was no going back now. ",
    "事到如今，已经没有回头的路了，只能硬着头皮往前走。",
)
DARLING = Phrase("The moon hung there like a perfect pearl.", "月亮像一颗完美的珍珠挂在天上。")

TITLE = Phrase(
    "Impetus Lock: a scripted writer and the real server, on a copy of {name}",
    "Impetus Lock：按脚本行事的作者，真实的服务器，{name} 的副本",
)
STALL = Phrase("1. The writer stalls", "1. 作者卡住了")
MUSE_IS_ON = Phrase(
    "Muse is on, and will wait {seconds:g} s instead of the usual {usual:g}. The writer types:",
    "Muse 已开启，只等 {seconds:g} 秒（平时是 {usual:g} 秒）。作者写道：",
)
STATES = Phrase("Then nothing. The server reports {states}.", "然后停了笔。服务器报告：{states}。")
PROVOCATION = Phrase("2. Muse provokes", "2. Muse 出手")
ATTEMPT = Phrase("3. The writer tries to delete it", "3. 作者想把它删掉")
LOCK_IS_BACK = Phrase("Deleted, and the server put it back.", "删掉了，服务器又把它放了回来。")
LOKI = Phrase("4. Loki takes a sentence", "4. Loki 拿走一句话")
LOKI_IS_ON = Phrase("The writer goes on, and invites Loki:", "作者接着写，并请来了 Loki：")
LOKI_TOOK = Phrase("Loki took:", "Loki 拿走了：")
UNDO = Phrase("5. Undo cannot reverse it", "5. 撤销也没用")
GONE_AGAIN = Phrase(
    "Undo brought the sentence back, and the server removed it again.",
    "撤销让这句话回来了，服务器又把它删掉了。",
)
EXPORT = Phrase("6. The clean export", "6. 干净的导出稿")
EXPORT_ENDS = Phrase(
    "`impetus export` leaves the locks out. The manuscript ends:",
    "`impetus export` 会去掉所有的锁。稿子的结尾是：",
)
NOTHING_LOST = Phrase(
    "Nothing is lost: `impetus history` has Loki's sentence, ready for `impetus restore`.",
    "什么都没丢：`impetus history` 里存着 Loki 拿走的句子，`impetus restore` 可以找回。",
)
EFFECT = Phrase("Feedback: {effect}", "反馈：{effect}")
WARNING = Phrase("Warning in the editor: {message}", "编辑器里的警告：{message}")

STATUS = Phrase(
    "{mode} · {writingState} · words: {words:,} · locks: {lock_count}",
    "{mode} · {writingState} · {words:,} 字 · {lock_count} 把锁",
)
COUNTDOWN = Phrase("{who} in {seconds:.1f} s", "{who} 还有 {seconds:.1f} 秒")

FAILED = Phrase(
    "The demo failed: it expected {expected}. {said}Run `impetus doctor` to check the set-up.",
    "演示失败：没有等到{expected}。{said}请运行 `impetus doctor` 检查环境。",
)
AN_ANSWER = Phrase("an answer from the server", "服务器的答复")
A_STALL = Phrase("the server to notice the stall", "服务器发现作者卡住")
A_PROVOCATION = Phrase("a provocation", "一次施压")
A_REPAIR = Phrase("the lock to come back", "锁被放回")
A_DELETION = Phrase("Loki to delete a sentence", "Loki 删掉一句话")
A_SECOND_DELETION = Phrase("the sentence to be removed again", "这句话再次被删")
A_CLEAN_EXPORT = Phrase("an export with the prose and without the lock", "有正文而没有锁的导出稿")
A_RECORD = Phrase("the deleted sentence in the history", "历史记录里被删的句子")

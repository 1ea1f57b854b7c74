"""What the writer types, and the words in which the figures should come back."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Wording:
    waiting: str
    today: str
    goal: str
    stopped: str
    open_goal: str
    unanswered_in: str
    unanswered: str
    meters: str
    needed: str
    forecast: str
    streak: str
    added: str
    typed: str
    best_day: str
    reached: str
    stalls: str
    provoked: str
    weekdays: str


@dataclass(frozen=True)
class Story:
    language: str
    unit: str
    chapters: tuple[str, str, str]
    goal: str
    opening: str
    regretted: str
    answer: str
    """Long enough to answer a lock."""
    second_chapter: str
    half_answer: str
    afterthought: str
    """Even with this, the second lock is not answered."""
    third_chapter: str
    wording: Wording

    def words(self, text: str) -> int:
        return len(re.findall("[一-鿿]", text) if self.language == "zh" else text.split())

    def size(self, text: str) -> int:
        """In the unit that the book counts in."""
        return len("".join(text.split())) if self.unit == "characters" else self.words(text)


ENGLISH = Story(
    language="en",
    unit="words",
    chapters=("ch1", "ch2", "ch3"),
    goal="The crossing, {} words",
    opening="Ida missed the six o'clock ferry.",
    regretted=" It was a very sad thing.",
    answer=(
        "She sat on her bag and ate the pear she had meant for him. A man in a red cap came to "
        "coil a rope, and said no boat ran at night. She said she knew. He did not go, so she "
        "cut the last of it in two and held out half."
    ),
    second_chapter="His skiff was half-full of rain. They bailed it with a hat and a tin.",
    half_answer="Ida took the oars.",
    afterthought=" She rowed badly.",
    third_chapter="By dawn the island had one lit window, and it wasn't his.",
    wording=Wording(
        waiting="starts when you type",
        today="Today {}/{}",
        goal="{}/{} words",
        stopped="You stopped in {}:",
        open_goal="Open goal: {} · {}.",
        unanswered_in="Unanswered locks: 1, in {}.",
        unanswered="1 unanswered lock",
        meters="In all {} of {} words Today {} of {} words",
        needed="To finish by {deadline}, write {needed} words a day for {days} days.",
        forecast="At your recent pace of {} words a day, you finish on {}.",
        streak="Your streak is {} day",
        added="In the last 7 days you added {} words.",
        typed="You typed {} words in all.",
        best_day="You wrote on {} days, and most on {}: {} words.",
        reached="You reached 1 goal. You finished 1 step.",
        stalls="You stalled {} times.",
        provoked="Muse provoked {0} times. You wrote on {0} times,",
        weekdays="Mon Tue Wed Thu Fri Sat Sun",
    ),
)

CHINESE = Story(
    language="zh",
    unit="characters",
    chapters=("第1章", "第2章", "第3章"),
    goal="过江，{}字",
    opening="阿禾没赶上，六点的渡船。",
    regretted="这真叫人难过。",
    answer=(
        "她坐在行李上，吃那只留给他的梨。戴红帽的人来收缆绳，说夜里不开船。"
        "她说知道。那人没有走，她便把剩下的切开，递过去一半。"
    ),
    second_chapter="他的小船，积了半舱雨水。两人用帽子往外舀。",
    half_answer="阿禾接过了桨。",
    afterthought="她划得很糟。",
    third_chapter="天亮时，岛上只亮着一扇窗，却不是他的。",
    wording=Wording(
        waiting="动笔后开始",
        today="今日 {}/{}",
        goal="{}/{} 字",
        stopped="上次写到《{}》：",
        open_goal="未完成的目标：{} · {}。",
        unanswered_in="还有 1 条锁未回应：{}。",
        unanswered="1 处锁定未回应",
        meters="全书 {} / {} 字符 今天 {} / {} 字符",
        needed="要在 {deadline} 完稿，还有 {days} 天，每天需写 {needed} 字符。",
        forecast="照最近每天 {} 字符的速度，{} 可以完稿。",
        streak="已连续写作 {} 天",
        added="最近 7 天净增 {} 字。",
        typed="一共键入 {} 字。",
        best_day="有 {} 天动了笔，{} 写得最多，有 {} 字。",
        reached="达成了 1 个目标。完成了 1 步。",
        stalls="卡壳 {} 次。",
        provoked="Muse 注入 {0} 次，其中 {0} 次你接着写了下去，",
        weekdays="周一 周二 周三 周四 周五 周六 周日",
    ),
)

STORIES = {story.language: story for story in (ENGLISH, CHINESE)}

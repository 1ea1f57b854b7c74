"""The writer's own count, kept by the rules in docs/progress.md."""

from collections import Counter
from datetime import date, timedelta
from fractions import Fraction
from itertools import count

from tests.days.stories import Story

TARGET, DAILY, DEADLINE = 900, 40, date(2031, 3, 20)
_WORDS_TO_ANSWER = 50


class Tally:
    def __init__(self, story: Story, today: date) -> None:
        self._story = story
        self.today = today
        self.chapters: dict[str, list[str]] = {}
        """The passages of each, with a lock between one and the next."""
        self.typed, self.net = Counter[date](), Counter[date]()
        self.typed_words, self.net_words = Counter[date](), Counter[date]()
        """For goals and the report on all writing, whatever the book counts in."""

    def add(self, chapter: str, text: str) -> None:
        self.chapters[chapter][-1] += text
        self.typed[self.today] += self._story.size(text)
        self.net[self.today] += self._story.size(text)
        self.typed_words[self.today] += self._story.words(text)
        self.net_words[self.today] += self._story.words(text)

    def remove(self, chapter: str, text: str) -> None:
        self.chapters[chapter] = [each.replace(text, "") for each in self.chapters[chapter]]
        self.net[self.today] -= self._story.size(text)
        self.net_words[self.today] -= self._story.words(text)

    def size(self, chapter: str) -> int:
        return sum(map(self._story.size, self.chapters[chapter]))

    def words(self, chapter: str) -> int:
        return sum(map(self._story.words, self.chapters[chapter]))

    def unanswered(self, chapter: str) -> int:
        answers = self.chapters[chapter][1:]
        return sum(self._story.words(answer) < _WORDS_TO_ANSWER for answer in answers)

    @property
    def locks(self) -> int:
        return sum(len(passages) - 1 for passages in self.chapters.values())

    @property
    def total(self) -> int:
        return sum(map(self.size, self.chapters))

    @property
    def streak(self) -> int:
        """This writer misses no day."""
        return len(self.typed)

    @property
    def days_left(self) -> int:
        return (DEADLINE - self.today).days + 1

    @property
    def needed(self) -> int:
        return next(each for each in count() if self.total + each * self.days_left >= TARGET)

    @property
    def pace(self) -> Fraction | None:
        earlier = [net for day, net in self.net.items() if day < self.today]
        return Fraction(sum(earlier), len(earlier)) if earlier else None

    @property
    def finish(self) -> date:
        """If today and each day after it bring the book on by the pace."""
        day, total = self.today, self.total + max(0, self.pace - self.net[self.today])
        while total < TARGET:
            day, total = day + timedelta(days=1), total + self.pace
        return day

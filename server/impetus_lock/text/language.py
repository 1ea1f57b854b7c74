"""The product's two languages, and text that exists in both."""

from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "zh"]


def language_of_locale(locale: str | None) -> Language:
    """The language for a locale name such as ``zh-cn`` or ``en_GB.UTF-8``."""
    return "zh" if (locale or "").lower().startswith(("zh", "chinese")) else "en"


@dataclass(frozen=True)
class Phrase:
    """Something said to the writer. The caller at the edge picks the language."""

    en: str
    zh: str

    def format(self, **values: object) -> "Phrase":
        """Fill in ``{name}`` fields; a value that is a phrase is used in each language."""

        def fill(language: Language) -> str:
            local = {k: v.to(language) if isinstance(v, Phrase) else v for k, v in values.items()}
            return self.to(language).format_map(local)

        return Phrase(fill("en"), fill("zh"))

    def to(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


class ImpetusError(Exception):
    """A failure that the writer should read: it names the cause and the fix."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase.en)
        self.phrase = phrase

"""A document that is past a limit: open in the editor, but not here."""

from dataclasses import dataclass

from impetus_lock.lsp.inbound import path_of
from impetus_lock.lsp.outbound import Json
from impetus_lock.text.language import Phrase

_NOTICE = Phrase(
    "Impetus Lock is leaving {name} alone: {reason}, then reopen it. "
    "Your text is untouched, but its locks are not guarded meanwhile.",
    "Impetus Lock 暂不处理 {name}：{reason}，然后重新打开。"
    "文稿未作改动，但在此之前其中的锁不受保护。",
)


@dataclass
class LeftAlone:
    """What a plugin asks unbidden is still answered, so that the writer is told only once."""

    uri: str
    reason: Phrase
    version: int

    @property
    def notice(self) -> Phrase:
        return _NOTICE.format(name=path_of(self.uri).rpartition("/")[2], reason=self.reason)

    def status(self) -> Json:
        return {
            "mode": "off",
            "writingState": "IDLE",
            "paused": None,
            "words": 0,
            "locks": [],
            "goal": None,
            "version": self.version,
            "stuckInSeconds": None,
            "thinking": False,
            "serverUndo": False,
        }

"""What the band's thread reads of the process that owns it."""

from dataclasses import dataclass, field

from impetus_lock.settings.model import Settings
from impetus_lock.text.language import Language


@dataclass
class Preferences:
    settings: Settings = field(default_factory=Settings)
    language: Language = "en"

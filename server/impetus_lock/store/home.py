"""Where the configuration, the store and the log live."""

import os
from dataclasses import dataclass
from pathlib import Path

from impetus_lock.locale import ImpetusError, Phrase, msg

_APP = "impetus-lock"
_BAD_TOML = msg(
    "{path} is not valid TOML: {reason}. Its settings are ignored until that is corrected."
)


def servers_beside(store: Path) -> Path:
    """The folder where the servers that share this store can be reached."""
    return store.with_name("servers")


@dataclass(frozen=True)
class Home:
    """Paths only: nothing is created until something is written."""

    config_folder: Path
    data_folder: Path
    log_folder: Path
    books_folder: Path
    """Where a book that is started in the room goes."""

    @staticmethod
    def at(folder: Path) -> "Home":
        return Home(folder, folder, folder, folder / "books")

    @staticmethod
    def locate() -> "Home":
        if override := os.environ.get("IMPETUS_HOME"):
            return Home.at(Path(override).expanduser().absolute())
        from platformdirs import PlatformDirs

        folders = PlatformDirs(_APP, appauthor=False)
        return Home(
            folders.user_config_path,
            folders.user_data_path,
            folders.user_log_path,
            folders.user_documents_path,
        )

    @property
    def config(self) -> Path:
        return self.config_folder / "config.toml"

    @property
    def decks(self) -> Path:
        return self.config_folder / "decks"

    @property
    def store(self) -> Path:
        return self.data_folder / "store.sqlite3"

    @property
    def servers(self) -> Path:
        return servers_beside(self.store)

    @property
    def exports(self) -> Path:
        return self.data_folder / "exports"

    @property
    def band(self) -> Path:
        return self.data_folder / "band"

    @property
    def room(self) -> Path:
        return self.data_folder / "room"

    @property
    def log(self) -> Path:
        return self.log_folder / "impetus.log"

    def read_config(self) -> tuple[object, list[Phrase]]:
        """The unchecked contents of config.toml; None if it is missing or cannot be read."""
        if not os.path.lexists(self.config):
            return None, []
        from impetus_lock.settings.toml import parse_toml
        from impetus_lock.store.files import read_settings_file

        try:
            text = read_settings_file(self.config).text
        except ImpetusError as error:
            return None, [error.phrase]
        try:
            return parse_toml(text), []
        except ImpetusError as error:
            return None, [_BAD_TOML.format(path=self.config, reason=error.phrase)]

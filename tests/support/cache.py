"""Where the tests keep what is slow to download or convert."""

import os
from pathlib import Path


def cache_folder() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "impetus-lock-tests"
    cache.mkdir(parents=True, exist_ok=True)
    return cache

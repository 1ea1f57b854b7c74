"""``python -m impetus_lock``, the same as the ``impetus`` command."""

import sys

from impetus_lock.cli import main

if __name__ == "__main__":
    sys.exit(main())

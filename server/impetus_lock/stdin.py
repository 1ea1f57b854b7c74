"""Keeping the messages that a process reads apart from its standard input."""

import os


def take_stdin() -> int:
    """A descriptor for what was stdin, which from now on is empty.

    On Windows, whatever looks at a pipe waits while another thread is reading it. numpy looks at
    stdin as it loads, and so does a new Python process: each would hang until the next key.
    """
    taken, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return taken

"""A real Chromium, driven by Playwright."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

from tests.support.programs import require_program


@contextmanager
def chromium() -> Iterator[Browser]:
    path = require_program("chromium")
    with sync_playwright() as playwright:
        # An emulated GPU is far slower than none.
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()

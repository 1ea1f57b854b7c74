"""A real model behind llama.cpp's server.

with llama_server("360M", template=Path("tools.jinja")) as url:
    settings = ProviderSettings("openai", url, "smollm")
"""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

import httpx2

from tests.support.model_server import refusing_url
from tests.support.programs import require_program
from tests.support.smollm import Size, smollm

_SECONDS_TO_LOAD = 180


@contextmanager
def llama_server(size: Size = "135M", *options: str, template: Path | None = None) -> Iterator[str]:
    """Its address, ending in ``/v1``. ``options`` are added to the command line."""
    command = [
        require_program("llama-server"),
        "-m",
        smollm(size),
        "--host",
        "127.0.0.1",
        "--jinja",
    ]
    # One thread: llama.cpp's threads spin while they wait, which is ruinous on a shared machine.
    command += ["--ctx-size", "4096", "--parallel", "1", "--threads", "1", *options]
    if template:
        command += ["--chat-template-file", template]
    with refusing_url() as url:
        command += ["--port", str(httpx2.URL(url).port)]
    with TemporaryFile() as log:
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            if not _becomes_ready(server, url):
                log.seek(0)
                raise AssertionError(f"llama-server did not start:\n{log.read()[-2000:].decode()}")
            yield url
        finally:
            server.kill()
            server.wait()


def _becomes_ready(server: subprocess.Popen[bytes], url: str) -> bool:
    deadline = time.monotonic() + _SECONDS_TO_LOAD
    with httpx2.Client(trust_env=False) as client:
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(httpx2.TransportError):
                if client.get(f"{url}/health").is_success:
                    return True
            time.sleep(0.2)
    return False

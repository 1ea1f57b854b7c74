"""Ending a helper process."""

import asyncio
import shutil
import sys
from subprocess import PIPE

import pytest

from impetus_lock.child_processes import kill


async def status_after_kill(*command):
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE)
    await process.stdout.readline()
    kill(process)
    status = await process.wait()
    kill(process)
    return status


def test_a_running_process_is_ended():
    waits = "import time; print(flush=True); time.sleep(600)"
    assert asyncio.run(status_after_kill(sys.executable, "-c", waits)) != 0


@pytest.mark.skipif(not shutil.which("true"), reason="needs a program that ends at once")
def test_one_that_is_just_ending_leaves_no_warning(caplog):
    async def many():
        for _ in range(20):
            await asyncio.gather(*(status_after_kill("true") for _ in range(20)))

    asyncio.run(many())
    assert caplog.messages == []

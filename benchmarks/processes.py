"""The time and memory of a new process, with its workers. Memory is read from Linux's /proc."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path


def resident_bytes(process: int) -> int:
    with suppress(OSError):
        own = int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        children = " ".join(path.read_text() for path in Path(f"/proc/{process}/task").glob("*/children"))
        return own + sum(resident_bytes(int(child)) for child in children.split())
    return 0


def measured(
    arguments: Sequence[object], folder: str | None = None, **variables: object
) -> tuple[float, int]:
    """Seconds and peak bytes of Python with these arguments and environment variables."""
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    command, peak, start = [sys.executable, *map(str, arguments)], 0, time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment, cwd=folder) as child:
        while child.poll() is None:
            peak = max(peak, resident_bytes(child.pid))
            time.sleep(0.02)
    assert child.returncode == 0
    return time.perf_counter() - start, peak

"""The memory of a process and all that it has started. Forks share most of their pages, so it is the
sum of their proportional set sizes."""

import contextlib
import re
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

SAMPLING = 0.05  # seconds


def read_unless_ended(path: Path) -> str:
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return path.read_text()
    return ""


def family_of(pid: int) -> list[Path]:
    process = Path("/proc", str(pid))
    children: list[str] = []
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        listings = process.glob("task/*/children")
        children = [child for listing in listings for child in read_unless_ended(listing).split()]
    return [process, *(member for child in children for member in family_of(int(child)))]


def megabytes(family: list[Path]) -> float:
    sums = "".join(read_unless_ended(process / "smaps_rollup") for process in family)
    return sum(map(int, re.findall(r"^Pss: +(\d+)", sums, re.MULTILINE))) / 1024


def with_peak(command: Sequence[str]) -> tuple[subprocess.CompletedProcess[str], float]:
    """Runs a command that prints little, and also returns the most megabytes that it was seen to use."""
    peak = 0.0
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(family_of(process.pid)))
            time.sleep(SAMPLING)
        output, errors = process.communicate()
    if process.returncode != 0:
        raise RuntimeError(f"{' '.join(command)} failed:\n{errors}")
    return subprocess.CompletedProcess(command, 0, output, errors), peak

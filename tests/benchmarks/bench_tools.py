"""The processor time that a VM spends on the JDK's tools, and on its counters when no tool looks."""

import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import HOTSPOT, RUN, Figure, compile_java

IDLE_SECONDS = 3


def processor_ms(pid: int) -> float:
    return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e6


def cost_of(pid: int, operation: str, first: str = "", second: str = "") -> float:
    before = processor_ms(pid)
    with socket.socket(socket.AF_UNIX) as tool:
        tool.connect(f"/tmp/.java_pid{pid}")
        tool.sendall("\0".join(["1", operation, first, second, "", ""]).encode())
        if not tool.makefile("rb").read().startswith(b"0\n"):
            raise RuntimeError(f"{operation} was refused")
    return processor_ms(pid) - before


def costs(vm: Sequence[str]) -> dict[str, float]:
    command = [*vm, "-Xms1g", "-Xmx1g", "-cp", compile_java("tools"), "Crowded"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run, \
            tempfile.TemporaryDirectory() as folder:
        if not run.stdout or not run.stdout.readline():
            raise RuntimeError("the program did not start")
        time.sleep(1)
        before = processor_ms(run.pid)
        time.sleep(IDLE_SECONDS)
        return {
            "A second of waiting, with the counters kept fresh": (processor_ms(run.pid) - before) / IDLE_SECONDS,
            "`jstack -l`, 3,000 threads": cost_of(run.pid, "threaddump", "-l"),
            "`jmap -histo`, 6 million objects": cost_of(run.pid, "inspectheap", "-all"),
            "`jmap -dump`, 6 million objects": cost_of(run.pid, "dumpheap", f"{folder}/heap.hprof", "-all"),
        }


def measure() -> Iterator[Figure]:
    ours, peer = costs(RUN), costs([*HOTSPOT, "-XX:+StartAttachListener"])
    for work, figure in ours.items():
        yield Figure(work, figure, "`java`", peer[work], "ms", "at most 2")

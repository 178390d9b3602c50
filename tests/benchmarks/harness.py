"""What the benchmarks share: figures, timing, and the commands of jvmscope and its peers."""

import dataclasses
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

WANTS_DETAILS = "--details" in sys.argv
HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
JDK = Path(os.environ.get("JAVA_HOME") or Path(shutil.which("javac") or "").resolve().parents[1])
JAVA = str(JDK / "bin" / "java")
JAVAC = str(JDK / "bin" / "javac")
JVMSCOPE = str(BUILD / "app" / "jvmscope")
RUN = [JVMSCOPE, "run", "--jdk", str(JDK)]

# Without fewer shadow pages, calls in HotSpot's interpreter are slower, which would flatter us.
HOTSPOT_INTERPRETER = [JAVA, "-Xint", "-XX:StackShadowPages=10", "-XX:+UseSerialGC"]
HOTSPOT_C1 = [JAVA, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
HOTSPOT = [JAVA, "-XX:+UseSerialGC"]


# What large/Large.java can make large: its name, the usual size, and how a size is written.
LARGE = [("array", 64, "a {:,} MB array"), ("frames", 11_000, "{:,} frames"), ("classes", 10_000, "{:,} classes"),
         ("threads", 200, "{:,} threads"), ("objects", 1_000_000, "{:,} objects")]
LARGE_MOMENT = "Large.work@2#1"


@dataclasses.dataclass
class Figure:
    """One row of the table. The peer may also be a fixed budget, such as one frame."""

    work: str
    ours: float
    peer_name: str
    peer: float
    unit: str
    target: str = ""  # for the ratio: "at most 1", "at least 20"
    is_detail: bool = False

    def misses(self) -> bool:
        bound = re.match(r"at (most|least) ([\d.]+)", self.target)
        if not bound:
            return False
        ratio = round(self.ours / self.peer, 2)
        return ratio > float(bound[2]) if bound[1] == "most" else ratio < float(bound[2])

    def row(self) -> str:
        return (f"| {self.work} | {self.ours:,.1f} {self.unit} | {self.peer_name} | {self.peer:,.1f} {self.unit} "
                f"| {self.ours / self.peer:,.2f} | {self.target}{': **missed**' * self.misses()} |")


def worst(work: str, figures: Mapping[str, Figure]) -> Iterator[Figure]:
    """All the figures as details, and then the one with the highest ratio as the row for them all."""
    for figure in figures.values():
        yield dataclasses.replace(figure, is_detail=True)
    name = max(figures, key=lambda name: figures[name].ours / figures[name].peer)
    yield dataclasses.replace(figures[name], work=f"{work} ({name})")


def geometric_mean(work: str, figures: Sequence[Figure], target: str) -> Figure:
    return Figure(work, statistics.geometric_mean(f.ours for f in figures), figures[0].peer_name,
                  statistics.geometric_mean(f.peer for f in figures), figures[0].unit, target)


def output_of(command: Sequence[str], folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if result.returncode != 0:
        raise RuntimeError(f"{' '.join(command)} failed:\n{result.stderr}")
    return result


def compile_java(folder: str, libraries: str = "") -> str:
    """Compiles a folder beside this file, and returns the class path."""
    classes = BUILD / "benchmark-classes" / folder
    output_of([JAVAC, "-g", "-cp", libraries, "-d", str(classes), *map(str, (HERE / folder).glob("*.java"))])
    return str(classes)


def race(commands: Sequence[Sequence[str]], rounds: int, folder: Path | None = None) -> list[float]:
    """Each command's median milliseconds. They take turns, and must all print the same."""
    times: list[list[float]] = [[] for _ in commands]
    outputs = set()
    for _ in range(rounds):
        for command, samples in zip(commands, times):
            start = time.perf_counter()
            outputs.add(output_of(command, folder).stdout)
            samples.append(1000 * (time.perf_counter() - start))
    if len(outputs) > 1:
        raise RuntimeError(f"{' '.join(commands[0])} and its peers disagree: {outputs}")
    return [statistics.median(samples) for samples in times]


def workloads() -> list[str]:
    return sorted(source.stem for source in (HERE / "workloads").glob("*.java"))


def large_program(kind: str, size: int) -> list[str]:
    room = ["-Xss32m"] if kind == "frames" else []
    return [*room, "-Xmx2g", str(HERE / "large" / "Large.java"), kind, str(size)]

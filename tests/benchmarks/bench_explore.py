"""Exploring schedules, beside starting `java` for each run, and the memory that it takes."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from harness import BUILD, HERE, JAVA, JAVAC, JDK, JVMSCOPE, Figure, geometric_mean, output_of

CLASSES = str(BUILD / "benchmark-classes" / "schedules")
CORES = len(os.sched_getaffinity(0))
RUNS, JAVA_RUNS = 1_000, 10 * CORES
# Those of the tests that exit with status 0 even when they go wrong.
PROGRAMS = ["LostUpdate", "Overdraft", "LazySingleton", "SharedDateFormat", "SharedList", "PutIfAbsent"]


def explore(program: str, runs: int) -> tuple[float, float]:
    """Runs a second, with starting and reducing; and the largest process, in MB."""
    command = [JVMSCOPE, "explore", "--jdk", str(JDK), "--runs", str(runs), "-cp", CLASSES, program]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"{' '.join(command)} failed")
    return runs / (time.perf_counter() - start), usage.ru_maxrss / 1024


def java_rate(command: Sequence[str]) -> float:
    """Runs a second, on every core."""
    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(output_of, [command] * JAVA_RUNS))
    return JAVA_RUNS / (time.perf_counter() - start)


def measure() -> Iterator[Figure]:
    output_of([JAVAC, "-g", "-d", CLASSES, *map(str, (HERE.parent / "app" / "schedules").glob("*.java"))])
    figures = [Figure(f"`explore`, {program}", explore(program, RUNS)[0], "`java` for each run",
                      java_rate([JAVA, "-cp", CLASSES, program]), "runs/s", is_detail=True) for program in PROGRAMS]
    yield from figures
    yield geometric_mean(f"`explore`, {len(PROGRAMS)} programs with a classic mistake", figures, "at least 10")
    yield Figure(f"`explore`, largest process in {10 * RUNS:,} runs", explore("Overdraft", 10 * RUNS)[1],
                 f"in {RUNS // 10} runs", explore("Overdraft", RUNS // 10)[1], "MB", "at most 1.2")

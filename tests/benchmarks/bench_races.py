"""Looking for data races, against the interpreter alone."""

import time
from collections.abc import Iterator

from harness import JDK, JVMSCOPE, RUN, Figure, compile_java, geometric_mean, output_of, workloads, worst

TRACE = [JVMSCOPE, "trace", "--jdk", str(JDK), "--events", "thread.race"]


def milliseconds(command: list[str]) -> float:
    """The least wall time of three."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        output_of(command)
        times.append(1000 * (time.perf_counter() - start))
    return min(times)


def measure() -> Iterator[Figure]:
    classes = f"{compile_java('workloads')}:{compile_java('threaded')}"
    figures = {}
    for name in [*workloads(), "Pipeline"]:
        program = ["-Xint", "-cp", classes, "AfterThread", name, "5"]
        figures[name] = Figure(f"Looking for races in {name}", milliseconds([*TRACE, *program]), "our interpreter",
                               milliseconds([*RUN, *program]), "ms", "at most 5")
    yield geometric_mean("Looking for races, mean of the workloads", list(figures.values()), "at most 5")
    yield from worst("Looking for races, at worst", figures)

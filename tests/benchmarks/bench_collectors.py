"""The time of programs that allocate much, under each of HotSpot's named collectors, beside the default."""

import re
import statistics
from collections.abc import Iterator

from harness import RUN, Figure, compile_java, output_of, race, worst

COLLECTORS = ["parallel", "cms", "regions", "zgc"]


def longest_zgc_pause(classes: str, megabytes: int) -> float:
    """The median of five runs, on the host's clock."""
    command = [*RUN, "--gc", "zgc", f"-Xmx{3 * megabytes}m", "-Xlog:gc*", "-cp", classes,
               "Lasting", str(megabytes)]
    logs = [output_of(command).stdout for _ in range(5)]
    return statistics.median(max(map(float, re.findall(r"Pause .* ([\d.]+)ms$", log, re.MULTILINE)))
                             for log in logs)


def measure() -> Iterator[Figure]:
    collection, workloads = compile_java("collection"), compile_java("workloads")
    programs = {
        "few survivors": ["-cp", collection, "Passing"],
        "many survivors": ["-cp", collection, "Churn"],
        "tight heap": ["-Xms48m", "-Xmx48m", "-cp", collection, "Churn"],
        "Trees": ["-cp", workloads, "Trees", "100"],
        "Maps": ["-cp", workloads, "Maps", "100"],
    }
    figures: dict[str, dict[str, Figure]] = {name: {} for name in COLLECTORS}
    for work, program in programs.items():
        peer, *times = race([[*RUN, "--gc", name, *program] for name in ["generational", *COLLECTORS]], rounds=3)
        for name, ours in zip(COLLECTORS, times):
            figures[name][work] = Figure(f"`{name}`: {work}", ours, "`generational`", peer, "ms", "at most 2")
    for name in COLLECTORS:
        yield from worst(f"Allocating under `{name}`, the worst program", figures[name])
    yield Figure("`zgc`'s longest pause, 320 MB live", longest_zgc_pause(collection, 320), "with 32 MB",
                 longest_zgc_pause(collection, 32), "ms", "at most 1.5")

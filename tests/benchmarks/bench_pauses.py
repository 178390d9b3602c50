"""The default collector's total pause time beside Serial's, at the same sizes."""

import re
import statistics
from collections.abc import Iterator, Sequence

from harness import JAVA, RUN, Figure, compile_java, output_of

TRIALS = [
    ("few survivors", "Passing", "-Xms64m -Xmx64m -Xmn16m"),
    ("many survivors", "Churn", "-Xms128m -Xmx128m -Xmn32m"),
    ("many survivors, tight heap", "Churn", "-Xms48m -Xmx48m -Xmn8m"),
]


def total_pause(command: Sequence[str]) -> float:
    log = output_of(command).stdout
    return sum(map(float, re.findall(r"Pause .* ([\d.]+)ms$", log, re.MULTILINE)))


def measure() -> Iterator[Figure]:
    options = ["-XX:+UseSerialGC", "-Xlog:gc", "-cp", compile_java("collection")]
    for work, program, sizes in TRIALS:
        rounds = [[total_pause([*vm, *sizes.split(), *options, program]) for vm in (RUN, [JAVA])]
                  for _ in range(5)]
        ours, peer = map(statistics.median, zip(*rounds))
        yield Figure(f"Collection pauses, {work}", ours, "Serial", peer, "ms", "at most 1")

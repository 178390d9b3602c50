"""The memory that many threads take."""

from collections.abc import Iterator

from harness import HERE, RUN, Figure, output_of


def measure() -> Iterator[Figure]:
    crowd = HERE.parent / "engine" / "thread" / "programs" / "Crowd.java"
    kilobytes, passed = map(int, output_of([*RUN, str(crowd), "10000"]).stdout.split())
    yield Figure(f"Peak memory of {passed:,} threads", kilobytes / 1024, "the budget", 1024, "MB", "at most 1")

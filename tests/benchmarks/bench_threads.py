"""The memory that many threads take, and the time of locks that nobody else wants."""

from collections.abc import Iterator

from harness import HERE, JAVA, RUN, Figure, compile_java, output_of, race


def measure() -> Iterator[Figure]:
    crowd = HERE.parent / "engine" / "thread" / "programs" / "Crowd.java"
    kilobytes, passed = map(int, output_of([*RUN, str(crowd), "10000"]).stdout.split())
    yield Figure(f"Peak memory of {passed:,} threads", kilobytes / 1024, "the budget", 1024, "MB", "at most 1")
    for sort, title in ("monitor", "An uncontended `synchronized`"), ("atomic", "A compare-and-set"):
        program = ["-cp", compile_java("locks"), "Locking", sort]
        ours, peer = race([[*RUN, *program], [JAVA, *program]], rounds=3)
        yield Figure(f"{title}, 50 million times", ours, "`java`", peer, "ms", "at most 1.5")

"""Endless allocation in the window, under default settings, from Run to the OutOfMemoryError."""

from collections.abc import Iterator

from desk import new_home, private_display, probe, samples_in
from harness import HERE, Figure, worst
from memory import with_peak


def measure() -> Iterator[Figure]:
    times, peaks = {}, {}
    with private_display():
        for kind in ("arrays", "objects", "nodes", "entries"):
            with new_home() as user:
                result, peak = with_peak([*user, *probe("run", [HERE / "large" / "Endless.java", kind])])
            if "OutOfMemoryError" not in result.stderr:
                raise RuntimeError(f"endless {kind} stopped for something else:\n{result.stderr}")
            (millis,) = samples_in(result.stdout)["run"]
            times[kind] = Figure(f"Endless {kind}, to the error", millis, "the budget", 10_000, "ms", "at most 1")
            peaks[kind] = Figure(f"Endless {kind}, all processes' memory", peak, "the budget", 2048, "MB", "at most 1")
    yield from worst("Endless allocation in the window, to its error", times)
    yield from worst("Endless allocation, all processes' peak memory", peaks)

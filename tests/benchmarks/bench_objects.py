"""A step on the Objects page of the real window, from the key to the frame, by the objects on show."""

from collections.abc import Iterator
from statistics import median

from desk import new_home, private_display, probe, samples_of
from harness import LARGE_MOMENT, Figure, large_program, worst

SHAPES = {"objects": "a balanced tree", "list": "a list", "slope": "a degenerate tree",
          "strings": "a list of long strings", "grid": "a grid of doubles", "tangle": "a tangled graph"}


def steps(size: int, kinds: list[str]) -> Iterator[Figure]:
    work = f"A step on the Objects page with {size:,} objects"
    figures = {}
    for kind in kinds:
        with new_home() as user:
            samples = samples_of([*user, *probe("objects", large_program(kind, size), LARGE_MOMENT)])
        frame = median(samples.pop("empty")) + 16
        peer, allowed = ("an empty frame + 16 ms", frame) if size <= 500 else ("the budget", 50)
        for view, times in samples.items():
            case = view.replace("objects", SHAPES[kind])
            figures[case] = Figure(f"{work}, {case}", median(times), peer, allowed, "ms", "at most 1")
    yield from worst(f"{work}, the slowest", figures)


def measure() -> Iterator[Figure]:
    with private_display():
        yield from steps(500, ["objects", "list", "slope"])
        yield from steps(5_000, list(SHAPES))
        yield from steps(1_000_000, ["objects"])

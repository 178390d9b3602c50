"""A step in the real window, from the key to the frame: every page, both ways, at every size."""

from collections.abc import Iterator, Sequence
from statistics import median

from desk import Samples, new_home, private_display, probe, samples_of
from harness import HERE, LARGE, LARGE_MOMENT, WANTS_DETAILS, Figure, large_program, worst

STUDENTS = ["avl-tree", "huffman", "linked-list", "producer-consumer"]


def steps(program: Sequence[object], moment: str = "") -> Samples:
    with new_home() as user:
        return samples_of([*user, *probe("steps", program, moment)])


def students() -> Iterator[Figure]:
    figures = {}
    for name in STUDENTS:
        samples = steps([HERE.parent / "cases" / "students" / name / "Main.java"])
        allowed = median(samples.pop("empty")) + 16
        for view, times in samples.items():
            figures[f"{name}, {view}"] = Figure(f"A step in {name}, {view}", median(times),
                                                "an empty frame + 16 ms", allowed, "ms", "at most 1")
    yield from worst("A step in students' programs, the slowest page", figures)


def large(kind: str, size: int, wording: str) -> Iterator[Figure]:
    samples = steps(large_program(kind, size), LARGE_MOMENT)
    del samples["empty"]
    work = f"A step with {wording.format(size)}"
    yield from worst(f"{work}, the slowest page", {
        view: Figure(f"{work}, {view}", median(times), "the budget", 50, "ms", "at most 1")
        for view, times in samples.items()})
    view = max(samples, key=lambda view: max(samples[view]))
    yield Figure(f"{work}, the slowest single step ({view})", max(samples[view]), "the budget", 50, "ms",
                 is_detail=True)


def measure() -> Iterator[Figure]:
    with private_display():
        yield from students()
        for kind, size, wording in LARGE:
            if WANTS_DETAILS:
                yield from large(kind, size, wording)
            yield from large(kind, 10 * size, wording)

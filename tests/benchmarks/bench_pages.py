"""A step in the real window, from the key to the frame: every page, both ways, at every size."""

from collections.abc import Iterator, Sequence
from statistics import median

from desk import Samples, new_home, private_display, probe, samples_of
from harness import HERE, LARGE, LARGE_MOMENT, WANTS_DETAILS, Figure, large_program, worst

STUDENTS = ["avl-tree", "huffman", "linked-list", "producer-consumer"]
LESSONS = ["203-frames", "403-parent-delegation", "506-eden", "521-zgc", "612-happens-before", "704-constant-folding"]


def steps(program: Sequence[object], moment: str = "", script: str = "steps") -> Samples:
    with new_home() as user:
        return samples_of([*user, *probe(script, program, moment)])


def students() -> Iterator[Figure]:
    figures = {}
    for name in STUDENTS:
        samples = steps([HERE.parent / "cases" / "students" / name / "Main.java"])
        allowed = median(samples.pop("empty")) + 16
        for view, times in samples.items():
            figures[f"{name}, {view}"] = Figure(f"A step in {name}, {view}", median(times),
                                                "an empty frame + 16 ms", allowed, "ms", "at most 1")
    yield from worst("A step in students' programs, the slowest page", figures)


def lessons() -> Iterator[Figure]:
    answers, frames = {}, []
    for name in LESSONS:
        samples = steps([HERE.parents[1] / "examples" / name / "lesson.jvmlesson"], script="stops")
        answers[name] = Figure(f"A step back in {name}, to the scene", median(samples["answer"]), "the budget", 5, "ms",
                               "at most 1")
        frames += samples["back"]
    yield Figure("A step back on a lesson, to the scene, the median lesson", median(f.ours for f in answers.values()),
                 "the budget", 5, "ms", "at most 1")
    yield from worst("A step back on a lesson, to the scene, the slowest lesson", answers)
    yield Figure("A step back on a lesson, to the frame", median(frames), "one frame", 16.7, "ms", "at most 1")


def slowest(work: str, samples: Samples, singles: dict[str, Figure]) -> Iterator[Figure]:
    """The slowest page by its median. The slowest single step is added to `singles`."""
    samples.pop("empty", None)
    yield from worst(f"A step with {work}, the slowest page", {
        view: Figure(f"A step with {work}, {view}", median(times), "the budget", 50, "ms", "at most 1")
        for view, times in samples.items()})
    view = max(samples, key=lambda view: max(samples[view]))
    singles[f"{work}, {view}"] = Figure(f"The slowest single step with {work} ({view})", max(samples[view]),
                                        "the budget", 50, "ms", "at most 1")


def measure() -> Iterator[Figure]:
    singles: dict[str, Figure] = {}
    scales = [1, 10] if WANTS_DETAILS else [10]
    with private_display():
        yield from students()
        yield from lessons()
        for kind, size, wording in LARGE:
            for scale in scales:
                samples = steps(large_program(kind, scale * size), LARGE_MOMENT)
                yield from slowest(wording.format(scale * size), samples, singles)
        for scale in scales:
            program = ["--seed", 1, f"-Xmx{16 * scale}m", HERE / "large" / "Warehouse.java", scale]
            samples = steps(program, "Warehouse.audit@2#1", "tabs")
            yield from slowest(f"{10_000 * scale:,} tasks in a pool", samples, singles)
    yield from worst("The slowest single step", singles)

"""Our interpreter, counting every step, against HotSpot's."""

from collections.abc import Iterator

from harness import HOTSPOT_INTERPRETER, RUN, Figure, compile_java, geometric_mean, race, workloads


def measure() -> Iterator[Figure]:
    classes = compile_java("workloads")
    figures = []
    for name in workloads():
        program = ["-cp", classes, name, "10"]
        ours, peer = race([[*RUN, "-Xint", *program], [*HOTSPOT_INTERPRETER, *program]], rounds=3)
        figures.append(Figure(f"Interpreter: {name}", ours, "HotSpot's interpreter", peer, "ms", is_detail=True))
        yield figures[-1]
    yield geometric_mean(f"Interpreter, geometric mean of {len(figures)} programs", figures, "at most 1")

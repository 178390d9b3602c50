"""Programs that the engine is never tuned to. One that has been profiled moves to workloads/."""

from collections.abc import Iterator

from bench_jit import RECORDED
from harness import (HERE, HOTSPOT, HOTSPOT_C1, HOTSPOT_INTERPRETER, RUN, Figure, compile_java,
                     geometric_mean, race, worst)


def measure() -> Iterator[Figure]:
    classes = compile_java("untuned")
    interpreted, against_c1, against_hotspot = [], [], {}
    for name in sorted(source.stem for source in (HERE / "untuned").glob("*.java")):
        program = ["-cp", classes, name]
        ours, peer = race([[*vm, *program, "10"] for vm in ([*RUN, "-Xint"], HOTSPOT_INTERPRETER)], rounds=3)
        interpreted.append(Figure(name, ours, "HotSpot's interpreter", peer, "ms"))
        ours, c1, hotspot = race([[*vm, *program, "100"] for vm in (RECORDED, HOTSPOT_C1, HOTSPOT)], rounds=3)
        against_c1.append(Figure(name, ours, "HotSpot's C1", c1, "ms"))
        against_hotspot[name] = Figure(f"Untuned, recording: {name}", ours, "HotSpot", hotspot, "ms")
    mean = f"geometric mean of {len(interpreted)} programs"
    yield geometric_mean(f"Untuned, interpreter, {mean}", interpreted, "at most 1")
    yield geometric_mean(f"Untuned, recording, {mean}", against_c1, "at most 1.25")
    yield geometric_mean(f"Untuned, recording, {mean}", list(against_hotspot.values()), "1 is the goal")
    yield from worst("Untuned, recording, the worst program", against_hotspot)

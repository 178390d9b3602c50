"""The JIT compiler while the run is being recorded, against HotSpot's compilers."""

import os
import shlex
from collections.abc import Iterator

from harness import (HERE, HOTSPOT, HOTSPOT_C1, JDK, JVMSCOPE, RUN, Figure, compile_java,
                     geometric_mean, race, workloads, worst)

RECORDED = [JVMSCOPE, "state", "--jdk", str(JDK), "--at", "end", "-o", os.devnull]
SCRIPTS = ["clojure-script", "groovy-script", "h2-sql-script", "rhino-script"]


def measure() -> Iterator[Figure]:
    classes = compile_java("workloads")
    against_c1, against_hotspot = {}, {}
    for name in workloads():
        program = ["-cp", classes, name, "100"]
        ours, c1, hotspot = race([[*vm, *program] for vm in (RECORDED, HOTSPOT_C1, HOTSPOT)], rounds=3)
        against_c1[name] = Figure(f"JIT, recording: {name}", ours, "HotSpot's C1", c1, "ms", "at most 2.5")
        against_hotspot[name] = Figure(f"JIT, recording: {name}", ours, "HotSpot", hotspot, "ms", "at most 1.5")
    yield from worst("JIT, recording, the worst program", against_c1)
    yield geometric_mean("JIT, recording, geometric mean", list(against_c1.values()), "at most 1.25")
    yield from worst("JIT, recording, the worst program", against_hotspot)
    yield geometric_mean("JIT, recording, geometric mean", list(against_hotspot.values()), "at most 1")

    scripts = {}
    for name in SCRIPTS:
        case = HERE.parent / "cases" / "third-party" / name
        program = shlex.split((case / "args").read_text())
        mixed, interpreted = race([[*RUN, mode, *program] for mode in ("-Xmixed", "-Xint")], rounds=5, folder=case)
        scripts[name] = Figure(f"JIT: {name}", mixed, "jvmscope `-Xint`", interpreted, "ms", "at most 1")
    yield from worst("JIT, the worst third-party program", scripts)

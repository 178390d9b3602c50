"""Native calls and memory outside the heap while the run is being recorded, against HotSpot."""

from collections.abc import Iterator

from bench_jit import RECORDED
from harness import HERE, HOTSPOT, JDK, Figure, compile_java, output_of, race

WORK = {"NativeCalls": "20 million small native calls", "DirectBuffer": "a loop over a direct buffer"}


def measure() -> Iterator[Figure]:
    classes = compile_java("native")
    output_of(["cc", "-O2", "-shared", "-fPIC", f"-I{JDK}/include", f"-I{JDK}/include/linux",
               str(HERE / "native" / "mix.c"), "-o", f"{classes}/libmix.so"])
    for name, work in WORK.items():
        program = [f"-Djava.library.path={classes}", "-cp", classes, name]
        ours, hotspot = race([[*vm, *program] for vm in (RECORDED, HOTSPOT)], rounds=5)
        yield Figure(f"Recording {work}", ours, "HotSpot", hotspot, "ms", "at most 3")

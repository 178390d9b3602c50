"""Recording a program that keeps rewriting a large heap, which is the worst case for checkpoints."""

from collections.abc import Iterator

from bench_jit import RECORDED
from harness import JAVA, RUN, Figure, compile_java, race
from memory import with_peak


def measure() -> Iterator[Figure]:
    program = ["-cp", compile_java("large"), "Rewriting", "450"]
    ours, peer = race([[*vm, *program] for vm in (RECORDED, [JAVA])], rounds=3)
    yield Figure("Recording a 450 MB heap that is rewritten 40 times", ours, "`java`", peer, "ms", "at most 3")
    # It goes on for long enough to leave several checkpoints.
    (_, recorded), (_, plain) = with_peak([*RECORDED, *program, "400"]), with_peak([*RUN, *program])
    yield Figure("History's peak memory, a 450 MB heap that is rewritten 400 times", recorded - plain, "budget", 512,
                 "MB", "at most 1")

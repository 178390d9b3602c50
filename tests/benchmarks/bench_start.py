"""Hello World, from the command to its exit."""

from collections.abc import Iterator

from harness import JAVA, RUN, Figure, compile_java, race


def measure() -> Iterator[Figure]:
    program = ["-cp", compile_java("peers"), "Hello"]
    ours, peer = race([[*RUN, *program], [JAVA, *program]], rounds=31)
    yield Figure("Hello World", ours, "`java`", peer, "ms", "at most 0.5")

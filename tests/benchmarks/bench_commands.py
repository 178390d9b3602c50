"""Each command at ten times the usual sizes, beside ten times its own time at the usual size."""

import os
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import JAVAC, JDK, JVMSCOPE, LARGE, LARGE_MOMENT, RUN, Figure, large_program, output_of, race, worst

PAGES = {"array": "heap", "frames": "threads", "classes": "methods", "threads": "threads", "objects": "heap"}
METHODS, ENTRIES = 1_500, 10_000


def growth(work: str, usual: Sequence[str], tenfold: Sequence[str]) -> Figure:
    (small,), (large,) = race([usual], rounds=3), race([tenfold], rounds=3)
    return Figure(work, large, "10 × the usual size", 10 * small, "ms", "1 is linear")


def commands(kind: str, folder: Path) -> dict[str, list[str]]:
    jdk = ["--jdk", str(JDK)]
    return {
        "run": RUN,
        "trace": [JVMSCOPE, "trace", *jdk, "-o", os.devnull],
        "state": [JVMSCOPE, "state", *jdk, "-o", os.devnull, "--at", f"end,{LARGE_MOMENT}"],
        "export": [JVMSCOPE, "export", *jdk, "-o", str(folder / "page.png"), "--at", LARGE_MOMENT,
                   "--page", PAGES[kind]],
    }


def class_with(methods: int, folder: Path) -> Path:
    source = folder / f"Methods{methods}.java"
    body = "".join(f"static int method{i}(int x) {{ return x * {i} + 100000; }}\n" for i in range(methods))
    source.write_text(f"class {source.stem} {{\n{body}}}\n")
    output_of([JAVAC, "-g", str(source)])
    return source.with_suffix(".class")


def jar_with(entries: int, folder: Path) -> Path:
    path = folder / f"{entries}.jar"
    with zipfile.ZipFile(path, "w") as jar:
        for i in range(entries):
            jar.writestr(f"package{i % 100}/Class{i}.class", "")
    return path


def measure() -> Iterator[Figure]:
    figures: dict[str, dict[str, Figure]] = defaultdict(dict)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind, size, wording in LARGE:
            load = wording.format(10 * size)
            for command, words in commands(kind, folder).items():
                figures[command][load] = growth(f"`{command}`, {load}", [*words, *large_program(kind, size)],
                                                [*words, *large_program(kind, 10 * size)])
        for make, size, what in ((class_with, METHODS, "methods"), (jar_with, ENTRIES, "entries")):
            load = f"{10 * size:,} {what}"
            usual, tenfold = ([JVMSCOPE, "class", str(make(count, folder))] for count in (size, 10 * size))
            figures["class"][load] = growth(f"`class`, {load}", usual, tenfold)
    for command, loads in figures.items():
        yield from worst(f"`{command}`, its steepest growth", loads)

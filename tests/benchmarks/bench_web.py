"""Every bundled lesson as a web page: the time to export it, its size, and a step in Chromium."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import HERE, JDK, JVMSCOPE, Figure, output_of, race, worst

WEB_TESTS = HERE.parent / "web"


def measure() -> Iterator[Figure]:
    times, sizes, steps = {}, {}, {}
    with tempfile.TemporaryDirectory() as folder:
        pages = {}
        for lesson in sorted((HERE.parents[1] / "examples").glob("*/*.jvmlesson")):
            name = lesson.parent.name
            page = pages[name] = Path(folder, f"{name}.html")
            (time,) = race([[JVMSCOPE, "export", "--jdk", str(JDK), "-o", str(page), str(lesson)]], rounds=1)
            times[name] = Figure(f"Export {name}", time, "five seconds", 5000, "ms", "at most 1")
            sizes[name] = Figure(f"Size of {name}", page.stat().st_size / 1000, "2 MB", 2000, "kB", "at most 1")
        command = [str(WEB_TESTS / "with-tools"), "node", str(WEB_TESTS / "time-steps.mjs")]
        for name, time in zip(pages, output_of([*command, *map(str, pages.values())]).stdout.split()):
            steps[name] = Figure(f"A step of {name}", float(time), "one frame", 1000 / 60, "ms", "at most 1")
    yield from worst("Exporting a lesson as a web page", times)
    yield from worst("The size of that page", sizes)
    yield from worst("A step in Chromium", steps)

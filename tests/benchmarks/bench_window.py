"""The real window: launching it, running an edit, pausing, and what it uses at rest."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from desk import PROGRAMS, new_home, private_display, probe, samples_of, since_launch
from harness import HERE, JAVAC, Figure, race, worst
from memory import family_of, megabytes

EXAMPLES = HERE.parents[1] / "examples"
LESSONS = ["203-frames", "403-parent-delegation", "506-eden", "602-deadlock", "703-hot-loop"]
ALLOWANCE = "an empty GTK window + 1 s"


def lesson(name: str) -> Path:
    return EXAMPLES / name / "lesson.jvmlesson"


def launches() -> Iterator[Figure]:
    empty, first, again = [], [], []
    for name in LESSONS:
        with new_home() as user:
            empty.append(since_launch([*user, str(PROGRAMS / "empty-window")])["picture"])
            first.append(since_launch([*user, *probe("launch", [lesson(name)])])["picture"])
            again.append(since_launch([*user, *probe("launch", [lesson(name)])])["picture"])
    with new_home() as user:
        gallery = since_launch([*user, *probe("gallery", [])])
    allowed = median(empty) + 1000
    yield Figure("Launch to a lesson's first picture, nothing cached", median(first), ALLOWANCE, allowed, "ms",
                 "at most 1")
    yield Figure("Launch to a lesson's first picture, again", median(again), ALLOWANCE, allowed, "ms", "at most 1")
    yield Figure("First start to the gallery's first picture", gallery["picture"], ALLOWANCE, allowed, "ms",
                 "at most 1")
    yield Figure("First start to all the gallery's pictures", gallery["all"], ALLOWANCE, allowed, "ms", is_detail=True)


def edits() -> Iterator[Figure]:
    source = HERE.parent / "cases" / "students" / "bank-accounts" / "Main.java"
    with new_home() as user, tempfile.TemporaryDirectory() as classes:
        ours = samples_of([*user, *probe("edits", [source])])["edit"]
        (javac,) = race([[JAVAC, "-g", "-d", classes, str(source)]], rounds=3)
    yield Figure("An edit to the new run's first picture", median(ours), "one cold `javac`", javac, "ms", "at most 0.5")
    yield Figure("The first edit to its picture", ours[0], "one cold `javac`", javac, "ms", is_detail=True)


def pauses() -> Iterator[Figure]:
    figures = {}
    for source in (HERE / "workloads" / "Maps.java", HERE / "workloads" / "Trees.java", HERE / "large" / "Sorter.java"):
        name = source.stem
        with new_home() as user:
            times = samples_of([*user, *probe("pauses", [source, 100_000])])["pause"]
        figures[name] = Figure(f"Pause at full speed, {name}", median(times), "the budget", 50, "ms", "at most 1")
        yield Figure(f"The slowest pause, {name}", max(times), "the budget", 50, "ms", is_detail=True)
    yield from worst("Pause at full speed, key to frame", figures)


def processor_millis(family: list[Path]) -> float:
    threads = [thread for process in family for thread in process.glob("task/*/schedstat")]
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


def rests() -> Iterator[Figure]:
    memory, processor = {}, {}
    for name in LESSONS[1::2] + LESSONS[-1:]:
        with new_home() as user, subprocess.Popen([*user, *probe("lesson", [lesson(name)])],
                                                  stdout=subprocess.PIPE) as window:
            assert window.stdout
            window.stdout.readline()
            time.sleep(1.5)
            family = family_of(window.pid)
            before = processor_millis(family)
            time.sleep(2)
            used = (processor_millis(family) - before) / 2
            processor[name] = Figure(f"Paused on {name}", used, "one core", 1000, "ms a second", "at most 0")
            memory[name] = Figure(f"Paused on {name}", megabytes(family), "the budget", 250, "MB", "at most 1")
            window.kill()
    yield from worst("A paused window, processor time", processor)
    yield from worst("A paused window, all processes' memory", memory)


def measure() -> Iterator[Figure]:
    with private_display():
        for part in (launches, edits, pauses, rests):
            yield from part()

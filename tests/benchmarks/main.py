"""Runs the benchmarks, or those named, and prints one Markdown table. --details adds the rows that
others sum up.

A benchmark is either bench_NAME.py in this folder, whose measure() yields Figures, or a program
bench-NAME built under build/tests, which prints a Figure's fields on each line, between tabs.
"""

import importlib
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from harness import BUILD, HERE, WANTS_DETAILS, Figure, output_of


def figures_of_module(name: str) -> Iterable[Figure]:
    return importlib.import_module(name).measure()


def figures_of_program(program: Path) -> Iterable[Figure]:
    for line in output_of([str(program)]).stdout.splitlines():
        if "\t" in line:
            work, ours, peer_name, peer, unit, target = line.split("\t")
            yield Figure(work, float(ours), peer_name, float(peer), unit, target, is_detail=not target)


def find_benchmarks() -> dict[str, Callable[[], Iterable[Figure]]]:
    found: dict[str, Callable[[], Iterable[Figure]]] = {}
    for module in HERE.glob("bench_*.py"):
        found[module.stem.removeprefix("bench_")] = partial(figures_of_module, module.stem)
    for program in (BUILD / "tests").rglob("bench-*"):
        if program.is_file() and os.access(program, os.X_OK):
            found[program.name.removeprefix("bench-")] = partial(figures_of_program, program)
    return found


def main(arguments: list[str]) -> int:
    names = [word for word in arguments if word != "--details"]
    benchmarks = find_benchmarks()
    if not benchmarks.keys() >= set(names):
        print("The benchmarks are:", *sorted(benchmarks), file=sys.stderr)
        return 2
    print("| Work | jvmscope | Peer | Its figure | Ratio | Target |\n|---|--:|---|--:|--:|---|")
    status = 0
    for name in names or sorted(benchmarks):
        try:
            for figure in benchmarks[name]():
                if WANTS_DETAILS or not figure.is_detail:
                    print(figure.row(), flush=True)
        except RuntimeError as failure:
            print(f"{name}: {failure}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

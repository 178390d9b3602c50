"""Choosing and running one exercise in a folder of 2,000 sources, beside that file alone."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import RUN, Figure, race, worst

SOURCES, CHOSEN = 2_000, 1_234
METHODS = "".join(f"    /** Step {i}. */\n    static int step{i}(int x) {{\n        return x * {i} + 1;\n    }}\n"
                  for i in range(30))

# How exercise number n is saved: its file, its package, its class, and how --main names it.
LAYOUTS = {
    "packages": ("src/week{week}/Ex{n}.java", "week{week}", "Ex{n}", "week{week}.Ex{n}"),
    "one folder": ("Ex{n}.java", "", "Ex{n}", "Ex{n}"),
    "namesakes": ("week{week}/ex{n}/Main.java", "", "Main", "ex{n}:Main"),
}


def save(folder: Path, layout: str, n: int) -> tuple[Path, str]:
    file, package, name, main = (part.format(n=n, week=n // 20) for part in LAYOUTS[layout])
    path = folder / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{f'package {package};' if package else ''}\npublic class {name} {{\n{METHODS}"
                    f"    public static void main(String[] args) {{ System.out.println(step7({n})); }}\n}}\n")
    return path, main


def measure() -> Iterator[Figure]:
    cold: dict[str, Figure] = {}
    warm: dict[str, Figure] = {}
    for layout in LAYOUTS:
        with tempfile.TemporaryDirectory() as name:
            top = Path(name)
            for n in range(SOURCES):
                save(top / "course", layout, n)
            alone, main = save(top / "alone", layout, CHOSEN)
            commands = [[*RUN, "--main", main, str(top / "course")], [*RUN, str(alone)]]
            empty_cache = ["sh", "-c", 'XDG_CACHE_HOME=$(mktemp -d -p "$0") exec "$@"', name]
            kept_cache = ["env", f"XDG_CACHE_HOME={top / 'cache'}"]
            for figures, prefix, rounds, state in ((cold, empty_cache, 5, "first"), (warm, kept_cache, 31, "later")):
                ours, peer = race([[*prefix, *command] for command in commands], rounds)
                figures[layout] = Figure(f"One of 2,000 exercises, {state} run, {layout}", ours, "its file alone",
                                         peer, "ms", "at most 2")
    yield from worst("One of 2,000 exercises, first run", cold)
    yield from worst("One of 2,000 exercises, later runs", warm)

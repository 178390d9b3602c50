"""A private display, and window-probe's scripts run on it."""

import contextlib
import os
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import BUILD, JDK, output_of

PROGRAMS = BUILD / "tests" / "benchmarks"
Samples = dict[str, list[float]]


@contextlib.contextmanager
def private_display() -> Iterator[None]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        os.environ.pop("WAYLAND_DISPLAY", None)
        os.environ.update(DISPLAY=f":{server.stdout.readline().strip()}", JAVA_HOME=str(JDK), LANGUAGE="en",
                          GSETTINGS_BACKEND="memory", GSK_RENDERER="cairo", GTK_A11Y="none",
                          DBUS_SESSION_BUS_ADDRESS="disabled:")
        try:
            yield
        finally:
            server.terminate()


@contextlib.contextmanager
def new_home() -> Iterator[list[str]]:
    """The start of a command that runs as a new user's would: nothing compiled, nothing to recover."""
    with tempfile.TemporaryDirectory() as home:
        # Fonts stay as the desktop has cached them.
        cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
        Path(home, "fontconfig").symlink_to(cache / "fontconfig")
        yield ["env", *(f"XDG_{kind}_HOME={home}" for kind in ("CACHE", "STATE", "DATA", "CONFIG"))]


def probe(script: str, arguments: Sequence[object], moment: str = "") -> list[str]:
    return [str(PROGRAMS / "window-probe"), script, moment, *map(str, arguments)]


def samples_in(output: str) -> Samples:
    samples = defaultdict(list)
    for line in output.splitlines():
        name, value = line.split("\t")
        samples[name].append(float(value))
    return samples


def samples_of(command: Sequence[str]) -> Samples:
    return samples_in(output_of(command).stdout)


def since_launch(command: Sequence[str]) -> dict[str, float]:
    """For a command that prints readings of the clock."""
    start = 1000 * time.monotonic()
    return {name: clock - start for name, (clock,) in samples_of(command).items()}

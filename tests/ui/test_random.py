#!/usr/bin/python3 -B
"""Seeded random clicks and keys on the real window, where a warning is a failure. Each round opens
a copy of one lesson, or of its source alone. The window must keep answering, report no engine fault,
and quit.

A seed fixes the actions but not where they land in time, so a failure also prints the last ones."""

import argparse
import contextlib
import gettext
import itertools
import os
import random
import shutil
import subprocess
import tempfile
import time
import traceback
from collections import deque
from pathlib import Path

from driver import BUILD, ROOT, SENTENCE, Accessible, Window, enter_private_desktop, xdotool

SIZE = (1280, 720)
MOVES = "F7 F7 F7 F8 F8 shift+F8 F6 F6 F5 F9".split()
MOVES += [f"ctrl+{key}" for key in MOVES[2:]] + "Next Next Next Next Prior alt+Home alt+End".split()
COMMANDS = [f"ctrl+{key}" for key in "r shift+r t b m l k z shift+c shift+g plus minus 0 comma".split()]
COMMANDS += ["F10", "F11", "F11", "ctrl+comma"]
PLAIN_KEYS = "Tab Tab shift+Tab Up Down Down Left Right Return Return Escape Escape".split()
TYPING = "space BackSpace a 7 less ampersand quotedbl".split()
PAGES = [f"alt+{number}" for number in range(1, 7)]
# File choosers lead out of the round's own folder.
CLOSED_UNUSED = ["Open a Program or Lesson", "Open a Folder of Sources", "Inspect a Class File"]
CLOSED_UNUSED += ["Save Source As", "Save Lesson As", "Export as SVG, PNG or PDF"]
CLOSED_UNUSED += ["Export as PDF Slides", "Export as a Web Page", "Choose a JDK"]
# The title bar's close button would end the round. After a drag that resizes or moves a window, GTK
# warns of "broken accounting of active state", in an empty application too. So the border is left
# alone, and nothing is dragged in a dialog, all of which may be a handle. Nor is a popup clicked
# twice: the second click can land on the border that it covered.
TITLE_BAR, BORDER = 52, 10
ENGINE_FAULTS = ("The engine", "The replay", "引擎被", "引擎意外", "引擎已", "重放")


def visible(*criteria: object) -> list[str]:
    try:
        return xdotool("search", "--all", "--onlyvisible", *criteria).split()
    except subprocess.CalledProcessError:
        return []


def title_of(dialog: str) -> str:
    try:
        return xdotool("getwindowname", dialog).strip()
    except subprocess.CalledProcessError:
        return ""


def size_of(window: str) -> tuple[int, int]:
    try:
        values = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", window).split())
    except subprocess.CalledProcessError:
        return SIZE
    return int(values["WIDTH"]), int(values["HEIGHT"])


def in_either_language(*texts: str) -> list[str]:
    chinese = gettext.translation("jvmscope", BUILD / "po", ["zh_CN"])
    return [*texts, *map(chinese.gettext, texts)]


class Monkey:
    def __init__(self, window: Window, seed: int, pause: float, log: Path) -> None:
        self.log = log
        self.window, self.random, self.pause = window, random.Random(seed), pause
        self.done: deque[str] = deque(maxlen=40)
        self.sentence: Accessible = None
        self.sentence_of = ""

    @property
    def main(self) -> str:
        """Choosing another language replaces it."""
        return self.window.until(lambda: visible("--name", " jvmscope$"), "the main window")[-1]

    def send(self, *words: object) -> None:
        self.done.append(" ".join(map(str, words)))
        with contextlib.suppress(subprocess.CalledProcessError):  # The dialog has just closed.
            xdotool(*words)

    def dialogs(self) -> list[str]:
        titled = visible("--pid", self.window.process.pid, "--name", ".")
        mains = visible("--name", " jvmscope$")
        return [each for each in titled if each not in mains]

    def close(self, dialog: str) -> None:
        self.send("windowfocus", dialog, "key", "Escape")
        time.sleep(0.3)

    def gesture(self, target: str, is_main: bool) -> list[object]:
        pick, (width, height) = self.random.choice, size_of(target)

        def move(left: float = 0, top: float = 0, bottom: float = 1) -> list[object]:
            x = BORDER + self.random.uniform(left, 1) * (width - 2 * BORDER)
            y = TITLE_BAR + self.random.uniform(top, bottom) * (height - TITLE_BAR - BORDER)
            return ["mousemove", "--window", target, int(x), int(y)]

        gestures: list[tuple[int, list[object]]] = [
            (28, ["key", "--delay", 30, *[pick(MOVES)] * pick([1, 1, 1, 2, 6])]),
            (10, ["key", pick(PAGES)]),
            (5, ["key", pick(COMMANDS)]),
            (10, ["key", pick(PLAIN_KEYS)]),
            (1, ["key", pick(TYPING)]),
            (22, [*move(0.35, 0, 0.85), "click", 1]),
            (10, [*move(), "click", "--repeat", pick([1, 1, 1 + is_main]), pick([1, 1, 1, 3])]),
            (5, [*move(), "click", "--repeat", 4, "--delay", 10, pick([4, 5])]),
            (4 * is_main, [*move(0, 0.9), "mousedown", 1, *move(0, 0.9), "sleep", 0.1, "mouseup", 1]),
            (2 * is_main, [*move(0.35), "mousedown", 1, *move(), "sleep", 0.1, "mouseup", 1]),
        ]
        return self.random.choices([each for _, each in gestures], [n for n, _ in gestures])[0]

    def choice_of_a_preference(self) -> list[object]:
        """Blind clicks would seldom find a row, open its list and choose from it."""
        tabs = ["Tab"] * self.random.randrange(3)
        arrows = [self.random.choice(["Up", "Down"])] * self.random.randint(1, 2)
        return ["key", "--delay", 200, *tabs, "Return", *arrows, "Return"]

    def act(self) -> None:
        dialogs = self.dialogs()
        target = (dialogs or [self.main])[-1]
        gesture, gives_up = self.gesture(target, not dialogs), self.random.random() < 0.12
        title = title_of(dialogs[-1]) if dialogs else ""
        if dialogs and (gives_up or title in in_either_language(*CLOSED_UNUSED)):
            self.close(target)
        elif title in in_either_language("Preferences") and self.random.random() < 0.4:
            self.send("windowfocus", target, *self.choice_of_a_preference())
        else:
            self.send("windowfocus", target, *gesture)
        time.sleep(self.pause)
        assert not self.complaints(), "the window complained"

    def complaints(self) -> list[str]:
        return [line for line in self.log.read_text(errors="replace").splitlines() if line]

    def check(self) -> None:
        def sentence() -> list[str]:
            if self.sentence_of != self.main:
                self.sentence = next((each for each in map(self.window.search, names) if each is not None), None)
                self.sentence_of = "" if self.sentence is None else self.main
            if self.sentence is None:
                return []
            self.sentence.clearCache()
            return [self.sentence.name]

        names = in_either_language(SENTENCE)
        (words,) = self.window.until(sentence, "the window to answer")
        assert not any(fault in words for fault in ENGINE_FAULTS), words

    def quit(self) -> None:
        deadline = time.monotonic() + 120
        while self.window.process.poll() is None and time.monotonic() < deadline:
            for dialog in reversed(self.dialogs()):
                self.send("windowfocus", dialog, "key", "alt+d", "Escape", "ctrl+w")
            for main in visible("--name", " jvmscope$"):
                self.send("windowfocus", main, "key", "Escape", "ctrl+q", "sleep", 0.5)
            self.send("key", "alt+d", "sleep", 0.5)
        assert self.window.process.poll() == 0, f"quitting gave {self.window.process.poll()}"
        assert not self.complaints(), "the window complained"


def play_round(seed: int, home: Path, actions: int, pause: float) -> None:
    lesson = random.Random(seed).choice(sorted((ROOT / "examples").glob("*/lesson.jvmlesson")))
    folder = shutil.copytree(lesson.parent, home / "lesson")
    program = min(folder.glob("*.java")) if seed % 4 == 0 else folder / lesson.name
    print(f"# seed {seed}: {lesson.parent.name}/{program.name}", flush=True)
    language = "zh_CN" if seed % 3 == 0 else "en"
    variables = {"HOME": str(home), "LANGUAGE": language, "G_DEBUG": ""}
    log = home / "errors"
    with contextlib.chdir(home), log.open("w") as errors, Window([program], home, errors, **variables) as window:
        monkey = Monkey(window, seed, pause, log)
        try:
            window.wait()
            for count in range(actions, 0, -1):
                monkey.act()
                if count % 5 == 1:
                    monkey.check()
            monkey.quit()
        except Exception as failure:
            window.screenshot(BUILD / f"random-{seed}.png")
            with contextlib.suppress(subprocess.TimeoutExpired):
                window.process.wait(10)  # A sanitizer takes its time over a report.
            failure.add_note("\n".join([*monkey.done, *monkey.complaints()]))
            raise


def main() -> None:
    is_full = os.environ.get("JVMSCOPE_TEST_FULL") == "1"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the first round")
    parser.add_argument("--rounds", type=int, default=12 if is_full else 3)
    parser.add_argument("--minutes", type=float, help="go on for this long instead")
    parser.add_argument("--actions", type=int, default=200 if is_full else 30, help="in a round")
    parser.add_argument("--pause", type=float, default=0.02, help="seconds after each action")
    options = parser.parse_args()
    # For a sanitizer build: GTK's own leaks are not ours.
    os.environ.setdefault("ASAN_OPTIONS", "handle_abort=1:detect_leaks=0")
    os.environ.setdefault("UBSAN_OPTIONS", "halt_on_error=1:print_stacktrace=1")
    enter_private_desktop("{}x{}".format(*SIZE))
    end = time.monotonic() + 60 * (options.minutes or 0)
    for number in itertools.count(1):
        seed = options.seed + number - 1
        with tempfile.TemporaryDirectory() as home:
            try:
                play_round(seed, Path(home), options.actions, options.pause)
                print(f"ok {number} seed {seed}", flush=True)
            except Exception:
                traceback.print_exc()
                print(f"not ok {number} seed {seed}", flush=True)
        if time.monotonic() >= end if options.minutes else number == options.rounds:
            break
    print(f"1..{number}")


main()

#!/usr/bin/python3 -B
"""Seeded random clicks and keys on the real window, where a warning is a failure. Each round opens
a copy of one lesson, or of its source alone. The window must keep answering, report no engine fault,
and quit.

Blind clicks seldom reach what takes several right actions in a row, such as a watch or a tab of a
page, so the thorough form mixes in such sequences, and ends by counting what it has seen.

A seed fixes the actions but not where they land in time, so a failure also prints the last ones."""

import argparse
import contextlib
import gettext
import itertools
import os
import random
import re
import shutil
import subprocess
import tempfile
import time
import traceback
from collections import Counter, deque
from pathlib import Path

from driver import BUILD, ROOT, SENTENCE, Accessible, Window, descendants, enter_private_desktop, role_of, xdotool

SIZE = (1280, 720)
MOVES = "F7 F7 F7 F8 F8 shift+F8 F6 F6 F5 F9".split()
MOVES += [f"ctrl+{key}" for key in MOVES[2:]] + "Next Next Next Next Prior alt+Home alt+End".split()
COMMANDS = [f"ctrl+{key}" for key in "r shift+r t b m l k z shift+c shift+g plus minus 0 comma".split()]
COMMANDS += ["F10", "F11", "F11", "ctrl+comma"]
PLAIN_KEYS = "Tab Tab shift+Tab Up Down Down Left Right Return Return Escape Escape".split()
TYPING = "space BackSpace a 7 less ampersand quotedbl".split()
PAGES = [f"alt+{number}" for number in range(7)]
# File choosers lead out of the round's own folder.
CLOSED_UNUSED = ["Open a Program or Lesson", "Open a Folder of Sources", "Inspect a Class File"]
CLOSED_UNUSED += ["Save Source As", "Save Lesson As", "Export as SVG, PNG or PDF"]
CLOSED_UNUSED += ["Export as PDF Slides", "Export as a Web Page", "Choose a JDK", "Export as CSV"]
CLOSED_UNUSED += ["Export as Worksheet", "Save the Answers As", "Choose the Working Directory", "Choose the Input File"]
# The title bar's close button would end the round. After a drag that resizes or moves a window, GTK
# warns of "broken accounting of active state", in an empty application too. So the border is left
# alone, and nothing is dragged in a dialog, all of which may be a handle. Nor is a popup clicked
# twice: the second click can land on the border that it covered.
TITLE_BAR, BORDER = 52, 10
ENGINE_FAULTS = ("The engine", "The replay", "引擎被", "引擎意外", "引擎已", "重放")
EXPRESSIONS = ["{0}", "{0}", "{0}", "{0}.{1}", "{0}[{1}]", "{0} > 1", "{0} + \"<\" + {1}", "{0}.toString()"]
EXPRESSIONS += ["{0}++", "({0}"]
# One lesson's options draw this from the VM, and exploring has no console to show it in.
NOTE = "jvmscope: Java 8's flags print Java 8's log"
WINDOW_BUTTONS = ["Close", "Minimize", "Maximize", "关闭", "最小化", "最大化"]
# Words that only one part of the window shows.
LANDMARKS = ["Call tree", "A click goes to any call.", "Happens-before", "Main memory", "Mark word"]
LANDMARKS += ["Concurrency library", "Safepoint", "jcmd", "Since Java 9", "Dirty cards", "Free lists"]
LANDMARKS += ["Rank candidates", "1. Pause", "Workers", "may waste", "Good colour", "Longest pause", "Explore More"]
LANDMARKS += ["Compare Collectors", "Your answer", "Watched expression", "CSV…"]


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
    def __init__(self, window: Window, seed: int, pause: float, log: Path, names: list[str]) -> None:
        self.log, self.names = log, names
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

    def showing(self, *roles: str) -> list[Accessible]:
        def find() -> list[list[Accessible]]:
            return [[node for node in descendants(self.window.application) if not roles or role_of(node) in roles]]

        return self.window.until(find, "the window to answer")[0]

    def click_on_page(self, top: int, bottom: int) -> None:
        """Negative numbers count from the page's foot."""
        from gi.repository import GLib

        with contextlib.suppress(GLib.Error, ValueError):  # It has just gone, or there is none.
            boxes = [self.window.box_of(node) for node in self.showing("image")]
            page = max(boxes, key=lambda box: box.width * box.height)
            x = page.x + BORDER + self.random.randrange(page.width * 3 // 4)
            y = page.y + (page.height if top < 0 else 0) + self.random.randrange(top, bottom)
            self.send("mousemove", "--window", self.main, x, y, "click", 1, "sleep", 0.2)

    def press_a_button(self, *names: str) -> None:
        """One with one of these names, or else any."""
        from gi.repository import GLib

        with contextlib.suppress(GLib.Error, IndexError, NotImplementedError):
            wanted = in_either_language(*names)
            buttons = self.showing("button", "toggle button", "page tab", *["menu item"] * bool(names))
            named = [node for node in buttons if node.name in wanted or node.description in wanted]
            others = [node for node in buttons if node.getRoleName() != "menu item" and node.name not in WINDOW_BUTTONS]
            button = self.random.choice(named or others)
            self.done.append(f"press {button.name or button.description}")
            button.queryAction().doAction(0)

    def type_an_expression(self) -> None:
        text = self.random.choice(EXPRESSIONS).format(*self.random.choices(self.names, k=2))
        self.send("sleep", 0.3, "type", text)
        self.send("key", "Return", "sleep", 0.3)

    def click_on_source(self) -> None:
        self.send("mousemove", "--window", self.main, 300, self.random.randrange(70, 260), "click", 1)

    def open_a_tab(self) -> None:
        page, top, bottom = self.random.choice([(5, 12, 32), (5, 12, 32), (4, -250, -12), (4, 50, 80), (0, 45, 65)])
        self.send("key", f"alt+{page}", "sleep", 0.3)
        self.click_on_page(top, bottom)

    def follow_a_link(self) -> None:
        self.click_on_page(12, 300)
        arrows = self.random.choices(["Down", "Right", "Right"], k=self.random.randint(1, 12))
        self.send("key", "--delay", 30, *arrows, "Return")

    def use_a_tool(self) -> None:
        self.send("key", "ctrl+j", "sleep", 0.3)
        for _ in range(3):
            self.click_on_page(-36, -18)

    def search_the_objects(self) -> None:
        self.send("key", "alt+0", "sleep", 0.3)
        self.click_on_page(200, 300)
        self.send("key", "ctrl+f")
        self.type_an_expression()
        self.send("key", "Return", "Escape")

    def watch(self) -> None:
        self.send("key", "ctrl+i")
        self.type_an_expression()
        self.press_a_button("Every value", "Show in the Picture")

    def break_on_a_condition(self) -> None:
        self.click_on_source()
        self.send("key", "ctrl+shift+b")
        self.type_an_expression()
        self.send("key", self.random.choice(["F9", "ctrl+F9", "F4", "ctrl+F4"]))

    def trace_a_line(self) -> None:
        self.click_on_source()
        self.send("key", "Menu", "sleep", 0.4)
        self.press_a_button("Every Time This Line Ran")

    def answer_a_question(self) -> None:
        self.send("key", "Next", "sleep", 0.5, "key", self.random.choice("017a"), "Return")

    def explore(self) -> None:
        self.send("key", "ctrl+shift+x", "sleep", 1.5)
        self.send("mousemove", "--window", self.main, 100, self.random.randrange(340, 420), "click", 1, "sleep", 0.5)
        self.press_a_button("Go to this switch", "Keep the outcomes found so far")

    def compare(self) -> None:
        self.send("key", "ctrl+shift+g", "sleep", 1)
        self.press_a_button("ZGC", "Parallel", "CMS with ParNew", "Regions (G1)")
        self.press_a_button("Costs", "Next Collection")

    def act_with_a_purpose(self) -> set[str]:
        """Returns the landmarks that are then on screen."""
        from gi.repository import GLib

        if self.dialogs():
            return set()
        purposes = {self.open_a_tab: 8, self.follow_a_link: 8, self.press_a_button: 4, self.answer_a_question: 4}
        purposes |= {self.use_a_tool: 2, self.watch: 3, self.break_on_a_condition: 1, self.trace_a_line: 1}
        purposes |= {self.search_the_objects: 1, self.explore: 1, self.compare: 1}
        self.send("windowfocus", self.main)
        self.random.choices(list(purposes), list(purposes.values()))[0]()
        words = ""
        with contextlib.suppress(GLib.Error):
            words = "\n".join(f"{node.name} {node.description}" for node in self.showing())
        return {mark for mark in LANDMARKS if any(text in words for text in in_either_language(mark))}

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
        return [line for line in self.log.read_text(errors="replace").splitlines() if line and NOTE not in line]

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


def variables_of(folder: Path) -> list[str]:
    text = "".join(source.read_text() for source in sorted(folder.rglob("*.java")))
    return re.findall(r"\b([a-z]\w*) [-+]?= ", text) or ["args"]


def play_round(seed: int, home: Path, options: argparse.Namespace, seen: Counter[str]) -> None:
    lesson = random.Random(seed).choice(sorted((ROOT / "examples").glob(f"{options.lessons}/lesson.jvmlesson")))
    folder = shutil.copytree(lesson.parent, home / "lesson")
    program = min(folder.glob("*.java")) if seed % 4 == 0 else folder / lesson.name
    print(f"# seed {seed}: {lesson.parent.name}/{program.name}", flush=True)
    language = "zh_CN" if seed % 3 == 0 else "en"
    variables = {"HOME": str(home), "LANGUAGE": language, "G_DEBUG": ""}
    log = home / "errors"
    with contextlib.chdir(home), log.open("w") as errors, Window([program], home, errors, **variables) as window:
        monkey = Monkey(window, seed, options.pause, log, variables_of(folder))
        try:
            window.wait()
            for count in range(options.actions, 0, -1):
                if options.purposeful and count % 3 == 0:
                    seen.update(monkey.act_with_a_purpose())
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
    parser.add_argument("--lessons", default="*", help="a pattern for their folders, such as '6*'")
    parser.add_argument("--purposeful", action="store_true", default=is_full, help="mix in sequences of actions")
    options = parser.parse_args()
    # For a sanitizer build: GTK's own leaks are not ours.
    os.environ.setdefault("ASAN_OPTIONS", "handle_abort=1:detect_leaks=0")
    os.environ.setdefault("UBSAN_OPTIONS", "halt_on_error=1:print_stacktrace=1")
    enter_private_desktop("{}x{}".format(*SIZE))
    end = time.monotonic() + 60 * (options.minutes or 0)
    seen = Counter(dict.fromkeys(LANDMARKS, 0))
    for number in itertools.count(1):
        seed = options.seed + number - 1
        with tempfile.TemporaryDirectory() as home:
            try:
                play_round(seed, Path(home), options, seen)
                print(f"ok {number} seed {seed}", flush=True)
            except Exception:
                traceback.print_exc()
                print(f"not ok {number} seed {seed}", flush=True)
        if time.monotonic() >= end if options.minutes else number == options.rounds:
            break
    if options.purposeful:
        print("# seen:", ", ".join(f"{mark} {times}" for mark, times in seen.items()))
    print(f"1..{number}")


main()

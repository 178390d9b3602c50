#!/usr/bin/python3 -B
"""The window without a mouse, and as a screen reader finds it: Tab goes round every screen and comes
back, each control on the way has a name, and each drawing has words. The thorough form takes in every
page and dialog, and checks that each move of the focus can be seen."""

import os
import re
import subprocess
import time
from pathlib import Path

from driver import (ROOT, SENTENCE, Accessible, Window, descendants, enter_private_desktop, has_state, role_of,
                    run_tests, window_manager, xdotool)

IS_FULL = os.environ.get("JVMSCOPE_TEST_FULL") == "1"
LESSON = ROOT / "examples" / "403-parent-delegation"
CONTROLS = {"button", "menu item", "check box", "combo box", "spin button", "entry", "text", "image"}
PAGES = ["Overview", "Loaders", "Method Area", "Heap", "Threads", "JIT"]


def assert_named(node: Accessible) -> None:
    """GTK falls back on a widget's type, and repeats a label that has a mnemonic."""
    name = node.name
    is_garbled = re.match(r"(Gtk|Adw)[A-Z]", name) or "_" in name or re.fullmatch(r"(.+) \1", name)
    assert name and not is_garbled, f"a {node.getRoleName()} in {node.parent.name!r} is called {name!r}"
    if node.getRoleName() == "image":
        assert len(re.findall(r"\w+", node.description)) >= 3, f"{name} says only {node.description!r}"


def assert_all_named(top: Accessible) -> None:
    for node in descendants(top):
        if role_of(node) in CONTROLS and has_state(node, "FOCUSABLE"):
            assert_named(node)


def screen() -> bytes:
    return subprocess.run(["import", "-window", "root", "gray:-"], check=True, capture_output=True).stdout


def is_still() -> bool:
    before = screen()
    time.sleep(0.3)
    return screen() == before


def go_round(window: Window, expected: list[str | None]) -> None:
    """Presses Tab for each name. None is an entry: GTK 4.8 does not announce those."""
    import pyatspi
    from gi.repository import GLib

    focused: list[Accessible] = []

    def listen(event: Accessible) -> None:
        if event.detail1:
            focused.append(event.source)

    def heard(name: str) -> bool:
        while GLib.MainContext.default().iteration(False):
            pass
        return bool(focused) and focused[-1].name == name

    heard("")
    pyatspi.Registry.registerEventListener(listen, "object:state-changed:focused")
    try:
        for name in expected:
            before = screen() if IS_FULL else None
            xdotool("key", "Tab")
            if name:
                window.until(lambda: heard(name), f"the focus on {name!r}")
                assert_named(focused[-1])
            if IS_FULL:
                window.until(lambda: screen() != before, f"the focus on {name!r} to show")
    except AssertionError as failure:
        failure.add_note(f"the focus was on: {[node.name for node in focused]}")
        raise
    finally:
        pyatspi.Registry.deregisterEventListener(listen, "object:state-changed:focused")


def visit_dialog(window: Window, key: str, title: str, stops: list[str | None], is_ours: bool = True) -> None:
    """The toolkit's own dialogs hold hidden controls, so there only those that Tab reaches count."""
    xdotool("key", key)
    window.focus(title)
    dialog = window.until(lambda: window.application[1], title)
    if is_ours:
        assert_all_named(dialog)
    window.until(is_still, f"{title} to be drawn, which gives its first control the focus")
    go_round(window, stops)
    xdotool("key", "Escape")
    window.until(lambda: window.application.childCount == 1, f"Escape to close {title}")
    window.focus()


def visit_other_screens(window: Window) -> None:
    for number, page in enumerate(PAGES, 1):
        window.keys(f"alt+{number}")
        window.until(lambda: any(image.name == page for image in window.widgets("image")), page)
        assert_all_named(window.application)
    captions = ["Caption in Chinese", "What to Predict", *[None] * 5, "Cancel", "Keep", "Caption in English"]
    visit_dialog(window, "ctrl+m", "Lesson Stop", captions)
    visit_dialog(window, "ctrl+question", "Keyboard Shortcuts", [], is_ours=False)
    folder = "A JDK in another folder"
    rows: list[str | None] = ["Style", "JDK", folder, f"Choose… {folder}", "Language"]
    visit_dialog(window, "ctrl+comma", "Preferences", rows, is_ours=False)
    visit_dialog(window, "ctrl+shift+g", "Compare Collectors", ["Step Into (F7)", "Pause (F5)"])
    window.keys("alt+2")
    window.click(*window.place_of("Load a Class…", 0.5, 0.5))
    window.find("Ask for It")
    assert_all_named(window.application)
    window.keys("Escape", "F10")
    window.until(lambda: window.widgets("menu item"), "the main menu")
    assert_all_named(window.application)
    window.keys("Escape", "ctrl+l")
    assert_all_named(window.application)
    go_round(window, ["How Hello World runs", "JDK, JRE and JVM"])
    window.keys("Return")
    window.until(lambda: window.search("JDK, JRE and JVM – jvmscope"), "the lesson to open")


def test_keyboard_and_names(home: Path) -> None:
    # Without a window manager, GTK at times forgets where Tab had got to after the first key.
    with window_manager(), Window([LESSON], home) as window:
        window.wait()
        window.expect(SENTENCE, "Cart")
        source = window.read("Source")
        assert_all_named(window.application)
        back = ["Run Back to a Breakpoint (Ctrl+F9)", "Step Back Out (Ctrl+Shift+F8)"]
        back += ["Step Back Over (Ctrl+F8)", "Step Back (Ctrl+F7)"]
        forward = ["Play (F5)", "Step Into (F7)", "Step Over (F8)", "Step Out (Shift+F8)", "Run (F9)"]
        foot = ["What One Step Is", "Steps a Second While Playing", "Timeline"]
        foot += ["Compile and Restart (Ctrl+R)", "Breakpoints", "More Ways to Move"]
        header = ["Open", "Folders and Recent Files", "Lessons", "Choose What to Run", "Objects", *PAGES]
        header += ["Run Options", "Present", "Main Menu"]
        panes = ["Source", "Tabs of the panes", "Bytecode", "Output", None]
        page = ["Previous Hop", "Next Hop", "Enter the JDK's Code", "Load a Class…", "Loaders"]
        # The first stop asks a question, so the focus starts on its first choice.
        lesson = ["No", "Lesson Menu"]
        go_round(window, [*lesson, *back, *forward, *foot, *header, *panes[:1]])

        # Once the user works in the source, Tab indents; Escape lets it pass again.
        window.keys("ctrl+Home", "Tab", "Escape")
        assert window.read("Source") == "    " + source
        go_round(window, ["Run Again", *panes[1:], *page, "Next Stop (Page Down)", "Yes"])

        options = [None, "Choose the Working Directory", None, "Choose the Input File", "Garbage collector", None]
        options += ["Presets", None, *["Stale reads"] * 2, *[None] * 3]
        options += [*["Trust this project"] * 2, None, None, "Cancel", "Run"]
        visit_dialog(window, "ctrl+t", "Run Options", options)


if IS_FULL:

    def test_other_screens(home: Path) -> None:
        with Window([LESSON], home) as window:
            window.expect(SENTENCE, "Cart")
            visit_other_screens(window)


enter_private_desktop()
run_tests(globals())

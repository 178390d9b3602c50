#!/usr/bin/python3 -B
"""The editor and the console of the real window. Name tests as arguments to run only those."""

from pathlib import Path

from driver import (SENTENCE, Window, choose_file, enter_private_desktop, has_state, main_class, run_tests, write,
                    xdotool)

MENU = """\
Scanner in = new Scanner(System.in);
for (int total = 0;; ) {
    System.out.print("\\033[H\\033[2J\\033[31mtotal\\033[0m " + total + "\\n".repeat(10));
    int n = in.nextInt();
    total += n;
}
"""


def go_to(window: Window, line: int) -> None:
    window.keys("ctrl+g")
    window.type(f"{line}\n")


def test_a_new_program_survives_a_crash_and_is_saved(home: Path) -> None:
    with Window([write(home, "Old.java", main_class("Old", ""))], home) as window:
        window.expect(SENTENCE, "Paused in Old.main")
        window.keys("ctrl+n")
        window.expect(SENTENCE, "Paused in Scratch.main")
        window.type("System.out.print(f(6)); int f(int n) { return 7 * n; }")
        copies = home / "state/jvmscope/unsaved"
        window.until(lambda: any("n; }" in copy.read_text() for copy in copies.glob("*-*[!w]")), "a copy")
    with Window([], home) as window:
        window.expect(SENTENCE, "Paused in Scratch.main")
        window.find("• Scratch.java – jvmscope")
        window.until(lambda: not has_state(window.find("Lessons"), "PRESSED"), "the lessons to be out of the way")
        window.keys("F9")
        window.expect("Output", "42")
        xdotool("key", "ctrl+s")
        choose_file(window, "Save Source As", home / "Answer.java")
        window.expect(SENTENCE, "Paused in Answer.main")
        window.quit()
    assert (home / "Answer.java").read_text().startswith("System.out.print(f(6));")


def test_a_menu_is_shown_rewound_and_resumed(home: Path) -> None:
    with Window([write(home, "Menu.java", MENU)], home) as window:
        window.expect(SENTENCE, "Paused in Menu.main")
        go_to(window, 5)
        window.keys("ctrl+b")
        for number in (3, 4):
            window.keys("F9")
            window.expect(SENTENCE, "waiting for input")
            window.type(f"{number}\n")
            window.expect(SENTENCE, "Breakpoint")
        assert window.read("Output") == "total 3" + "\n" * 10 + "4\n"
        assert window.find("Output").queryComponent().getExtents(1).height > 160
        window.keys("ctrl+F9")
        window.until(lambda: window.read("Output").startswith("total 0"), "the earlier screen")
        window.keys("F9")

        window.keys("ctrl+h")
        window.type("total = 0\t")
        xdotool("key", *["Tab"] * 5)
        window.type("total = 100")
        window.keys("alt+Return", "Escape", "ctrl+Home", "Return", "ctrl+r")
        window.expect("Source", "total = 100;")
        window.find("Repeat what you typed, and return to line 6?")
        window.keys("ctrl+alt+r")
        window.expect("Output", "total 103")
        window.expect("Overview", "line 6")


def test_a_breakpoint_in_another_file_stays_there(home: Path) -> None:
    write(home, "Unused.java", "class Unused {\n  int one;\n  int two() { return 2; }\n}\n")
    write(home, "Other.java", "class Other {\n  static void f() {\n    System.out.print(1);\n  }\n}\n")
    with Window([write(home, "Main.java", main_class("Main", "Other.f();"))], home) as window:
        window.expect(SENTENCE, "Paused in Main.main")
        for name in ("Unused", "Other"):
            xdotool("key", "ctrl+shift+n")
            window.focus("Go to File")
            window.type(f"{name}\n")
            window.expect("Source", f"class {name}")
            window.focus()
        window.keys("ctrl+f")
        window.type("PRINT")
        window.find("1 / 1")
        window.keys("Escape", "ctrl+b")
        assert "class Other" in window.read("Source")
        window.keys("F9")
        window.expect("Overview", "Other.f() line 3")
        xdotool("key", "ctrl+question")
        window.focus("Keyboard Shortcuts")
        window.find("Breakpoint on this line")
        window.keys("Escape")
        window.focus()
        window.quit()


enter_private_desktop("1280x720")
run_tests(globals())

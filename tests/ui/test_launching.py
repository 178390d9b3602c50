#!/usr/bin/python3 -B
"""Choosing what to run in the real window, and what it runs with."""

import os
import shutil
import subprocess
import time
from pathlib import Path
from unittest import SkipTest

from driver import BUILD, ROOT, SENTENCE, Window, children_of, choose_file, enter_private_desktop
from driver import go_to_line, main_class, run_tests, write, xdotool

IS_FULL = os.environ.get("JVMSCOPE_TEST_FULL") == "1"
JARS = Path("/usr/share/java")


def put(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def choose(window: Window, words: str) -> None:
    window.focus("Choose What to Run")
    window.type(words + "\n")
    window.until(lambda: not window.search("Entry Points"), "the chooser to close")
    window.focus()
    window.wait()


def only_in_full() -> None:
    if not IS_FULL:
        raise SkipTest("only with JVMSCOPE_TEST_FULL=1")


def test_namesakes_are_chosen_by_folder(home: Path) -> None:
    course = put(home / "course/settings.gradle", "include 'hw1', 'hw2'").parent
    body = 'try { System.out.write(new java.io.FileInputStream("name").readAllBytes()); } catch (Exception e) {}'
    for name in "hw1", "hw2":
        put(course / name / "src/main/java/Main.java", main_class("Main", body))
        put(course / name / "name", f"{name}\n")
    with Window([course], home) as window:
        window.find("hw1:Main")
        choose(window, "main hw2")
        window.keys("F9")
        window.expect("Output", "hw2")
        xdotool("key", "ctrl+p")
        choose(window, "hw1")
        window.keys("F9")
        window.expect("Output", "hw1")
        window.quit()


def test_a_test_runs_only_when_chosen(home: Path) -> None:
    mark = home / "constructed"
    source = write(home, "SumTest.java", f"""\
public class SumTest {{
    public SumTest() throws Exception {{ new java.io.File("{mark}").createNewFile(); }}
    @org.junit.Test public void adds() {{
        org.junit.Assert.assertEquals(5, 2 + 3);
        System.out.println("after");
    }}
    static int answer() {{ return 42; }}
}}
""")
    with Window(["-cp", JARS / "junit4.jar", source.parent], home) as window:
        window.find("SumTest#adds")
        assert not mark.exists()
        choose(window, "sumtest all")
        window.expect(SENTENCE, "Paused in SumTest.adds()")
        window.keys(*["F7"] * 3)
        window.expect("Overview", "SumTest.adds() line 5")
        window.keys("F9")
        window.expect("Output", "after\npassed   SumTest#adds\nTests: 1 passed")
        go_to_line(window, 7)
        window.keys("ctrl+Return")
        window.expect(SENTENCE, "Paused in SumTest.answer()")
        window.keys("F9")
        window.expect("Output", "42\n")
        window.quit()


def test_no_main_margin_and_comment(home: Path) -> None:
    text = """\
class Counter { int next() {
    return Runtime.getRuntime().maxMemory() < 3 << 20 ? 1 : 2; } }
// VM Args：-Xmx2m --trust
"""
    with Window([write(home, "Counter.java", text)], home) as window:
        window.find("No Main Method")
        x, y = window.place_of("Source", 0, 0)
        window.click(x + 8, y + 16)
        window.expect(SENTENCE, "Paused in Counter")
        window.press("Use These")
        window.until(lambda: not window.search("Use These"), "the offer to go")
        window.wait()
        window.keys("F9")
        window.expect("Output", "1\n")
        window.quit()


def is_alive(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_shell_input_and_children(home: Path) -> None:
    # An orphan, one in a group of its own, and one in a session of its own.
    script = "(sleep 60 & echo $!); timeout 60 sleep 60 & echo $!; setsid sleep 60 & echo $!; echo $$ .; wait"
    body = f"""System.out.println(2 * new java.util.Scanner(System.in).nextInt());
        try {{ new ProcessBuilder("sh", "-c", "{script}").inheritIO().start(); }} catch (Exception e) {{}}"""
    source = write(home, "Twice.java", main_class("Twice", body))

    def run(window: Window) -> list[int]:
        window.expect(SENTENCE, "Paused in")
        window.keys("F9")
        window.expect("Output", " .\n")
        answer, *started = map(int, window.read("Output").split()[:-1])
        assert answer == 42 and len(started) == 4 and all(map(is_alive, started))
        return started

    with put(home / "in.txt", "21\n").open() as file, Window([source], home, stdin=file) as window:
        first = run(window)
        window.keys("ctrl+r")
        window.until(lambda: not any(map(is_alive, first)), "the first run's children to end")
        second = run(window)
        window.quit()
    assert wait_for_end(second)

    with subprocess.Popen(["echo", "21"], stdout=subprocess.PIPE) as echo:
        with Window([source], home, stdin=echo.stdout) as window:
            orphan, *apart, shell = run(window)
    # A window that is killed can only take the program's process group along.
    assert wait_for_end([orphan, shell])
    for pid in filter(is_alive, apart):
        os.kill(pid, 15)


def wait_for_end(pids: list[int]) -> bool:
    deadline = time.monotonic() + 20
    while any(map(is_alive, pids)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not any(map(is_alive, pids))


def test_trust_is_asked_for_and_remembered(home: Path) -> None:
    only_in_full()
    source = write(home, "Shop.java", """\
public class Shop {
    @lombok.Getter static class Item { int price = 5; }
    public static void main(String[] args) { System.out.println(new Item().getPrice()); }
}
""")
    words = ["-cp", JARS / "lombok.jar", source.parent]
    with Window(words, home) as window:
        window.press("Don’t Trust")
        window.find("The Project Is Not Trusted")
        window.press("Trust It…")
        window.press("Trust and Compile")
        window.expect(SENTENCE, "Paused in Shop.main")
        window.focus()
        window.keys("F9")
        window.expect("Output", "5\n")
        window.quit()
    with Window(words, home) as window:
        window.expect(SENTENCE, "Paused in Shop.main")


def test_missing_libraries_and_swing(home: Path) -> None:
    only_in_full()
    dependency = "<groupId>org.example</groupId><artifactId>absent</artifactId><version>1</version>"
    put(home / "shop/pom.xml", f"<project><dependencies><dependency>{dependency}</dependency></dependencies></project>")
    put(home / "shop/src/main/java/Shop.java", main_class("Shop", "org.example.Absent.call();"))
    ask = write(home, "Ask.java", main_class("Ask", 'javax.swing.JOptionPane.showInputDialog("Name?");'))
    with Window([home / "shop"], home) as window:
        window.find("Libraries Are Missing")
        window.expect(SENTENCE, "org.example:absent")
        xdotool("key", "ctrl+o")
        choose_file(window, "Open a Program or Lesson", ask)
        window.expect(SENTENCE, "Paused in Ask.main")
        window.keys("F9")
        window.expect(SENTENCE, "Swing is not supported")


if __name__ == "__main__":
    enter_private_desktop()
    run_tests(globals())

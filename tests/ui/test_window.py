#!/usr/bin/python3 -B
"""The real window, used as a student or a lecturer would. Name tests as arguments to run only those."""

import os
import subprocess
from pathlib import Path

from driver import BUILD, ROOT, SENTENCE, Window, choose_file, choose_gbk, enter_private_desktop
from driver import go_to_line, kill_all, main_class, processes, run_tests, window_manager, write, xdotool

GREETER = """\
import java.io.*;

public class Greeter {
    public static void main(String[] args) throws IOException {
        int answer = 6;
        answer *= 7;
        System.out.println("name?");
        String name = new BufferedReader(new InputStreamReader(System.in)).readLine();
        System.out.println("hello " + name + " " + answer);
    }
}
"""


def test_step_type_edit_run_again_quit(home: Path) -> None:
    source = write(home, "Greeter.java", GREETER.replace("\n", "\r\n"))
    with Window([source], home) as window:
        window.expect(SENTENCE, "Paused in Greeter.main(String[])")
        window.keys(*["F7"] * 5)
        window.expect(SENTENCE, "6 × 7 = 42")
        window.expect("Overview", "PC register Greeter.main @ 7")
        window.expect("Bytecode", "68 imul")
        window.keys("ctrl+F7")
        window.expect(SENTENCE, "bipush pushed the constant 7")

        window.keys("F9")
        window.expect(SENTENCE, "waiting for input")
        window.expect("Output", "name?")
        window.type("Ada\n")
        window.expect(SENTENCE, "ended with exit status 0")
        window.expect("Output", "name?\nAda\nhello Ada 42\n")

        go_to_line(window, 6)
        window.type(" answer++;")
        window.keys("ctrl+r")
        window.expect(SENTENCE, "Paused in")
        window.keys("F9")
        window.expect(SENTENCE, "waiting for input")
        window.type("Bo\n")
        window.expect("Output", "hello Bo 43")
        assert b"answer++" not in source.read_bytes()
        window.keys("ctrl+s")
        window.until(lambda: b"answer *= 7; answer++;" in source.read_bytes(), "the saved file")
        assert source.read_bytes().count(b"\r\n") == GREETER.count("\n")
        window.quit()
    assert [path.name for path in source.parent.iterdir()] == ["Greeter.java"]


def test_breakpoints_and_rewinding(home: Path) -> None:
    body = "    for (int i = 0; i < 3; i++) {\n      // no code\n      System.out.println(i);\n    }"
    with Window([write(home, "Loop.java", main_class("Loop", body))], home) as window:
        window.expect(SENTENCE, "Paused in")
        go_to_line(window, 4)
        window.keys("ctrl+b")
        for turn in range(3):
            window.keys("F9")
            window.expect("Overview", f"1 i {turn}")
        window.expect("Output", "0\n1\n")
        window.keys("ctrl+F9")
        window.expect("Overview", "1 i 1")
        window.until(lambda: window.read("Output") == "0\n", "the output to be taken back")
        window.keys("ctrl+shift+r")
        window.expect("Overview", "1 i 1")
        go_to_line(window, 5)
        window.keys("ctrl+b", "F9")
        window.expect(SENTENCE, "ended")
        assert window.read("Output") == "0\n1\n2\n"

        x, y = window.place_of("Output", 0, 0)
        window.click(x + 18, y + 18)
        window.expect("Overview", "1 i 0")
        window.drag(*window.place_of("Timeline", 0.5, 0.8), *window.place_of("Timeline", 0.03, 0.8))
        window.until(lambda: window.read("Output") == "", "the scrub to reach the start")

        # Keys, the one that quits included, must still work after a choice from a submenu.
        window.click(*window.place_of("More Ways to Move", 0.5, 0.5))
        window.press("Next Event")
        window.press("Garbage collection")
        window.expect(SENTENCE, "ended")
        window.quit()


def test_mistakes_keep_the_text(home: Path) -> None:
    source = write(home, "Oops.java", main_class("Oops", "    int[] b = new int[1]\n    b[1] = 2;"))
    with Window([source], home) as window:
        window.find("The Program Does Not Compile")
        window.find("Oops.java:3  ';' expected")
        xdotool("key", "End", "semicolon")
        window.keys("ctrl+r")
        window.expect(SENTENCE, "Paused in")
        window.keys("F9")
        window.expect(SENTENCE, "(Index 1 out of bounds for length 1) is thrown, and no frame has")
        window.expect("Overview", "Oops.main(String[]) line 4")

        kill_all(processes(window, "jvmscope-engine"))
        window.keys("F7")
        window.expect(SENTENCE, "engine")
        window.expect("Source", "new int[1];")
        window.keys("ctrl+r")
        window.expect(SENTENCE, "Paused in")

        xdotool("key", "ctrl+q")
        window.press("Cancel")
        window.until(lambda: any((home / "state").rglob("unsaved/*")), "the copy for recovery")
    with Window([], home) as window:
        window.expect("Source", "new int[1];")
        xdotool("key", "ctrl+q")
        window.find("Save Your Changes?")
        window.press("Discard")
        assert window.process.wait(60) == 0
    assert "new int[1]\n" in source.read_text()
    assert not any((home / "state").rglob("unsaved/*"))


def test_what_cannot_run(home: Path) -> None:
    (home / "Cut.class").write_bytes(bytes.fromhex("cafebabe0000003d0020"))
    gbk = home / "Gbk.java"
    gbk.write_bytes(main_class("Gbk", "    // 你好").encode("gbk"))
    with Window(["--jdk", home, gbk], home) as window:
        window.find("No Usable JDK")
    with Window([write(home, "Idle.java", "class Idle {}\n")], home) as window:
        window.find("No Main Method")
        window.expect("Source", "class Idle")
        xdotool("key", "ctrl+o")
        choose_file(window, "Open a Program or Lesson", home / "Cut.class")
        window.expect(SENTENCE, "Cut.class")
        xdotool("key", "ctrl+o")
        choose_file(window, "Open a Program or Lesson", gbk)
        choose_gbk(window)
        window.expect("Source", "你好")
        window.expect(SENTENCE, "Paused in Gbk.main")
        gbk.write_bytes(main_class("Gbk", "    // 再见").encode("gbk"))
        window.expect("Source", "再见")
        window.quit()


def is_full_screen() -> bool:
    active = xdotool("getactivewindow").strip()
    state = subprocess.run(["xprop", "-id", active, "_NET_WM_STATE"], capture_output=True, text=True)
    return "FULLSCREEN" in state.stdout


def bookmark(window: Window, caption: str) -> None:
    xdotool("key", "ctrl+m")
    window.focus("Lesson Stop")
    window.type(caption)
    window.press("Keep")
    window.find(caption)
    window.focus()


def test_making_recovering_and_presenting_a_lesson(home: Path) -> None:
    lesson, slides = home / "mine.jvmlesson", home / "mine.pdf"
    notes = write(home, "note.txt", "kept from the class path").parent
    source = home / "Greeter.java"
    source.write_text(GREETER)
    with Window(["-cp", notes, source], home) as window:
        window.expect(SENTENCE, "Paused in")
        window.keys("F7", "F7")
        bookmark(window, "First <b>stop")
        window.keys("F9")
        window.expect(SENTENCE, "waiting for input")
        window.type("Ada\n")
        window.expect(SENTENCE, "ended")
        bookmark(window, "Second stop")
        copies = home / "state" / "jvmscope" / "unsaved"
        window.until(lambda: any(b"Second" in c.read_bytes() for c in copies.glob("?" * 36)), "the copy")
    with Window([], home) as window:
        window.expect(SENTENCE, "Paused in")
        window.find("First <b>stop")
        window.find("1 / 2")
        xdotool("key", "ctrl+s")
        choose_file(window, "Save Lesson As", lesson)
        window.find("The Lesson Is Saved")
        assert not any(copies.iterdir())
    assert "kept from the class path" in lesson.read_text()
    assert "Second stop" in lesson.read_text()
    with window_manager(), Window([lesson], home) as window:
        window.expect(SENTENCE, "Paused in")
        window.keys("Next")
        window.expect(SENTENCE, "istore_1 popped 6")
        window.keys("F11")
        window.until(is_full_screen, "the full screen")
        window.keys("Next")
        window.expect("Output", "name?\nAda\nhello Ada 42\n")
        window.keys("Prior", "Escape")
        window.until(lambda: not is_full_screen(), "the window to come back")
        window.expect(SENTENCE, "istore_1 popped 6")
        window.click(*window.place_of("Lesson Menu", 0.5, 0.5))
        xdotool("sleep", 1, "key", "Up", "Return")
        choose_file(window, "Export as PDF Slides", slides)
        window.until(slides.exists, "the slides")
        assert subprocess.check_output(["pdftotext", slides, "-"]).count(b"\f") == 2
        window.quit()


def test_options_preferences_and_export(home: Path) -> None:
    write(home, "One.java", main_class("One", "    System.out.println(a[0]);"))
    folder = write(home, "Two.java", main_class("Two", "")).parent
    with Window([folder], home) as window:
        window.focus("Choose What to Run")
        window.type("one\n")
        window.expect(SENTENCE, "Paused in One.main")
        window.focus()
        xdotool("key", "ctrl+t")
        window.focus("Run Options")
        window.type("'an argument'\n")
        window.until(lambda: not window.search("Working directory"), "the dialog to close")
        window.wait()
        window.expect(SENTENCE, "Paused in One.main")
        window.focus()
        window.keys("F9")
        window.expect("Output", "an argument\n")
        xdotool("key", "ctrl+e")
        choose_file(window, "Export as SVG, PNG or PDF", home / "page.png")
        window.until((home / "page.png").exists, "the picture")

        # With nowhere to keep a copy of the edit, a change of language must still bring it along.
        (home / "state").mkdir(exist_ok=True)
        (home / "state" / "jvmscope").write_text("not a folder")
        window.keys("ctrl+F7")
        go_to_line(window, 1)
        window.type("// kept")
        window.find("Save soon: no copy of your work can be kept against a crash (Not a directory)")
        xdotool("key", "ctrl+comma")
        window.focus("Preferences")
        xdotool("sleep", 1, "key", "Return", "sleep", 1, "key", "End", "Return")
        xdotool("sleep", 1, "key", "Escape")
        window.expect("刚刚发生的事", "println")
        window.expect("输出", "an argument\n")
        window.expect("源代码", "// kept")


def test_chinese_and_the_keyboard(home: Path) -> None:
    settings = home / "config" / "glib-2.0" / "settings" / "keyfile"
    settings.parent.mkdir(parents=True)
    released = (ROOT / "tests" / "app" / "released" / "settings.ini").read_text()
    settings.write_text(released)
    with Window([ROOT / "examples" / "Chain" / "Chain.java"], home, LANGUAGE="zh_CN") as window:
        window.keys("ctrl+k")
        window.expect("刚刚发生的事", "暂停在 Chain.main")
        window.keys("F7", "Down", "Down", "Return")
        window.expect("刚刚发生的事", "iconst_1 把常量 1 压入操作数栈。")
        window.expect("总览", "程序计数器")
        names = {button.name for button in window.widgets("button")}
        assert {"步入 (F7)", "后退一步 (Ctrl+F7)", "播放 (F5)", "断点",  "主菜单"} <= names, names
        window.keys("ctrl+plus")
        window.quit()
    # The first release's settings were read, and are still there.
    assert "show-controls=true" in settings.read_text() and "zoom=1.2" in settings.read_text()
    assert "format-1.jvmlesson" in settings.read_text()


def test_a_log_line_is_explained_and_collectors_are_compared(home: Path) -> None:
    options = ["--seed", "1", "-Xms20M", "-Xmx20M", "-Xmn10M", "-XX:+PrintGC"]
    with Window([*options, ROOT / "examples/522-reading-a-log/Shop.java"], home) as window:
        window.expect(SENTENCE, "Paused in Shop.main")
        window.keys("F9")
        window.expect("Output", "[Full GC (System.gc())")
        window.click(*window.place_of("Output", 0.2, 0.6))
        window.expect("Heap", "The whole heap: ")
        window.expect(SENTENCE, "[GC(")

        picture = "What each collector has cost"
        window.keys("ctrl+shift+g")
        window.focus("Compare Collectors")
        for button in ["Regions (G1)", "Parallel", "Costs"]:
            window.press(button)
        window.keys("F9")
        window.until(lambda: "best" in window.read(picture) or None, "the end of every run")
        costs = window.read(picture)
        assert all(name in costs for name in ["Generational", "Mark-sweep", "Regions (G1)", "Parallel"]), costs
        assert "2 pauses, 1 full" in costs and "Copying" not in costs, costs
        window.keys("Escape")
        window.focus()
        window.quit()


def test_without_a_display(home: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    environment |= {"GSETTINGS_BACKEND": "memory", "LANGUAGE": "en"}
    run = subprocess.run([BUILD / "app" / "jvmscope"], env=environment, capture_output=True, text=True)
    assert run.returncode != 0 and "needs a display" in run.stderr


enter_private_desktop()
run_tests(globals())

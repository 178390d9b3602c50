#!/usr/bin/python3 -B
"""Saving in the real window, while other programs change the disk. Nobody's edit may be lost."""

import hashlib
import os
import subprocess
from pathlib import Path

from inputs import DEMO, lesson_text, only_when_thorough

from driver import BUILD, SENTENCE, Window, choose_file, enter_path, enter_private_desktop
from driver import go_to_line, run_tests, write, xdotool

NEWER = DEMO + "// 另一个编辑器\n"
REPLACE = "Replace the Newer File?"


def edit(window: Window, words: str) -> None:
    window.expect(SENTENCE, "Paused in")
    go_to_line(window, 1)
    window.type(f" // {words}")
    window.expect("Source", words)


def type_sharp_s(window: Window) -> None:
    """GBK lacks it."""
    window.type("ß")
    window.expect("Source", "ß")


def answer(window: Window, question: str, button: str) -> None:
    window.until(lambda: window.search(question), f"the question {question!r}")
    window.press(button)
    window.until(lambda: not window.search(question), "the question to go")
    window.focus()


def save(window: Window, question: str, button: str) -> None:
    xdotool("key", "ctrl+s")
    answer(window, question, button)


def copies(home: Path) -> str:
    folder = home / "state" / "jvmscope" / "unsaved"
    return "".join(copy.read_text() for copy in folder.glob("*") if not copy.suffix)


def crash_with_an_edit(home: Path, source: Path) -> None:
    with Window([source], home) as window:
        edit(window, "mine")
        window.until(lambda: "mine" in copies(home), "the copy")


def test_newer_work_after_a_crash(home: Path) -> None:
    source = write(home, "Demo.java", DEMO)
    crash_with_an_edit(home, source)
    source.write_text(NEWER)
    with Window([], home) as window:
        window.expect("Source", "mine")
        save(window, REPLACE, "Cancel")
        assert source.read_text() == NEWER
        xdotool("key", "ctrl+q")
        window.press("Save")
        window.press("Replace")
        assert window.process.wait(60) == 0
    assert "mine" in source.read_text() and not copies(home)


def test_a_link_another_encoding_and_a_moved_folder(home: Path) -> None:
    source, link = write(home, "Demo.java", DEMO), home / "links" / "Demo.java"
    link.parent.mkdir()
    link.symlink_to(source)
    with Window([link], home) as window:
        edit(window, "mine")
        write(home, "next", NEWER).rename(source)
        answer(window, "Demo.java has changed on disk", "Keep My Edits")
        save(window, REPLACE, "Replace")
        assert "mine" in source.read_text() and link.is_symlink()

        window.type("!")
        window.expect("Source", "mine!")
        source.write_bytes(NEWER.encode("gbk"))
        save(window, REPLACE, "Cancel")
        assert source.read_bytes() == NEWER.encode("gbk")

        link.parent.rename(home / "moved")
        save(window, "The File Is Gone", "Create It Again")
        assert "mine!" in link.read_text() and source.read_bytes() == NEWER.encode("gbk")
        window.quit()


def test_choosing_an_encoding(home: Path) -> None:
    source = write(home, "Demo.java", "")
    source.write_bytes(DEMO.encode("gbk"))
    with Window([source], home) as window:
        window.expect(SENTENCE, "Demo.java:3 is not UTF-8")
        window.press("Choose Its Encoding…")
        window.find('String word = "ÄãºÃ";')
        answer(window, 'String word = "你好";', "Use This Encoding")
        edit(window, "mine ")
        type_sharp_s(window)
        save(window, "The Encoding Lacks a Character", "Use Unicode Escapes")
        assert "mine \\u00DF" in source.read_text("gbk") and "你好" in source.read_text("gbk")
        type_sharp_s(window)
        save(window, "The Encoding Lacks a Character", "Save as UTF-8")
        assert "\\u00DFß" in source.read_text("utf-8")
        window.keys("ctrl+r", "F9")
        window.expect("Output", "你好")
        window.quit()
    assert list(source.parent.iterdir()) == [source]


def test_an_encoding_for_the_project_serves_the_commands(home: Path) -> None:
    only_when_thorough()
    for name in ("Demo", "Other"):
        write(home, f"{name}.java", "").write_bytes(DEMO.replace("Demo", name).encode("gbk"))
    with Window(["--encoding", "UTF-8", home / "my 程序" / "Demo.java"], home) as window:
        window.press("Choose Its Encoding…")
        window.focus("Choose an Encoding")
        xdotool("sleep", 0.5, "key", "alt+s", "sleep", 0.5)
        answer(window, "Choose an Encoding", "Use This Encoding")
        window.expect(SENTENCE, "Paused in")
        window.quit()
    variables = {"XDG_CONFIG_HOME": str(home / "config"), "XDG_CACHE_HOME": str(BUILD / "test-cache")}
    command = [BUILD / "app" / "jvmscope", "run", home / "my 程序" / "Other.java"]
    output = subprocess.check_output(command, env=os.environ | variables | {"LC_ALL": "C.UTF-8"})
    assert output.decode() == "你好\n"


def test_a_second_window_leaves_the_first_ones_copy(home: Path) -> None:
    source = write(home, "Demo.java", DEMO)
    with Window([source], home) as first:
        edit(first, "first")
        first.until(lambda: "first" in copies(home), "the copy")
        with Window([source], home) as second:
            second.focus("^Demo.java – jvmscope$")
            second.expect(SENTENCE, "Paused in")
            assert second.read("Source") == DEMO
            second.quit()
        assert "first" in copies(home)


def test_a_copy_from_the_first_release(home: Path) -> None:
    source = write(home, "Demo.java", NEWER)
    copy = home / "state/jvmscope/unsaved" / hashlib.sha256(bytes(source)).hexdigest()
    copy.parent.mkdir(parents=True)
    copy.write_text(f"{source.as_uri()}\n{DEMO}// mine\n")
    with Window([], home) as window:
        window.expect("Source", "mine")
        save(window, REPLACE, "Replace")
        assert source.read_text() == f"{DEMO}// mine\n" and not copies(home)
        window.quit()


def test_an_edit_outlives_its_file(home: Path) -> None:
    only_when_thorough()
    source = write(home, "Demo.java", DEMO)
    crash_with_an_edit(home, source)
    source.unlink()
    with Window([], home) as window:
        window.expect("Source", "mine")
        save(window, "The File Is Gone", "Create It Again")
        assert "mine" in source.read_text()
        window.quit()


def test_a_read_only_file(home: Path) -> None:
    only_when_thorough()
    source, other = write(home, "Demo.java", DEMO), home / "Demo.java"
    source.chmod(0o444)
    with Window([source], home) as window:
        edit(window, "mine")
        xdotool("key", "ctrl+s")
        window.find("The File Was Not Saved")
        window.press("Save As…")
        choose_file(window, "Save Source As", other)
        window.until(other.exists, "the other file")
        assert "mine" in other.read_text() and source.read_text() == DEMO
        window.quit()


def test_a_lesson_that_changed_meanwhile(home: Path) -> None:
    only_when_thorough()
    write(home, "Demo.java", DEMO)
    text = lesson_text("Title=One\nFiles=Demo.java", "Moment=Demo.java:4\nText=Older")
    lesson = write(home, "one.jvmlesson", text)
    with Window([lesson], home) as window:
        edit(window, "mine")
        lesson.write_text(text.replace("Older", "Newer"))
        xdotool("key", "ctrl+s")
        enter_path(window, "Save Lesson As", lesson)
        window.press("Replace")
        window.find(REPLACE)
        assert "Newer" in lesson.read_text()
        window.until(lambda: not window.search("Save Lesson As"), "the file chooser to close")
        answer(window, REPLACE, "Replace")
        assert "mine" in lesson.read_text()


enter_private_desktop()
run_tests(globals())

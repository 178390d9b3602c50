#!/usr/bin/python3 -B
"""A lecturer makes a question, a student answers it, and it becomes a worksheet."""

import os
import subprocess
from pathlib import Path
from unittest import SkipTest

from driver import BUILD, ROOT, SENTENCE, Window, choose_file, enter_path, enter_private_desktop, main_class
from driver import run_tests, write, xdotool

IS_FULL = os.environ.get("JVMSCOPE_TEST_FULL") == "1"
QUESTION = "What will the value of n be at the next stop?"


def pages_of(pdf: Path) -> list[str]:
    text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def height_of_bar(window: Window) -> int:
    return int(window.find("Lesson Menu").queryComponent().getExtents(1).height)


def see(window: Window, text: str) -> None:
    window.until(lambda: window.search(text), repr(text))


def bookmark(window: Window, caption: str, *keys: str) -> None:
    xdotool("key", "ctrl+m")
    window.focus("Lesson Stop")
    window.type(caption)
    for key in keys:
        xdotool("key", key, "sleep", 0.3)
    window.press("Keep")
    window.find(caption)
    window.focus()


def check_worksheet(window: Window, sheet: Path, answers: Path) -> None:
    window.click(*window.place_of("Lesson Menu", 0.5, 0.5))
    xdotool("sleep", 0.5, "key", "w")
    enter_path(window, "Export as Worksheet", sheet)
    see(window, "Save the Answers As")
    choose_file(window, "Save the Answers As", answers)
    window.until(answers.exists, "the answers")
    (asked,), (answered,) = pages_of(sheet), pages_of(answers)
    assert QUESTION in asked and "48" not in asked
    assert "the value of n is 48" in answered


def test_making_a_question(home: Path) -> None:
    if not IS_FULL:
        raise SkipTest("only with JVMSCOPE_TEST_FULL=1")
    lesson = home / "q.jvmlesson"
    source = write(home, "Times.java", main_class("Times", "int n = 6;\nn *= 8;\nn = 0;"))
    with Window([source], home) as window:
        window.expect(SENTENCE, "Paused in")
        window.keys("F7", "F7")
        # The list has nothing, then a, then n.
        bookmark(window, "Before", "alt+w", "Down", "Down", "Return")
        see(window, QUESTION)
        window.keys("F7", "F7", "F7", "F7")
        bookmark(window, "After")
        check_worksheet(window, home / "s.pdf", home / "a.pdf")
        window.click(*window.place_of("Lesson Menu", 0.5, 0.5))
        xdotool("sleep", 0.5, "key", "s")
        choose_file(window, "Save Lesson As", lesson)
        window.until(lesson.exists, "the lesson")
    text = lesson.read_text()
    assert "Format=3" in text and "Predict=local.n\n" in text


def test_answering_a_question(home: Path) -> None:
    mark = home / "ran"
    write(home, "Times.java", main_class("Times", f'int n = 6;\nn *= 8;\nnew java.io.File("{mark}").mkdir();'))
    stops = "[Stop 1]\nMoment=Times.java:4\nPredict=local.n\n[Stop 2]\nMoment=Times.java:5\nText=Six eights.\n"
    lesson = write(home, "q.jvmlesson", f"[Lesson]\nFormat=3\nTitle=Times\nFiles=Times.java\n{stops}[End]\n")
    with Window([lesson], home) as window:
        window.expect(SENTENCE, "Paused in")
        height = height_of_bar(window)
        window.keys("Next")
        window.expect(SENTENCE, "istore_1 popped 6")
        window.type("42\n")
        see(window, "✗ You answered “42”, but the machine says: the value of n is 48.")
        window.keys("Prior")
        assert height_of_bar(window) == height
        window.type("n = 48.0\n")
        see(window, "✓ Right: the value of n is 48.")
        assert height_of_bar(window) == height
        window.keys("Prior", "Next")
        see(window, "The answer: the value of n is 48.")
    assert not mark.exists(), "the program ran past the stop that answers"


def export(home: Path, *words: object) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"LANGUAGE": "en", "XDG_CACHE_HOME": str(BUILD / "test-cache")}
    command = [BUILD / "app/jvmscope", "export", *words]
    return subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True)


def test_worksheet_command(home: Path) -> None:
    lesson = ROOT / "examples/205-dispatch"
    assert export(home, "-o", "s.pdf", "--answers", "a.pdf", lesson).returncode == 0
    sheet, answers = pages_of(home / "s.pdf"), pages_of(home / "a.pdf")
    assert len(sheet) == len(answers) == 2
    assert "(B) Bird.move" in sheet[0] and "dynamic dispatch" not in sheet[1]
    assert "(B)" in answers[0] and "dynamic dispatch" in answers[0] and "legs is 4" in answers[1]
    assert "a file each" in export(home, "-o", "s.pdf", "--answers", "./s.pdf", lesson).stderr
    assert "--answers" in export(home, "-o", "s.png", "--answers", "a.pdf", lesson).stderr


def test_export_of_lost_stops(home: Path) -> None:
    lesson = ROOT / "tests/app/released/format-2.jvmlesson"
    result = export(home, "-o", "s.pdf", lesson)
    assert result.returncode == 0 and "no picture: 2\n" in result.stderr, result.stderr
    first, second, third = pages_of(home / "s.pdf")
    assert "The third collection." in first and "made 20000" in third
    assert "never reaches the moment “gc.start#100”" in second and "No run gets this far." in second
    assert export(home, "--steps", "2", "-o", "s.html", lesson).returncode == 0

    # Without history, each stop has to be found by a new run.
    lesson = ROOT / "examples/205-dispatch"
    result = export(home, "--history", "0", "-o", "s.pdf", lesson)
    assert result.returncode == 0 and "no picture" not in result.stderr, result.stderr
    assert len(pages_of(home / "s.pdf")) == (lesson / "lesson.jvmlesson").read_text().count("[Stop ")


def test_export_of_a_long_table(home: Path) -> None:
    fields = "".join(f"static int field{n} = {n};" for n in range(150))
    source = write(home, "Wide.java", f"class Wide {{ {fields} public static void main(String[] a) {{}} }}")
    moment = ["--at", "Wide.main@0", "--page", "methods", "--select", "class:Wide"]
    assert export(home, *moment, "-o", "t.pdf", source).stderr == ""
    assert "field149" in pages_of(home / "t.pdf")[0]
    assert "no “local:b”" in export(home, *moment[:2], "--select", "local:b", "-o", "t.pdf", source).stderr


enter_private_desktop()
run_tests(globals())

#!/usr/bin/python3 -B
"""The Explore pane in the real window. Name tests as arguments to run only those."""

import subprocess
from pathlib import Path

from driver import BUILD, SENTENCE, Window, choose_file, enter_private_desktop, run_tests, write, xdotool

SHOP = """\
import java.nio.file.*;
public class Shop {
  static int stock;
  static void buy() {
    if (stock > 0)
      stock--;
  }
  public static void main(String[] a) throws Exception {
    stock = System.in.read() - '0';
    Thread one = new Thread(Shop::buy, "one"), two = new Thread(Shop::buy, "two");
    one.start();
    two.start();
    one.join();
    two.join();
    System.out.println("<closed>");
    System.out.println(stock < 0 ? "oversold" : "sold out");
  }
}
"""

DIARY = """\
public class Diary {
  public static void main(String[] a) throws Exception {
    new Thread(() -> new java.io.File(a[0]).mkdir()).start();
  }
}
"""


def label_with(window: Window, part: str) -> str:
    def find() -> str | None:
        return next((node.name for node in window.widgets("label") if part in node.name), None)

    return window.until(find, f"a label with {part!r}")


def test_an_outcome_is_found_opened_and_saved_in_a_lesson(home: Path) -> None:
    with Window([write(home, "Shop.java", SHOP)], home) as window:
        window.expect(SENTENCE, "main(")
        window.keys("F9")
        window.expect(SENTENCE, "waiting for input")
        window.type("1\n")
        window.expect("Output", "sold out")

        window.keys("ctrl+shift+x")
        label_with(window, "oversold")
        if stop := window.search("Keep the outcomes found so far"):  # unless it has ended already
            stop.queryAction().doAction(0)
        assert label_with(window, "had 2 outcomes").endswith("Others may differ.")
        window.known.clear()
        window.click(*window.place_of("oversold", 0.3, 0.5))
        window.expect("Output", "oversold")
        window.press("Go to this switch")
        window.until(lambda: "oversold" not in window.read("Output"), "the run to rewind")

        xdotool("key", "ctrl+m")
        window.focus("Lesson Stop")
        window.type("Here")
        window.press("Keep")
        window.find("Here")
        window.focus()
        lesson = home / "shop.jvmlesson"
        xdotool("key", "ctrl+s")
        choose_file(window, "Save Lesson As", lesson)
        window.until(lesson.exists, "the lesson")
    run = subprocess.run([BUILD / "app" / "jvmscope", "run", lesson], capture_output=True, text=True, check=True)
    assert run.stdout == "<closed>\noversold\n"


def test_a_side_effect_is_asked_about_first(home: Path) -> None:
    made = home / "made"
    with Window([write(home, "Diary.java", DIARY), made], home) as window:
        window.expect(SENTENCE, "main(")
        window.keys("ctrl+shift+x")
        label_with(window, f"about to change {made}")
        assert not made.exists()
        window.press("Allow")
        window.until(made.exists, "the folder")


enter_private_desktop("1280x720")
run_tests(globals())

#!/usr/bin/python3 -B
"""Trace tables, the call tree and sentences by line in the real window. Name tests as arguments to run only those."""

import csv
from pathlib import Path

from driver import SENTENCE, Window, choose_file, enter_private_desktop, go_to_line, main_class, run_tests, write

SUMS = """\
public class Sums {
  static int fib(int n) {
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
  }
  public static void main(String[] a) {
    String text = "=1+1";
    for (int i = 2; i < 5; i++)
      text = "第" + fib(i);
    System.out.println(text);
  }
}
"""


def by_line(home: Path) -> Path:
    settings = home / "config" / "glib-2.0" / "settings" / "keyfile"
    settings.parent.mkdir(parents=True)
    settings.write_text("[org/jvmscope/Jvmscope]\ngrain=uint32 1\nshow-line-counts=true\n")
    return home


def click_in(window: Window, name: str, x: int, y: int) -> None:
    """Negative numbers count from the right and the bottom."""
    left, top = window.place_of(name, x < 0, y < 0)
    window.click(left + x, top + y)


def test_a_trace_table_is_made_followed_and_exported(home: Path) -> None:
    with Window([write(home, "Sums.java", SUMS)], by_line(home)) as window:
        window.expect(SENTENCE, "main(")
        window.keys("alt+0", "F8", "F8")
        window.expect(SENTENCE, "Line 7: i is now 2; i < 5 is true: 2 < 5.")
        for row in (131, 152):
            click_in(window, "Objects", 36, row)
            click_in(window, "Objects", -60, -22)
        window.expect("Values", '"=1+1" 6 main([])')
        window.keys(*["F8"] * 6)
        window.expect(SENTENCE, "i went from 4 to 5; i < 5 is false: 5 < 5.")
        window.expect("Values", '"第3" 8')

        window.press("CSV…")
        choose_file(window, "Export as CSV", home / "表.csv")
        window.until((home / "表.csv").exists, "the table to be saved")
        rows = list(csv.reader((home / "表.csv").open(encoding="utf-8-sig", newline="")))
        assert rows[0] == ["step", "line", "call", "text", "i"], rows
        assert [row[3] + row[4] for row in rows[1:]] == ['"=1+1"', "2", '"第1"', "3", '"第2"', "4", '"第3"', "5"], rows

        click_in(window, "Values", 30, 36)
        assert "i < 5 is false" not in window.read(SENTENCE)


def test_the_call_tree_goes_to_a_call(home: Path) -> None:
    with Window([write(home, "Sums.java", SUMS)], by_line(home)) as window:
        window.expect(SENTENCE, "main(")
        window.keys("alt+0", *["F8"] * 6)
        click_in(window, "Objects", 110, 55)
        window.expect("Objects", "fib(3) → 2")
        click_in(window, "Objects", 60, 112)
        window.expect(SENTENCE, "Line 8 called fib(2).")
        assert "fib(3) → 2" not in window.read("Objects")


def test_every_time_a_line_ran(home: Path) -> None:
    source = write(home, "Loop.java", main_class("Loop", "for (int i = 0; i < 3; i++)\na = null;"))
    with Window([source], home) as window:
        window.expect(SENTENCE, "main(")
        window.keys("F9")
        window.expect(SENTENCE, "ended")
        go_to_line(window, 4)
        window.keys("Menu")
        window.press("Every Time This Line Ran")
        window.expect("Values", "3 4 main(a)")


enter_private_desktop("1280x720")
run_tests(globals())

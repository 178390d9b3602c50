#!/usr/bin/python3 -B
"""Data races and stale reads in the real window. Name tests as arguments to run only those."""

from pathlib import Path

from driver import SENTENCE, Accessible, Window, enter_private_desktop, run_tests, write

LATE = """\
public class Late {
  static int x;
  public static void main(String[] a) throws Exception {
    Thread writer = new Thread(() -> x = 1, "writer");
    writer.start();
    Thread.sleep(200); // the writer is ready, so it runs now
    int seen = x;
    System.out.println("saw " + seen);
  }
}
"""


def press_button(window: Window, name: str) -> None:
    def find() -> Accessible:
        return next((node for node in window.widgets("button") if node.name.startswith(name)), None)

    window.until(find, f"the button {name!r}").queryAction().doAction(0)


def test_a_race_is_announced_and_shown(home: Path) -> None:
    with Window([write(home, "Late.java", LATE)], home) as window:
        window.expect(SENTENCE, "main(")
        window.keys("F9")
        window.find("Data race on Late.x")
        press_button(window, "Show")
        window.expect("Threads", "writer writes, line 4")
        window.expect("Threads", "main reads, line 7")


def test_the_offer_runs_it_again_with_stale_reads(home: Path) -> None:
    with Window([write(home, "Late.java", LATE)], home) as window:
        window.expect(SENTENCE, "main(")
        window.keys("F9")
        press_button(window, "Run with Stale Reads")
        window.expect(SENTENCE, "main(")
        window.keys("F9")
        window.expect("Output", "saw 0")


enter_private_desktop("1280x720")
run_tests(globals())

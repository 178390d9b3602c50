#!/usr/bin/python3 -B
"""Watches, conditions and Run to Here in the real window. Name tests as arguments to run only those."""

from pathlib import Path

from driver import SENTENCE, Window, enter_private_desktop, go_to_line, run_tests, write

SUM = """\
public class Sum {
    public static void main(String[] args) {
        int total = 0;
        for (int value = 0; value < 20000; value += 7) {
            total += value;
        }
        System.out.println(total);
    }
}
"""


def test_watches_follow_conditions_and_run_to_here(home: Path) -> None:
    with Window([write(home, "Sum.java", SUM)], home) as window:
        window.expect(SENTENCE, "Paused in Sum.main")
        window.keys("ctrl+i")
        window.type('"<" + value + ">"\n')
        window.find("cannot find symbol: variable value")
        go_to_line(window, 5)
        window.keys("ctrl+shift+b")
        window.find("Condition")
        window.type("value > 9000\n")
        window.until(lambda: not window.search("Condition"), "the list to close")  # It takes the keys until then.
        window.keys("F9")
        window.find('"<9002>"')
        window.keys("F9", "F9", "ctrl+F9")
        window.find('"<9009>"')
        go_to_line(window, 5)
        window.keys("ctrl+b", "ctrl+F4", "ctrl+F4")
        window.find('"<8995>"')
        window.keys("F4")
        window.find('"<9002>"')


def test_an_expression_is_the_program(home: Path) -> None:
    source = "class Counter {\n    int add(int n) {\n        return n + 2;\n    }\n}\n"
    with Window([write(home, "Counter.java", source)], home) as window:
        window.find("No Main Method")
        window.keys("ctrl+shift+p")
        window.focus("")
        window.type("new Counter().add(40)\n")
        window.focus()
        window.expect(SENTENCE, "Paused in RunExpression.main")
        window.keys("F9")
        window.expect("Output", "42")


enter_private_desktop("1280x720")
run_tests(globals())

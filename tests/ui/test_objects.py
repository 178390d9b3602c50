#!/usr/bin/python3 -B
"""The Objects page in the real window, at 1280×720. Name tests as arguments to run only those."""

import re
from pathlib import Path

from driver import SENTENCE, Window, enter_private_desktop, run_tests, write

TREE = (Path(__file__).parent / "programs" / "pictures" / "Bst31.java").read_text()


def test_a_tree_is_whole_and_can_be_searched(home: Path) -> None:
    source = TREE.replace("args) {", "args) throws Exception {").replace("// LOOK", "System.in.read();")
    with Window([write(home, "Bst31.java", source)], home) as window:
        window.expect(SENTENCE, "Paused in")
        window.keys("alt+0", "F9")
        window.expect("Objects", "Node × 31: a tree by left, right")
        # As dots, its nodes would have no words.
        assert {int(number) for number in re.findall(r"\d+", window.read("Objects"))} >= set(range(1, 32))

        # test-object-pictures.c judges the other pictures at this size.
        (left, top), (right, bottom) = window.place_of("Objects", 0, 0), window.place_of("Objects", 1, 1)
        assert right - left >= 836 and bottom - top >= 510, (right - left, bottom - top)

        window.click(*window.place_of("Objects", 0.9, 0.8))
        window.keys("ctrl+f")
        window.type("7")
        window.expect("Objects", "3 matches")


enter_private_desktop("1280x720")
run_tests(globals())

#!/usr/bin/python3 -B
"""The Tools pane, and the attach socket, in the real window. Name tests as arguments to run only those."""

import socket
import time
from pathlib import Path

from driver import SENTENCE, Window, enter_private_desktop, processes, run_tests

BANK = Path(__file__).resolve().parents[2] / "examples" / "801-jstack" / "Bank.java"


def socket_of(pid: int) -> Path:
    return Path(f"/tmp/.java_pid{pid}")


def thread_dump(pid: int) -> str:
    with socket.socket(socket.AF_UNIX) as tool:
        tool.connect(str(socket_of(pid)))
        tool.sendall(b"1\0threaddump\0\0\0\0")
        return tool.makefile(encoding="utf-8").read()


def find_leader(window: Window) -> int:
    return window.until(lambda: [pid for pid in processes(window, "jvmscope-engine") if socket_of(pid).exists()],
                        "the attach socket")[0]


def test_the_pane_and_the_tools_follow_the_moment_on_screen(home: Path) -> None:
    with Window(["--seed", "1", BANK], home) as window:
        window.expect(SENTENCE, "main(")
        window.keys("ctrl+j")
        window.expect("Overview", "at Bank.main(Bank.java:36)")
        window.keys("F9")
        window.expect("Overview", "Found one Java-level deadlock")
        leader = find_leader(window)
        assert "Found 1 deadlock." in thread_dump(leader)

        # A row leads to its picture: this is the line that names the first lock.
        left, bottom = window.place_of("Overview", 0, 1)
        window.click(left + 200, bottom - 205)
        window.expect("Heap", "Why is it alive?")

        window.keys("alt+Home")
        window.until(lambda: '"rent"' not in thread_dump(leader), "the tool to see the start")
        window.keys("ctrl+r")
        window.expect("Heap", "at Bank.main(Bank.java:36)")
        window.until(lambda: not socket_of(leader).exists(), "the old run's socket to go")
        leader = find_leader(window)
        window.keys("ctrl+j")
        window.until(lambda: "jstack" not in window.read("Heap"), "the pane to close")

    # Leaving the block has killed the window.
    while socket_of(leader).exists():
        time.sleep(0.01)


enter_private_desktop()
run_tests(globals())

#!/usr/bin/python3 -B
"""Filling the page, zooming and bookmarking in the real window. Name tests as arguments to run only those."""

import struct
import subprocess
from pathlib import Path

from driver import BUILD, SENTENCE, Window, choose_file, enter_private_desktop, run_tests, window_manager, write
from driver import xdotool

LEAK = """\
import java.util.concurrent.*;
public class Leak {
  public static void main(String[] a) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    pool.submit(() -> {
      ThreadLocal<byte[]> local = new ThreadLocal<>();
      local.set(new byte[4 << 20]);
    }).get();
    System.gc();
    System.out.println("泄漏了吗？");
    pool.shutdown();
  }
}
""" + "// more\n" * 40


def double_click(window: Window, x: int, y: int) -> None:
    xdotool("mousemove", x, y, "sleep", 0.5, "click", "--repeat", 2, "--delay", 60, 1)
    window.wait()


def test_a_leak_is_found_enlarged_and_bookmarked(home: Path) -> None:
    lesson = home / "leak.jvmlesson"
    with window_manager(), Window(["-Xmx20m", write(home, "Leak.java", LEAK)], home) as window:
        window.expect(SENTENCE, "Paused in")
        margin = window.place_of("Source", 0.135, 0.96)
        window.click(*margin)
        window.keys("F9", "alt+4")
        window.click(*window.place_of("Heap", 0.66, 0.235))
        window.expect("Heap", "key: null .value")
        double_click(window, *window.place_of("Heap", 0.85, 0.165))
        window.expect("Heap", "Whole page")

        # The lesson's bar shortens the source while the pointer is at the foot of its margin.
        xdotool("mousemove", *margin, "sleep", 0.2, "key", "ctrl+m")
        window.focus("Lesson Stop")
        window.type("Who keeps it?")
        window.press("Keep")
        window.find("Who keeps it?")
        window.focus()
        xdotool("key", "ctrl+s")
        choose_file(window, "Save Lesson As", lesson)
        window.until(lesson.exists, "the lesson")
    assert "Select=path:thread:pool-1-thread-1:.threadLocals.table[" in lesson.read_text()
    assert "Format=3" in lesson.read_text()
    with Window([lesson], home) as window:
        window.expect(SENTENCE, "Paused in")
        window.keys("Next")
        window.expect("Heap", "key: null .value")
        window.expect("Heap", "Whole page")
        window.keys("F12")
        window.expect("Heap", "GC roots")


def test_zooming_folds_areas_and_never_shrinks_them(home: Path) -> None:
    with Window([write(home, "Leak.java", LEAK)], home) as window:
        window.expect("Overview", "libjava")
        window.keys(*["ctrl+plus"] * 4)
        window.until(lambda: "libjava" not in window.read("Overview"), "the least important area to fold")
        window.keys("ctrl+0")
        window.expect("Overview", "libjava")


def test_toasts_are_dismissed_as_they_appear(home: Path) -> None:
    """Freed memory is overwritten, so that using it is a crash."""
    with Window([write(home, "Leak.java", LEAK)], home, MALLOC_PERTURB_="154", G_SLICE="always-malloc",
                GLIBC_TUNABLES="glibc.malloc.tcache_count=0") as window:
        window.expect(SENTENCE, "Paused in")
        window.keys("alt+1", "ctrl+shift+c", "ctrl+shift+c")
        window.find("The picture is copied")
        xdotool("key", "Escape", "Escape", "sleep", 1)
        window.until(lambda: not window.search("The picture is copied"), "both to go")
        window.quit()


def test_export_has_the_size_asked_for(home: Path) -> None:
    source, picture = write(home, "Leak.java", LEAK), home / "leak.png"

    def export(size: str) -> subprocess.CompletedProcess[str]:
        words = ["export", "--at", "Leak.java:9", "--page", "threads", "--size", size, "-o", picture, source]
        return subprocess.run([BUILD / "app" / "jvmscope", *words], capture_output=True, text=True)

    assert export("1280x720").stderr == ""
    assert struct.unpack(">II", picture.read_bytes()[16:24]) == (1280, 720)
    assert "out of view" in export("320x320").stderr
    refused = export("1280")
    assert refused.returncode == 2 and "--size" in refused.stderr


enter_private_desktop("1280x720")
run_tests(globals())

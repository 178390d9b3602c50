#!/usr/bin/python3 -B
"""Faults under the real window. It must keep answering, say what happened, and lose no edit."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

from inputs import DEMO, FORMS, IS_FULL, PAGES, bad_jars, bad_lessons, demo_lesson, endless_jar
from inputs import in_form, late_jar, lesson_text, native_lesson, odd_names_jar
from inputs import only_when_thorough

from driver import BUILD, ROOT, SENTENCE, Window, children_of, enter_private_desktop, go_to_line
from driver import choose_gbk, kill_all, main_class, processes, run_tests, write, xdotool


def visit_every_page(window: Window) -> None:
    """Ends on the Overview."""
    window.keys(*(f"alt+{number}" for number in [*range(len(PAGES)), PAGES.index("overview")]))


def test_endless_output(home: Path) -> None:
    for kind, sample in {"lines": "line ", "one-line": "0123456789"}.items():
        with Window([endless_jar(home), kind], home) as window:
            window.expect(SENTENCE, "Paused in")
            assert window.read("Output") == ""
            xdotool("key", "F9")
            window.expect("Output", sample)
            xdotool("sleep", 10 if IS_FULL else 0.5)
            window.keys("F5", "ctrl+F7")
            assert 1000 < len(window.read("Output")) < 100_000
            window.quit()


def test_endless_recursion_allocation_and_threads(home: Path) -> None:
    kinds = {"recursion": "StackOverflowError", "objects": "OutOfMemoryError"}
    for kind, error in (kinds | {"threads": "OutOfMemoryError"} if IS_FULL else kinds).items():
        heap = "-Xmx64m" if kind == "threads" else "-Xmx2m"
        with Window([heap, endless_jar(home), kind], home) as window:
            window.expect(SENTENCE, "Paused in")
            window.keys("F9")
            window.expect(SENTENCE, error)
            visit_every_page(window)
            window.keys("ctrl+F7")
            window.quit()


def test_the_default_heap_is_a_gigabyte(home: Path) -> None:
    body = """    System.out.println("limited " + (Runtime.getRuntime().maxMemory() <= 1 << 30));"""
    with Window([write(home, "Room.java", main_class("Room", body))], home) as window:
        window.expect(SENTENCE, "Paused in")
        window.keys("F9")
        window.expect("Output", "limited true")
        window.quit()


def test_odd_names_stay_text(home: Path) -> None:
    with Window([odd_names_jar(home)], home) as window:
        window.expect(SENTENCE, "Paused in")
        window.keys("F9")
        window.expect(SENTENCE, "<b>&amp;%s%n{0}")
        words = window.read(SENTENCE)
        assert len(words) < 2000 and not set(words) & set("\1\r\n\u202e\u2028"), words
        window.expect("Output", "<b>&amp;%s%n{0}")
        visit_every_page(window)
        window.keys("F9")
        window.expect(SENTENCE, "ended with exit status 1")
        window.quit()


def test_bad_jars(home: Path) -> None:
    for jar, complaint in bad_jars(home)[: None if IS_FULL else 2]:
        with Window([jar], home) as window:
            window.expect(SENTENCE, complaint)
            window.quit()


def test_bad_lessons(home: Path) -> None:
    for lesson, complaint in bad_lessons(home)[: None if IS_FULL else 1]:
        with Window([lesson], home) as window:
            window.expect(SENTENCE, complaint)
            assert len(window.read(SENTENCE)) < 2000
            window.quit()


def test_opening_a_lesson_runs_none_of_it(home: Path) -> None:
    trace = home / "trace"
    body = f'    new java.io.File("{trace}").mkdir();\n    int x = 1;\n    x++;'
    write(home, "Gift.java", main_class("Gift", body))
    stop = "Moment=end\nText=Too late\n[Action 1]\nMoment=Gift.java:5\nDo=load\nClass=java.util.Stack"
    text = lesson_text("Files=Gift.java", stop).replace("Format=1", "Format=2")
    with Window([write(home, "gift.jvmlesson", text)], home) as window:
        window.expect(SENTENCE, "Paused in Gift.main")
        window.find("0 / 1")
        assert not trace.exists()
        window.keys("Next")
        window.expect(SENTENCE, "ended with exit status 0")
        window.find("Too late")
        assert trace.exists()
        window.quit()


def test_a_huge_lesson_opens(home: Path) -> None:
    only_when_thorough()
    write(home, "Demo.java", DEMO)
    words = "<b>& " * 400_000
    stops = f"Moment=Demo.java:4\nText=first {words}\n[Stop 2]\nMoment={words}"
    stops += "".join(f"\n[Stop {n}]\nMoment=end\nText={words[:300]}" for n in range(3, 1001))
    lesson = write(home, "huge.jvmlesson", lesson_text(f"Title={words}\nFiles=Demo.java", stops))
    with Window([lesson], home) as window:
        window.find("0 / 1000")
        window.expect(SENTENCE, "Paused in")
        window.keys("Next")
        window.find("1 / 1000")
        window.keys("Next", "Next")
        window.expect(SENTENCE, "ended with exit status 0")
        window.quit()


def test_a_lesson_beside_a_gbk_source(home: Path) -> None:
    only_when_thorough()
    with Window([demo_lesson(home, FORMS[-1], FORMS[1])], home) as window:
        window.expect(SENTENCE, "Demo (1).java:3 is not UTF-8")
        choose_gbk(window)
        window.find("问候")
        window.expect("Source", DEMO)
        window.quit()


def test_choosing_gbk_keeps_an_edit(home: Path) -> None:
    only_when_thorough()
    write(home, "Demo.java", "").write_bytes(in_form(DEMO, FORMS[1]))
    with Window([write(home, "Caller.java", main_class("Caller", ""))], home) as window:
        window.expect(SENTENCE, "Paused in")
        go_to_line(window, 3)
        window.type("Demo.main(a);")
        window.keys("ctrl+r")
        choose_gbk(window)
        window.expect(SENTENCE, "Paused in")
        window.keys("F9")
        window.expect("Output", "你好")


def test_paging_a_gallery_that_is_not_laid_out_yet(home: Path) -> None:
    with Window([endless_jar(home)], home) as window:
        window.expect(SENTENCE, "Paused in")
        window.process.send_signal(signal.SIGSTOP)  # So that no frame comes between the keys.
        xdotool("key", "ctrl+l", "Tab", "Next", "Prior")
        window.process.send_signal(signal.SIGCONT)
        window.quit()


def test_another_build_draws_covers_anew(home: Path) -> None:
    """Each start has a home of its own, so that it opens on the gallery."""
    only_when_thorough()
    cache = home / "cache"

    def covers() -> set[Path]:
        return set(cache.glob("*/covers/" + "?" * 64))

    with Window([], home / "first", XDG_CACHE_HOME=str(cache)) as window:
        first = min(window.until(covers, "a cover"), key=os.path.getmtime)
    yesterday = int(time.time()) - 86400
    os.utime(first, (yesterday, yesterday))
    with Window([], home / "second", XDG_CACHE_HOME=str(cache)) as window:
        window.until(lambda: first.stat().st_mtime > yesterday, "the cover to be used again")

    os.utime(first, (yesterday, yesterday))
    earlier = covers()
    engine = BUILD / "engine" / "jvmscope-engine"
    engine.chmod(engine.stat().st_mode)  # Its status changes, as it would by an upgrade.
    with Window([], home / "third", XDG_CACHE_HOME=str(cache)) as window:
        window.until(lambda: covers() - earlier, "a new cover")
    assert first.stat().st_mtime == yesterday


def test_zooming_a_lesson_leaves_no_stale_size(home: Path) -> None:
    """GTK checks that sizes agree, and its warning is fatal."""
    only_when_thorough()
    with Window([ROOT / "examples" / "507-pretenuring"], home, LANGUAGE="zh_CN") as window:
        window.find("1 / 2")
        window.keys("Next", "ctrl+plus", "ctrl+plus", "ctrl+plus", "ctrl+0")
        window.quit()


def test_a_jar_replaced_during_the_run(home: Path) -> None:
    """The run fails as under java and keeps its past; a restart reads the jar that is there."""
    only_when_thorough()
    jar = late_jar(home)
    with Window([jar], home) as window:
        window.expect(SENTENCE, "Paused in")
        window.keys("F9")
        window.expect(SENTENCE, "waiting for input")
        jar.write_bytes(bytes(100))
        window.type("\n")
        window.expect(SENTENCE, "ClassNotFoundException (Late$Second)")
        visit_every_page(window)
        window.keys("alt+Home")
        window.expect(SENTENCE, "Paused in")
        window.keys("ctrl+r")
        window.expect(SENTENCE, "Invalid or corrupt jarfile")
        window.quit()


def test_a_native_method_that_never_returns(home: Path) -> None:
    with Window([native_lesson(home, "for (;;) pause();")], home) as window:
        window.expect(SENTENCE, "Paused in")
        xdotool("key", "F9")
        window.expect("Output", "calling")
        xdotool("key", "alt+4", "F5")  # A question and a pause, which the engine cannot hear.
        window.expect(SENTENCE, "Ctrl+R restarts")
        stuck = set(processes(window, "jvmscope-engine"))
        window.keys("ctrl+r")
        window.expect(SENTENCE, "Paused in")
        assert not stuck & set(children_of(window.process.pid))
        window.quit()


def test_saving_keeps_the_form(home: Path) -> None:
    source = write(home, "Demo (1).java", "")
    for form in FORMS[: None if IS_FULL else 1]:
        (home / "config/jvmscope/encodings.ini").unlink(missing_ok=True)
        source.write_bytes(in_form(DEMO, form))
        with Window([source], home) as window:
            if "gbk" in form:
                window.expect(SENTENCE, "Demo (1).java:3 is not UTF-8")
                choose_gbk(window)
            window.expect(SENTENCE, "Paused in")
            assert window.read("Source") == DEMO
            go_to_line(window, 1)
            window.type("\n")
            window.keys("ctrl+s")
            edited = window.read("Source")
            assert edited.count("\n") == DEMO.count("\n") + 1
            window.until(lambda: source.read_bytes() == in_form(edited, form), "the saved file")
            window.quit()


def test_a_misfiled_class_without_debug_information(home: Path) -> None:
    only_when_thorough()
    source = write(home, "Demo.java", f"package shop; class Part {{}} {DEMO}")
    subprocess.run(["javac", "-g:none", "-encoding", "UTF-8", "-d", home, source], check=True)
    with Window([(home / "shop/Demo.class").rename(home / "Demo (1).class")], home) as window:
        window.expect(SENTENCE, "Paused in Demo.main")
        window.keys("F7", "F8", "ctrl+F7")
        visit_every_page(window)
        window.keys("F9")
        window.expect("Output", "你好")
        window.quit()


def test_a_killed_engine(home: Path) -> None:
    """Without its leader the run keeps its past; without any process it can start again."""
    only_when_thorough()
    with Window([endless_jar(home), "spin"], home) as window:
        window.expect(SENTENCE, "Paused in")
        xdotool("key", "F9")
        window.expect(SENTENCE, "Running at full speed")
        os.kill(processes(window, "jvmscope-engine")[0], signal.SIGKILL)
        window.expect(SENTENCE, "The engine was ended by a signal")
        window.keys("alt+Home")
        window.expect(SENTENCE, "Killed. You can still go back")
        kill_all(processes(window, "jvmscope-engine"))
        window.keys("F7", "ctrl+r")
        window.expect(SENTENCE, "Paused in")
        window.quit()


def test_an_edit_outlives_kills_and_a_full_disk(home: Path) -> None:
    source = write(home, "Spin.java", main_class("Spin", "    for (long i = 0; ; i++) {}"))
    original = source.read_text()
    with Window([source], home) as window:
        window.expect(SENTENCE, "Paused in")
        go_to_line(window, 3)
        window.type(f" // {home.name}")  # New to the cache, so the compiler has to run.
        window.keys("ctrl+r")
        xdotool("key", "F9")
        window.until(lambda: len(processes(window, "jvmscope-engine")) > 4, "some checkpoints")
        window.keys("F5")
        kill_all(processes(window, "jvmscope-engine")[1:] + processes(window, "java"))
        window.keys("ctrl+F7", "alt+Home")
        window.type("!")
        window.keys("ctrl+r")
        window.expect(SENTENCE, "Paused in")

        room = resource.prlimit(window.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(window.process.pid, resource.RLIMIT_FSIZE, (20, room[1]))
        xdotool("key", "ctrl+s")
        window.find("The File Was Not Saved")
        assert source.read_text() == original and list(source.parent.iterdir()) == [source]
        resource.prlimit(window.process.pid, resource.RLIMIT_FSIZE, room)
        window.focus("^The File Was Not Saved")
        xdotool("key", "Escape")
        window.focus()
        window.keys("ctrl+s")
        window.until(lambda: f"// {home.name}!" in source.read_text(), "the saved file")
        window.quit()


def holdings(window: Window) -> tuple[int, int, int, int]:
    """Kilobytes of its own, descriptors, threads, and processes with zombies among them."""
    folder = Path(f"/proc/{window.process.pid}")
    status = dict(line.split(":", 1) for line in (folder / "status").read_text().splitlines())
    counts = [len(os.listdir(folder / part)) for part in ("fd", "task")]
    return int(status["RssAnon"].split()[0]), *counts, len(children_of(window.process.pid))


def test_restarts_hold_nothing(home: Path) -> None:
    def restart(times: int) -> None:
        for _ in range(times):
            window.keys("ctrl+r")
            window.expect(SENTENCE, "Paused in")
            window.keys("F9")
            window.expect("Output", "done")

    def settled() -> tuple[int, int, int, int] | None:
        earlier = holdings(window)
        time.sleep(1)
        return earlier if holdings(window)[1:] == earlier[1:] else None

    source = write(home, "Short.java", main_class("Short", '    System.out.println("done");'))
    with Window([source], home) as window:
        window.expect(SENTENCE, "Paused in")
        restart(50 if IS_FULL else 4)
        before = window.until(settled, "the forks that a paused run keeps ready")
        for _ in range(10):
            restart(100 if IS_FULL else 1)
            print("# kB, descriptors, threads, processes:", holdings(window), flush=True)
        # GLib's pool of threads breathes, and a run may have taken one more checkpoint.
        slack = (3000, 2, 3, 2)
        window.until(
            lambda: all(now <= was + more for now, was, more in zip(holdings(window), before, slack)),
            f"the window to hold no more than {before}",
        )
        window.quit()


enter_private_desktop()
run_tests(globals())

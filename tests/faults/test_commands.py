#!/usr/bin/python3 -B
"""Endless programs, bad archives, odd names and a full disk, through the commands. Each run has a
cap on memory and processor time, so a refusal that comes late fails."""

import itertools
import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import quote
from unittest import SkipTest
from xml.etree import ElementTree

from inputs import DEMO, ENDLESS, FORMS, IS_FULL, ODD_NAME, PAGES, bad_jars, bad_lessons
from inputs import demo_lesson, endless_jar, late_jar, lesson_text, native_lesson, odd_names_jar
from inputs import only_when_thorough

from driver import BUILD, TIMEOUT, children_of, run_tests, write

CPU_SECONDS = 20
MEMORY_KB = 800_000
ENVIRONMENT = os.environ | {
    "LC_ALL": "C.UTF-8",
    "LANGUAGE": "en",
    "XDG_CACHE_HOME": str(BUILD / "test-cache"),
}
# In a mount namespace of its own, this puts a small, full file system on the folder $0.
FILL_THEN_RUN = 'mount -t tmpfs -o size=4k none "$0" && echo > "$0/filler" && exec "$@"'


def start(
    *words: object, file_size: int | None = None, full_disk: Path | None = None, **variables: str
) -> subprocess.Popen[bytes]:
    def set_caps() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        if file_size is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))

    command = [str(BUILD / "app" / "jvmscope"), *map(str, words)]
    if full_disk:
        command = ["unshare", "-Urm", "sh", "-c", FILL_THEN_RUN, str(full_disk), *command]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, env=ENVIRONMENT | variables, preexec_fn=set_caps, **pipes)


def finish(process: subprocess.Popen[bytes], status: int, complaint: str = "") -> bytes:
    """The engine reserves far more addresses than it uses, so memory is judged by its peak."""
    try:
        output, errors = process.communicate(b"\n", TIMEOUT)
    finally:
        process.kill()
    assert process.returncode == status and complaint.encode() in errors, (process, errors[:900])
    assert not complaint or status == 0 or len(errors) < 100_000, errors[:900]
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < MEMORY_KB, process
    return output


def test_endless_programs_meet_a_limit(home: Path) -> None:
    for kind, complaint in {
        "recursion": "java.lang.StackOverflowError",
        "arrays": "java.lang.OutOfMemoryError: Java heap space",
        "objects": "java.lang.OutOfMemoryError",
        "text": "java.lang.OutOfMemoryError: Java heap space",
    }.items():
        finish(start("run", "-Xmx4m", endless_jar(home), kind), 1, complaint)


def test_endless_threads(home: Path) -> None:
    run = start("run", endless_jar(home), "threads")
    finish(run, 1, "java.lang.OutOfMemoryError: unable to create native thread")


def test_an_endless_trace_ends_with_its_reader(home: Path) -> None:
    run = start("trace", "--events", "exception", endless_jar(home), "throws")
    assert run.stdout and json.loads(run.stdout.readline())["kind"] == "exception.throw"
    run.stdout.close()
    assert run.wait(TIMEOUT) in (1, -signal.SIGPIPE)


def test_bad_jars(home: Path) -> None:
    for jar, complaint in bad_jars(home):
        finish(start("run", jar), 1, complaint)
    finish(start("class", home / "huge.jar", "A"), 1, "larger than 64 MB")
    finish(start("state", "--at", 0, home / "cut.jar"), 1, "Invalid or corrupt jarfile")


def test_lessons_as_students_save_them(home: Path) -> None:
    """Every form of the lesson with every form of its source unpacks into the same folder."""
    choices = home / "jvmscope" / "encodings.ini"
    choices.parent.mkdir()
    pairs = itertools.product(FORMS, FORMS) if IS_FULL else zip(FORMS, reversed(FORMS))
    for form, source_form in pairs:
        lesson = demo_lesson(home, form, source_form)
        options = ["--encoding", "GBK"] if "gbk" in form + source_form else []
        if options:
            finish(start("run", lesson), 1, "--encoding GBK")
        if options and any(each[:2] == ("utf-8", "") for each in (form, source_form)):
            # --encoding would cover both files, so this is the choice that the window remembers.
            in_gbk = lesson if "gbk" in form else lesson.with_name("Demo (1).java")
            choices.write_text(f"[Encodings]\n{quote(str(in_gbk.resolve()))}=GBK\n")
            options = []
        run = start("run", *options, lesson, XDG_CONFIG_HOME=str(home))
        assert finish(run, 0) == "你好\n".encode(), (form, source_form)
        choices.unlink(missing_ok=True)


def test_bad_lessons(home: Path) -> None:
    for lesson, complaint in bad_lessons(home):
        finish(start("run", lesson), 1, complaint)


def test_the_engine_fails_in_the_users_language(home: Path) -> None:
    words = ["state", "--at", 0, "-XX:+UseShenandoahGC", endless_jar(home)]
    complaint = "没有 -XX:+UseShenandoahGC 所选的收集器；最接近的是 --gc zgc，它也在程序运行时移动对象"
    finish(start(*words, LANGUAGE="zh_CN"), 1, complaint)
    crash = start("trace", native_lesson(home, "*(volatile int *)0 = 0;"), LANGUAGE="zh_CN")
    finish(crash, 1, "liblib.so 中的本地方法 void Native.call() 因 SIGSEGV 而崩溃")


def test_a_compiler_killed_at_work(home: Path) -> None:
    only_when_thorough()
    run = start("run", ENDLESS, XDG_CACHE_HOME=str(home))
    while run.poll() is None and not children_of(run.pid):
        time.sleep(0.005)
    (compiler,) = children_of(run.pid)
    while Path(f"/proc/{compiler}/exe").resolve().name != "java":
        time.sleep(0.005)
    os.kill(compiler, signal.SIGKILL)
    finish(run, 1, "the compiler failed: its process ended")


def test_slides_with_huge_captions(home: Path) -> None:
    only_when_thorough()
    write(home, "Demo.java", DEMO)
    words = "<b>& " * 1_000_000
    text = lesson_text(f"Title={words}\nFiles=Demo.java", f"Moment=Demo.java:4\nText={words}")
    finish(start("export", "-o", home / "slides.pdf", write(home, "huge.jvmlesson", text)), 0)
    assert (home / "slides.pdf").read_bytes().startswith(b"%PDF")


def test_a_jar_replaced_during_the_run(home: Path) -> None:
    """The program fails as it does under java, and its past can still be visited."""
    jar = late_jar(home)
    run = start("state", "--at", "end,Late.java:7,0,end", "-o", home / "states", jar)
    assert run.stdout and run.stdout.readline() == b"ready\n"
    jar.write_bytes(bytes(100))
    finish(run, 0, "java.lang.NoClassDefFoundError: Late$Second")
    states = [json.loads(line) for line in (home / "states").read_text().splitlines()]
    assert [state.get("exit_status") for state in states] == [1, None, None, 1]


def test_every_string_and_number_is_json(home: Path) -> None:
    program, result = Path(__file__).parent / "programs" / "AwkwardValues.java", home / "result"
    finish(start("state", "--at", "end", "-o", result, program), 0)
    objects = json.loads(result.read_text("utf-8"))["heap"]["objects"]
    texts = [each.get("text") for each in objects]
    assert "".join(map(chr, range(1, 32))) + '"\\\x7f\u2028\U0001f600' in texts
    assert "a\ufffdb\ufffd\ufffd" in texts
    arrays = {each["class"]: each.get("elements") for each in objects}
    assert arrays["double[]"] == [1e20, -1e22, 1e300, 1e-7, 2.0, 5e-324, "NaN", "-Infinity"]
    assert arrays["float[]"] == [1e30, "Infinity"]

    finish(start("trace", "--events", "exception", "-o", result, program), 0)
    thrown = json.loads(result.read_text("utf-8").split("\n")[0])
    assert (thrown["message"], thrown["thread"]) == ("\x1fa\ufffdb\ufffd\ufffd", "\x1f\ufffd")


def test_odd_names_stay_text(home: Path) -> None:
    jar, result = odd_names_jar(home), home / "result"
    finish(start("state", "--at", "Names.java:18", "-o", result, jar), 0)
    state = json.loads(result.read_bytes())
    assert f"Names${ODD_NAME}" in [each["name"] for each in state["classes"]]
    assert state["threads"][0]["name"].startswith("<b>&amp;%s%n{0}")

    finish(start("trace", "-o", result, jar), 1)
    events = [json.loads(line) for line in result.read_bytes().split(b"\n")[:-1]]
    assert f"Names${ODD_NAME}" in [event.get("class") for event in events]

    for words in ([], [f"Names${ODD_NAME}"], ["Names"]):
        listing = finish(start("class", jar, *words), 0)
        assert b"<b>&" in listing and not set(listing) & set(b"\0\1\x1b\r"), words

    for page in PAGES:
        words = ["--at", "Names.java:18", "--page", page, "-o", home / "page.svg", jar]
        finish(start("export", *words, G_DEBUG="fatal-warnings"), 0)
        ElementTree.parse(home / "page.svg")
    for name, mark in {"page.png": b"\x89PNG", "page.pdf": b"%PDF"}.items():
        words = ["--at", "Names.java:18", "-o", home / name, jar]
        finish(start("export", *words, G_DEBUG="fatal-warnings"), 0)
        assert (home / name).read_bytes().startswith(mark)


def test_a_limit_on_file_size(home: Path) -> None:
    jar, picture, complaint = endless_jar(home), home / "old.svg", "File too large"
    picture.write_text("kept")
    finish(start("export", "--at", 0, "-o", picture, jar, "spin", file_size=60_000), 1, complaint)
    assert picture.read_text() == "kept"
    finish(start("trace", "-o", home / "events", jar, "throws", file_size=1 << 20), 1, complaint)
    finish(start("run", ENDLESS, file_size=100, XDG_CACHE_HOME=str(home)), 1, complaint)


def test_an_unwritable_export_is_named(home: Path) -> None:
    picture, page = home / "missing" / "a.svg", home / "missing" / "a.html"
    demo = write(home, "Demo.java", DEMO)
    finish(start("export", "--at", 0, "-o", picture, demo), 1, f"cannot write to {picture}: No such")
    finish(start("export", "-o", page, demo), 1, f"cannot write to {page}: No such")


def test_a_full_disk(home: Path) -> None:
    only_when_thorough()
    disk, complaint = home / "disk", "No space left on device"
    disk.mkdir()
    if subprocess.run(["unshare", "-Urm", "mount", "-t", "tmpfs", "none", disk]).returncode:
        raise SkipTest("this system lets no process mount a file system of its own")
    lesson = demo_lesson(home, FORMS[-1], FORMS[-1])
    finish(start("run", lesson, full_disk=disk, XDG_CACHE_HOME=str(disk)), 1, "write to the cache")
    finish(start("export", "-o", disk / "slides.pdf", lesson, full_disk=disk), 1, complaint)
    finish(start("state", "--at", 0, "-o", disk / "state", lesson, full_disk=disk), 1, complaint)
    finish(start("run", native_lesson(home, ""), full_disk=disk, TMPDIR=str(disk)), 1, complaint)


run_tests(globals())

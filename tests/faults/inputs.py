"""Damaged, huge and oddly named programs, made afresh for each test."""

import fcntl
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from unittest import SkipTest

sys.path.append(str(Path(__file__).resolve().parents[1] / "ui"))
from driver import BUILD, write  # noqa: E402

PROGRAMS = Path(__file__).resolve().parent / "programs"
ENDLESS = PROGRAMS / "Endless.java"
PAGES = ["objects", "overview", "loaders", "methods", "heap", "threads", "jit"]
IS_FULL = os.environ.get("JVMSCOPE_TEST_FULL") == "1"
ODD_NAME = "<b>&%s\1\n"
DEMO = """\
public class Demo {
  public static void main(String[] a) {
    String word = "你好";
    System.out.println(word);
  }
}
"""
# An encoding, a byte-order mark and a line end.
FORMS = [("utf-16-le", "\ufeff", "\r\n"), ("gbk", "", "\r\n"), ("utf-8", "\ufeff", "\r\n")]
FORMS += [("utf-16-be", "\ufeff", "\n"), ("utf-8", "", "\r"), ("utf-8", "", "\n")]


def only_when_thorough() -> None:
    if not IS_FULL:
        raise SkipTest("JVMSCOPE_TEST_FULL=1 runs it")


def in_form(text: str, form: tuple[str, str, str]) -> bytes:
    encoding, mark, line_end = form
    return (mark + text.replace("\n", line_end)).encode(encoding)


def lesson_text(keys: str, stop: str) -> str:
    return f"[Lesson]\nFormat=1\n{keys}\n[Stop 1]\n{stop}\n[End]\n"


def demo_lesson(
    home: Path, form: tuple[str, str, str], source_form: tuple[str, str, str]
) -> Path:
    """As it might come out of a student's downloads."""
    text = lesson_text("Title=问候\nFiles='Demo (1).java'", "Moment=Demo (1).java:4\nText=你好")
    write(home, "Demo (1).java", "").write_bytes(in_form(DEMO, source_form))
    lesson = write(home, "第一课 (1).jvmlesson", "")
    lesson.write_bytes(in_form(text, form))
    return lesson


def bad_lessons(home: Path) -> list[tuple[Path, str]]:
    """Each with what opening it must say."""
    write(home, "Demo.java", DEMO)
    whole = lesson_text("Files=Demo.java", "Moment=end")
    texts = {
        "cut short": whole[:-7],
        "which is not a key-value pair": whole + "x" * (15 << 20),
        "not a plain path": whole.replace("Demo", "a/" * 100_000 + "Demo"),
        "limit of 16 MB": whole + "\n" * (16 << 20),
        "at most 1000 stops": whole + "".join(f"[Stop {n}]\n" for n in range(300_000)),
    }
    return [
        (write(home, f"{number}.jvmlesson", text), complaint)
        for number, (complaint, text) in enumerate(texts.items())
    ]


def native_lesson(home: Path, body: str) -> Path:
    """Its program runs for long enough to be watched, and then calls C code with this body."""
    (home / "lib").mkdir()
    (home / "lib" / "lib.c").write_text(f"#include <unistd.h>\nvoid Java_Native_call(void) {{ {body} }}")
    shutil.copy(PROGRAMS / "Native.java", home)
    keys = "Libraries=lib\nOptions=-Djava.library.path=${lib}\nFiles=Native.java lib/lib.c"
    (home / "lesson.jvmlesson").write_text(lesson_text(keys, "Moment=Native.main@0"))
    return home / "lesson.jvmlesson"


def late_jar(home: Path) -> Path:
    return write_jar(home / "late.jar", "Late", compile_classes(PROGRAMS / "Late.java").items())


def compile_classes(source: Path) -> dict[str, bytes]:
    """Compiled once, for every test of this build."""
    folder = BUILD / "test-cache" / "faults" / f"{source.stem}-{source.stat().st_mtime_ns}"
    with source.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Tests run side by side.
        if not folder.exists():
            draft = Path(tempfile.mkdtemp(dir=BUILD))
            subprocess.run(["javac", "-g", "--release", "17", "-d", draft, source], check=True)
            folder.parent.mkdir(parents=True, exist_ok=True)
            draft.rename(folder)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def write_jar(path: Path, main: str, entries: Iterable[tuple[str, bytes]]) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as jar:
        jar.writestr("META-INF/MANIFEST.MF", f"Main-Class: {main}\n")
        for name, contents in entries:
            jar.writestr(name, contents)
    return path


def odd_names_jar(home: Path) -> Path:
    """The class file format allows names that Java source does not."""
    entries = [
        (name.replace("Qqqqqqqq", ODD_NAME), contents.replace(b"Qqqqqqqq", ODD_NAME.encode()))
        for name, contents in compile_classes(PROGRAMS / "Names.java").items()
    ]
    return write_jar(home / "<i>&%n\1.jar", "Names", entries)


def class_file(name: str, parent: str) -> bytes:
    """A class whose main method just returns."""
    texts = [name, parent, "main", "([Ljava/lang/String;)V", "Code"]
    pool = b"".join(struct.pack(">BH", 1, len(text)) + text.encode() for text in texts)
    pool += struct.pack(">BHBH", 7, 1, 7, 2)
    method = struct.pack(">5HIHHIBHH", 9, 3, 4, 1, 5, 13, 0, 1, 1, 0xB1, 0, 0)
    header = struct.pack(">IHHH", 0xCAFEBABE, 0, 61, 8)
    return header + pool + struct.pack(">6H", 0x21, 6, 7, 0, 0, 1) + method + b"\0\0"


def inheritance_jar(path: Path, depth: int) -> Path:
    parents = [f"C{level}" for level in range(1, depth)] + ["java/lang/Object"]
    entries = ((f"C{n}.class", class_file(f"C{n}", parent)) for n, parent in enumerate(parents))
    return write_jar(path, "C0", entries)


def endless_jar(home: Path) -> Path:
    return write_jar(home / "endless.jar", "Endless", compile_classes(ENDLESS).items())


def bad_jars(home: Path) -> list[tuple[Path, str]]:
    """Each with what running it must say."""

    def jar_of(name: str, contents: bytes) -> Path:
        return write_jar(home / name, "A", [("A.class", contents)])

    good = class_file("A", "java/lang/Object")
    cut = jar_of("cut.jar", good)
    cut.write_bytes(cut.read_bytes()[:-30])
    return [
        (cut, "Invalid or corrupt jarfile"),
        (jar_of("short.jar", good[:-9]), "Truncated class file"),
        (jar_of("huge.jar", bytes(65 << 20)), "Incompatible magic value 0"),
        (jar_of("ring.jar", class_file("A", "A")), "ClassCircularityError"),
        (inheritance_jar(home / "deep.jar", 2100), "StackOverflowError"),
    ]

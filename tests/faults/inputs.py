"""Damaged, huge and oddly named programs, made afresh for each test."""

import struct
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "ui"))
from driver import BUILD

PROGRAMS = Path(__file__).resolve().parent / "programs"
ENDLESS = PROGRAMS / "Endless.java"
PAGES = ["overview", "loaders", "methods", "heap", "threads", "jit"]
ODD_NAME = "<b>&%s\1\n"


def compile_classes(source: Path) -> dict[str, bytes]:
    """Compiled once, for every test of this build."""
    folder = BUILD / "test-cache" / "faults" / f"{source.stem}-{source.stat().st_mtime_ns}"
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

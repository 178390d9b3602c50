"""What jvmscope needs of a system, gathered in one folder: libraries, their data, fonts and a JDK.
The folder is laid out like the conda environment, whose libraries find each other by relative paths.
app/bundle.c tells them where their data is."""

import os
import re
import shutil
import sys
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from toolchain import CONDA, DEBIAN, DEBIAN_LIBRARIES, GLIBC, HERE, JDK, TOOL_PREFIX, run

GLIBC_LIBRARY = re.compile(r"(ld-linux-x86-64|lib(c|m|dl|pthread|rt|resolv|util))\.so\.\d+")
# It has to match the machine's own daemon, and is there wherever that is.
IBUS_LIBRARY = "libibus-1.0.so.5"

CONDA_DATA = """etc/fonts/conf.d share/X11/xkb share/glib-2.0/schemas/org.gtk.gtk4.* share/gtksourceview-5
    share/icons/hicolor/index.theme share/icons/Adwaita/index.theme share/icons/Adwaita/16x16
    share/icons/Adwaita/scalable share/icons/Adwaita/symbolic""".split()
# Bold Chinese would add 14 MB to the archive, so Fontconfig thickens the regular face.
DEBIAN_DATA = """share/fonts/*/cantarell share/fonts/*/dejavu/DejaVuSans*
    share/fonts/*/noto/NotoSansCJK-Regular.ttc share/mime/packages""".split()
JDK_LEFT_OUT = "jmods man lib/fonts lib/server/classes_nocoops.jsa lib/src.zip lib/ct.sym".split()
JDK_SOURCES = ("java.base/", "java.logging/", "java.sql/")


def files_in(folder: Path) -> Iterator[Path]:
    return (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink())


def binaries_in(folder: Path) -> Iterator[Path]:
    for path in files_in(folder):
        with path.open("rb") as file:
            if file.read(4) == b"\x7fELF":
                yield path


def forget_build_folder(contents: bytes) -> bytes:
    """conda writes its folder into the libraries. On a user's machine anybody might own that path,
    and have plug-ins loaded from it. Each C string is shortened in place."""
    folder = os.fsencode(CONDA)

    def replace(string: re.Match[bytes]) -> bytes:
        return string[0].replace(folder, b"/dev/null").ljust(len(string[0]), b"\0")

    return re.sub(re.escape(folder) + rb"[^\0]*", replace, contents)


class Runtime:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.originals: set[Path] = set()  # their packages' licences go with them

    def copy(self, source: Path, relative: Path | str) -> None:
        target = self.folder / relative
        if source.is_dir():
            for child in source.iterdir():
                self.copy(child, Path(relative, child.name))
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(forget_build_folder(source.read_bytes()))
        shutil.copymode(source, target)
        self.originals.add(source.resolve())

    def copy_matching(self, prefix: Path, patterns: Sequence[str]) -> None:
        for pattern in patterns:
            for source in list(prefix.glob(pattern)) or sys.exit(f"{prefix} has no {pattern}"):
                self.copy(source, source.relative_to(prefix))

    def add_data(self, languages: Sequence[str]) -> None:
        self.copy_matching(CONDA, CONDA_DATA)
        self.copy_matching(DEBIAN / "usr", DEBIAN_DATA)
        for language in languages:
            messages = f"share/locale/{language}/LC_MESSAGES"
            self.copy_matching(CONDA, [f"{messages}/glib20.mo", f"{messages}/libadwaita.mo"])
            self.copy_matching(DEBIAN / "usr", [f"{messages}/gtk40.mo", f"{messages}/gtksourceview-5.mo"])
        shutil.copy(HERE / "fonts.conf", self.folder / "etc/fonts")
        run(CONDA / "bin/glib-compile-schemas", self.folder / "share/glib-2.0/schemas")
        self.compile_file_types()

    def compile_file_types(self) -> None:
        folder = self.folder / "share/mime"
        run("env", f"XDG_DATA_DIRS={folder.parent}", "PKGSYSTEM_ENABLE_FSYNC=0",
            "update-mime-database", folder)
        for part in folder.iterdir():
            if part.is_dir():
                shutil.rmtree(part)

    def add_input_methods(self) -> None:
        """Under X11, GTK 4 needs a module for each. They have a folder each, to be offered singly."""
        for module in DEBIAN_LIBRARIES.glob("gtk-4.0/*/immodules/libim-*.so"):
            self.copy(module, f"lib/input-methods/{module.stem}/immodules/{module.name}")

    def add_jdk(self) -> None:
        """Every module stays, so that a program finds what it would in any other JDK."""
        for source in JDK.rglob("*"):
            if source.is_file() and not any(source.is_relative_to(JDK / part) for part in JDK_LEFT_OUT):
                self.copy(source, source.relative_to(CONDA))
        self.store_zip(JDK / "lib/ct.sym", ("",))
        self.store_zip(JDK / "lib/src.zip", JDK_SOURCES)

    def store_zip(self, source: Path, folders: tuple[str, ...]) -> None:
        """xz packs a zip several times smaller if its entries are not compressed already."""
        target = self.folder / source.relative_to(CONDA)
        with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
            for entry in old.infolist():
                if entry.filename.startswith(folders):
                    new.writestr(entry, old.read(entry), zipfile.ZIP_STORED)

    def add_libraries(self, top: Path) -> None:
        """Adds whatever the binaries under `top` are linked to, and refuses any that needs a later glibc."""
        waiting = list(binaries_in(top))
        present = {binary.name for binary in waiting} | {IBUS_LIBRARY}
        while waiting:
            binary = waiting.pop()
            headers = run(f"{TOOL_PREFIX}objdump", "--private-headers", "--section-headers", binary)
            check_glibc(binary, headers)
            if ".debug_info" in headers:
                run(f"{TOOL_PREFIX}strip", "--strip-debug", binary)
            for name in re.findall(r"NEEDED +(\S+)", headers):
                if name not in present and not GLIBC_LIBRARY.fullmatch(name):
                    self.copy(find_library(name, binary), f"lib/{name}")
                    present.add(name)
                    waiting.append(self.folder / "lib" / name)

    def link(self, binary: Path) -> None:
        """Unlike a RUNPATH, an RPATH serves the libraries' own needs too, and LD_LIBRARY_PATH cannot
        put another GLib before it."""
        libraries = os.path.relpath(self.folder / "lib", binary.parent)
        run(CONDA / "bin/patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN/{libraries}", binary)
        binary.write_bytes(forget_build_folder(binary.read_bytes()))


def find_library(name: str, user: Path) -> Path:
    for folder in (DEBIAN_LIBRARIES, CONDA / "lib"):
        if (folder / name).exists():
            return folder / name
    sys.exit(f"{user.name} needs {name}: add its package to {HERE / 'toolchain.py'}")


def check_glibc(binary: Path, headers: str) -> None:
    for minor in re.findall(r"\bGLIBC_2\.(\d+)", headers):
        if int(minor) > int(GLIBC.removeprefix("2.")):
            sys.exit(f"{binary.name} needs glibc 2.{minor}, and the bundle only {GLIBC}. "
                     "Make it on Debian 12.")

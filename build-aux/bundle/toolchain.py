"""Fetches what the bundle is made of, and builds jvmscope against it. conda-forge has a compiler, GTK
and a JDK that need only glibc 2.28; Debian has the rest. All of it is kept for the next time."""

import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[1]
WORK = TOP / "build-bundle"
CONDA = WORK / "conda"
DEBIAN = WORK / "debian"
DEBIAN_LIBRARIES = DEBIAN / "usr/lib/x86_64-linux-gnu"
JDK = CONDA / "lib/jvm"
TOOL_PREFIX = f"{CONDA}/bin/x86_64-conda-linux-gnu-"
GLIBC = "2.28"

CONDA_PACKAGES = f"""gcc_impl_linux-64=16 sysroot_linux-64={GLIBC} pkg-config patchelf openjdk=21
    gtk4=4.22 libadwaita gtksourceview adwaita-icon-theme glib json-glib libffi zlib
    expat xorg-xorgproto libxml2-devel liblzma-devel""".split()
# conda-forge's minizip is another library of the same name, and its GTK has no translations.
DEBIAN_PACKAGES = """libzydis-dev libzydis4.0 libzycore-dev libminizip-dev libminizip1
    ibus-gtk4 fcitx5-frontend-gtk4 libfcitx5gclient2 libgtk-4-common libgtksourceview-5-common
    fonts-cantarell fonts-dejavu-core fonts-noto-cjk shared-mime-info""".split()


def run(*command: object, folder: Path | None = None) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def fetch_conda(packages: Sequence[str]) -> None:
    channel = ["--override-channels", "--channel", "conda-forge"]
    run("micromamba", "create", "--quiet", "--yes", "--prefix", CONDA, *channel, *packages)


def fetch_debian(packages: Sequence[str]) -> None:
    """They are unpacked here, not installed, so the system's own input methods stay as they are."""
    DEBIAN.mkdir()
    run("apt-get", "-qq", "-o", "APT::Sandbox::User=root", "download", *packages, folder=DEBIAN)
    for package in DEBIAN.glob("*.deb"):
        run("dpkg-deb", "--extract", package, DEBIAN)
    # This pkg-config takes the folder two above a description for its prefix.
    (DEBIAN_LIBRARIES / "pkgconfig").rename(DEBIAN / "usr/lib/pkgconfig")


def keep_fetched(folder: Path, packages: Sequence[str], fetch: Callable[[Sequence[str]], None]) -> None:
    stamp = folder / "fetched"
    wanted = "\n".join([str(folder), *packages])
    if not stamp.exists() or stamp.read_text() != wanted:
        for stale in (folder, WORK / "build"):
            shutil.rmtree(stale, ignore_errors=True)
        fetch(packages)
        stamp.write_text(wanted)


def fetch() -> None:
    keep_fetched(CONDA, CONDA_PACKAGES, fetch_conda)
    keep_fetched(DEBIAN, DEBIAN_PACKAGES, fetch_debian)


def build_and_install(destination: Path) -> None:
    build = WORK / "build"
    os.environ.update(
        CC=f"{'ccache ' if shutil.which('ccache') else ''}{TOOL_PREFIX}gcc",
        AR=f"{TOOL_PREFIX}ar",
        JAVA_HOME=str(JDK),
        PKG_CONFIG=f"{CONDA}/bin/pkg-config",
        PKG_CONFIG_PATH="",
        PKG_CONFIG_LIBDIR=f"{CONDA}/lib/pkgconfig:{CONDA}/share/pkgconfig:{DEBIAN}/usr/lib/pkgconfig",
    )
    compiling = f"-include {HERE}/old-glibc.h -isystem {DEBIAN}/usr/include -isystem {CONDA}/include"
    linking = f"-L{DEBIAN_LIBRARIES} -L{CONDA}/lib -Wl,-rpath-link,{CONDA}/lib -pthread -ldl -lrt"
    options = ["--prefix=/", "-Doptimization=2", "-Ddebug=false"]
    options += [f"-Dc_args={compiling}", f"-Dc_link_args={linking}"]
    run(TOP / "build-aux/compile", build, *options, "--", "product")
    run("meson", "install", "-C", build, "--no-rebuild", "--quiet", "--destdir", destination)

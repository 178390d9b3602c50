#!/usr/bin/python3 -B
"""The bundle, as a student gets it: unpacked by an ordinary user in a minimal Debian 11, which has no
Java, GTK or fonts. It needs micromamba, and root or sudo, so only the full run makes it.

JVMSCOPE_BUNDLE names an archive to test instead, and JVMSCOPE_PICTURES a folder for screenshots."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from driver import ROOT, SENTENCE, Window, descendants, enter_private_desktop, main_class, run_tests, write, xdotool

SYSTEM = ROOT / "build-bundle" / "bullseye"
HOME = "/home/张 三"
FOLDER = f"{HOME}/下载 (1)"
JVMSCOPE = f"{FOLDER}/jvmscope"
LESSONS = f"{FOLDER}/share/jvmscope/examples"
SHARED = "/tmp/desktop"  # what this machine's desktop shares with the system
STUDENT = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]

COURSEWORK = """\
import java.nio.file.*;
import java.util.*;

public class Marks {
    public static void main(String[] args) throws Exception {
        int total = 0;
        for (int mark : new int[] {70, 80, 90})
            total += mark;
        Files.write(Paths.get("成绩.txt"), Arrays.asList("平均 " + total / 3));
        System.out.println(Files.readAllLines(Paths.get("成绩.txt")));
        System.out.println(java.time.DayOfWeek.MONDAY.getDisplayName(java.time.format.TextStyle.FULL, Locale.CHINA));
        System.out.println("中文".getBytes("GBK").length + " " + java.sql.Date.valueOf("2024-02-29"));
        System.out.println(java.security.MessageDigest.getInstance("SHA-256").digest().length);
    }
}
"""
PRINTED = "[平均 80]\n星期一\n4 2024-02-29\n32\n"

# The desktop's own accessibility bus lets no other user in.
BUS = """<busconfig><listen>unix:path={}</listen><policy context="default">
<allow user="{}"/><allow user="nobody"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""


def as_root(*command: object) -> list[str]:
    return [str(word) for word in (ROOT / "build-aux/clean-system", "bullseye", SYSTEM, *command)]


def as_student(*command: object, **variables: str) -> list[str]:
    variables = {"HOME": HOME, "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"} | variables
    return as_root(*STUDENT, "env", "-i", "-C", HOME, *map("=".join, variables.items()), *command)


def output(command: list[str], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, ""), done
    return done.stdout


def save(name: str, text: str) -> None:
    output(as_student("install", "-D", "/dev/null", name))
    output(as_student("tee", name), text)


def unpack(archive: str) -> None:
    subprocess.run(as_root(), check=True)  # makes the system
    output(as_root("sh", "-c", 'rm -rf "$0" "$1" && install -d -o nobody "$0"', HOME, SHARED))
    # A minimal system has no xz.
    with subprocess.Popen(["xz", "--decompress", "--stdout", archive], stdout=subprocess.PIPE) as xz:
        subprocess.run(as_student("tar", "--extract"), stdin=xz.stdout, check=True)
    (top,) = output(as_student("ls", "-A")).split()
    output(as_student("mv", top, FOLDER))


def outside(path: str) -> Path:
    return SYSTEM / path.lstrip("/")


@contextmanager
def service(*command: object, socket: Path | None = None, **variables: str) -> Iterator[None]:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(list(map(str, command)), env=os.environ | variables, stdout=quiet, stderr=quiet) as process:
        try:
            while socket and not socket.exists():
                assert process.poll() is None, f"{command[0]} ended"
                time.sleep(0.05)
            if socket:
                socket.chmod(0o777)
            yield
        finally:
            process.terminate()


def take_picture(window: Window, name: str) -> None:
    if folder := os.environ.get("JVMSCOPE_PICTURES"):
        window.screenshot(Path(folder, f"{name}.png"))


def applications() -> list:
    import pyatspi

    return [application for application in pyatspi.Registry.getDesktop(0) if application]


class StudentsWindow(Window):
    """It must start without a word on the terminal."""

    def __init__(self, arguments: list[str], home: Path, **variables: str) -> None:
        self.variables = {
            "DISPLAY": os.environ["DISPLAY"],
            "XAUTHORITY": f"{SHARED}/Xauthority",
            "AT_SPI_BUS_ADDRESS": f"unix:path={SHARED}/bus",
            "LANG": "C.UTF-8",
        } | variables
        self.program = as_student(JVMSCOPE, **self.variables)
        self.earlier = applications()
        self.complaints = home / "complaints"
        with self.complaints.open("w") as errors:
            super().__init__(arguments, home, errors)

    def __exit__(self, *failure: object) -> None:
        super().__exit__(*failure)
        assert self.complaints.read_text() == "", self.complaints.read_text()

    def find_application(self):
        """Its process is not the one that was started. One that has just ended may still be listed."""
        return next((found for found in applications() if found not in self.earlier and found.childCount), None)

    def focus(self, title: str = "jvmscope$") -> None:
        if "WAYLAND_DISPLAY" in self.variables:
            self.until(lambda: self.frame_is("ACTIVE"), "Weston to pass the keyboard on")
        else:
            super().focus(title)


class BundledWindow(Window):
    """On this machine, which has a desktop's things: another GTK, and an input method."""

    program = [str(outside(JVMSCOPE))]


def test_runs_coursework(home: Path) -> None:
    save("作业/Marks.java", COURSEWORK)
    assert output(as_student(JVMSCOPE, "run", "作业/Marks.java")) == PRINTED
    assert output(as_student(JVMSCOPE, "run", "--release", 8, "作业/Marks.java", LANG="C")) == PRINTED
    save("jdk8/release", 'JAVA_VERSION="1.8.0_402"\n')
    assert output(as_student(JVMSCOPE, "run", "作业/Marks.java", JAVA_HOME=f"{HOME}/jdk8")) == PRINTED


def test_rewinds(home: Path) -> None:
    save("作业/Marks.java", COURSEWORK)
    moments = "Marks.java:9,Marks.java:8#2,Marks.java:8#3"
    states = map(json.loads, output(as_student(JVMSCOPE, "state", "--at", moments, "作业/Marks.java")).splitlines())
    totals = [
        local["value"] for state in states for local in state["threads"][0]["frames"][0]["locals"]
        if local.get("name") == "total"
    ]
    assert totals == [240, 70, 150], totals


def test_window_rewinds_and_keeps_its_variables(home: Path) -> None:
    body = 'int answer = 6;\nanswer *= 7;\nSystem.out.println(new java.util.TreeMap<>(System.getenv()));'
    save("Variables.java", main_class("Variables", body))
    with StudentsWindow(["Variables.java"], home) as window:
        window.expect(SENTENCE, "Paused in Variables.main")
        window.keys(*["F7"] * 5)
        window.expect(SENTENCE, "6 × 7 = 42")
        window.keys("ctrl+F7")
        window.expect(SENTENCE, "pushed the constant 7")
        window.keys("F9")
        window.expect(SENTENCE, "ended with exit status 0")
        given = sorted(output(as_student("env", **window.variables)).splitlines())
        window.expect("Output", "{" + ", ".join(given) + "}")
        take_picture(window, "program")
        window.keys("ctrl+o")
        window.until(lambda: window.search("Cancel"), "the file chooser")
        take_picture(window, "chooser")
        window.press("Cancel")
        window.until(lambda: not window.search("Cancel"), "the file chooser to close")
        window.focus()
        window.quit()


def play_lesson_in_chinese(home: Path, picture: str, **variables: str) -> None:
    with StudentsWindow([f"{LESSONS}/403-parent-delegation"], home, LANGUAGE="zh_CN", **variables) as window:
        window.until(lambda: any("new 指令需要 Cart" in node.name for node in descendants(window.application)), "a caption")
        window.expect("刚刚发生的事", "Cart")
        window.keys("Next")
        window.expect("刚刚发生的事", "把对 Cart 的请求委派给父加载器")
        take_picture(window, picture)
        window.quit()


def test_lesson_in_chinese_under_x11(home: Path) -> None:
    play_lesson_in_chinese(home, "x11")


def test_lesson_in_chinese_under_wayland(home: Path) -> None:
    socket = home / "shared" / "wayland"
    socket.parent.symlink_to(outside(SHARED))
    weston = ["weston", "--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman", "--no-config"]
    with service(*weston, "--width=1280", "--height=720", f"--socket={socket}", socket=socket):
        # First, since a window that opens while Weston is gaining the keyboard may never get it.
        xdotool("search", "--sync", "--onlyvisible", "--class", "Weston", "windowfocus", "--sync")
        play_lesson_in_chinese(home, "wayland", DISPLAY="", WAYLAND_DISPLAY=f"{SHARED}/wayland", XDG_RUNTIME_DIR=HOME)


def test_slides_use_the_bundled_fonts(home: Path) -> None:
    output(as_student(JVMSCOPE, "export", "-o", "slides.pdf", f"{LESSONS}/403-parent-delegation", LANGUAGE="zh_CN"))
    fonts = output(["pdffonts", str(outside(f"{HOME}/slides.pdf"))])
    assert all(name in fonts for name in ("Cantarell", "DejaVuSansMono", "NotoSansCJKsc")), fonts


def test_adds_itself_to_the_menu(home: Path) -> None:
    from gi.repository import GLib

    entry = outside(f"{HOME}/.local/share/applications/org.jvmscope.Jvmscope.desktop")
    output(as_student(f"{FOLDER}/add-to-menu"))
    output(["desktop-file-validate", str(entry)])
    keys = GLib.KeyFile()
    keys.load_from_file(str(entry), GLib.KeyFileFlags.NONE)
    assert GLib.shell_parse_argv(keys.get_string("Desktop Entry", "Exec"))[1] == [JVMSCOPE, "%f"]
    output(as_student(f"{FOLDER}/add-to-menu", "--remove"))
    assert output(as_student("find", ".local/share", "-name", "org.jvmscope.*")) == ""


def test_has_licences_and_no_path_of_ours(home: Path) -> None:
    licences = outside(FOLDER) / "licenses"
    for name in ("gtk4", "libadwaita", "openjdk", "libzydis4.0", "fonts-noto-cjk"):
        assert f"\n{name} " in (licences / "README").read_text() and any((licences / name).iterdir())
    search = ["grep", "-rlF", ROOT / "build-bundle/conda", outside(FOLDER)]
    assert subprocess.run(search).returncode == 1


def test_file_chooser_beside_another_gtk(home: Path) -> None:
    with BundledWindow([ROOT / "examples/Chain"], home, LANGUAGE="zh_CN") as window:
        window.expect("刚刚发生的事", "暂停在")
        window.keys("ctrl+o")
        window.find("主目录")  # in GTK's own translation


def test_chinese_is_typed_with_ibus(home: Path) -> None:
    # The engine goes on writing to its cache after the daemon has ended.
    cache = SYSTEM.parent / "ibus-cache"
    variables = {"XDG_CONFIG_HOME": str(home / "config"), "XDG_CACHE_HOME": str(cache), "GSETTINGS_BACKEND": "memory"}
    body = 'System.out.println("<" + new java.util.Scanner(System.in).next() + ">");'
    source = write(home, "Name.java", main_class("Name", body))
    with service("ibus-daemon", "--panel=disable", "--emoji-extension=disable", **variables):
        with BundledWindow([source], home, GTK_IM_MODULE="ibus") as window:
            window.expect(SENTENCE, "Paused in")
            window.keys("F9")
            window.expect(SENTENCE, "waiting for input")

            def ibus(*words: str) -> str:
                environment = os.environ | variables
                return subprocess.run(["ibus", *words], env=environment, capture_output=True, text=True).stdout

            window.until(lambda: ibus("engine", "libpinyin") + ibus("engine") == "libpinyin\n", "the pinyin engine")
            xdotool("type", "--delay", 100, "nihao ")
            window.until(lambda: any("你好" in text.queryText().getText(0, -1) for text in window.widgets("text")), "你好")
            window.keys("Return")
            window.expect("Output", "<你好>")


def make_bundle() -> str:
    subprocess.run([ROOT / "build-aux/install-packages", "test", "weston", "ibus", "ibus-libpinyin"], check=True)
    command = [ROOT / "build-aux/make-bundle", SYSTEM.parent / "archive"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def main() -> None:
    if os.environ.get("JVMSCOPE_TEST_FULL") != "1" and "JVMSCOPE_BUNDLE" not in os.environ:
        print("1..0 # SKIP it builds everything again; use build-aux/test --full")
        return
    if "JVMSCOPE_BUNDLE" not in os.environ:
        os.environ["JVMSCOPE_BUNDLE"] = make_bundle()
    enter_private_desktop("1280x720")
    unpack(os.environ["JVMSCOPE_BUNDLE"])
    outside(SHARED).mkdir()
    Path(shutil.copy(os.environ["XAUTHORITY"], outside(f"{SHARED}/Xauthority"))).chmod(0o644)
    with tempfile.TemporaryDirectory() as folder:
        # Through a link, since a socket's path may be only so long.
        socket = Path(folder, "shared", "bus")
        socket.parent.symlink_to(outside(SHARED))
        Path(folder, "bus.conf").write_text(BUS.format(socket, os.getuid()))
        os.environ["AT_SPI_BUS_ADDRESS"] = f"unix:path={socket}"
        with service("dbus-daemon", "--nofork", f"--config-file={folder}/bus.conf", socket=socket):
            with service("/usr/libexec/at-spi2-registryd"):
                run_tests(globals())


main()

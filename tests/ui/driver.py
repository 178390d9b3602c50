"""Drives the real window as a user does: xdotool for keys and clicks, and the accessibility tree to
read what is on screen. Warnings are fatal, and settings, state and cache are kept apart."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeVar
from unittest import SkipTest

Result = TypeVar("Result")
Accessible = Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("JVMSCOPE_BUILD", ROOT / "build"))
TIMEOUT = int(os.environ.get("JVMSCOPE_TEST_TIMEOUT", "120"))
SETTLING = 0.6
SENTENCE = "What just happened"


def enter_private_desktop(size: str = "1600x900") -> None:
    """Runs this script again on a display and a bus of its own, unless it already has them."""
    if os.environ.get("JVMSCOPE_PRIVATE_DESKTOP"):
        return
    with tempfile.TemporaryDirectory() as runtime:
        environment = os.environ | {"JVMSCOPE_PRIVATE_DESKTOP": "1", "XDG_RUNTIME_DIR": runtime}
        environment.pop("WAYLAND_DISPLAY", None)
        # The bus's services chatter, so its output is dropped and ours goes round it.
        script = 'exec "$@" >&3 2>&4 3>&- 4>&-'
        desktop = ["xvfb-run", "-a", "-s", f"-r -noreset -screen 0 {size}x24", "sh", "-c"]
        desktop += ['exec dbus-run-session -- "$@" 3>&1 4>&2 >/dev/null 2>&1', "sh", "sh", "-c", script, "sh"]
        status = subprocess.call([*desktop, sys.executable, "-B", *sys.argv], env=environment)
    sys.exit(status)


def xdotool(*words: object) -> str:
    return subprocess.run(
        ["xdotool", *map(str, words)], check=True, capture_output=True, text=True, timeout=TIMEOUT
    ).stdout


@contextmanager
def window_manager() -> Iterator[None]:
    """Only a window manager can make a window fill the screen."""
    with tempfile.TemporaryDirectory() as home:
        ready = Path(home) / "ready"
        environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_CACHE_HOME": home}
        command = ["openbox", "--sm-disable", "--startup", f"touch {ready}"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT) as manager:
            try:
                while not ready.exists() and manager.poll() is None:
                    time.sleep(0.05)
                yield
            finally:
                manager.terminate()


def descendants(node: Accessible) -> Iterator[Accessible]:
    for child in node:
        if child is not None:
            yield child
            yield from descendants(child)


def role_of(node: Accessible) -> str:
    """Newer AT-SPI calls a push button a button."""
    return str(node.getRoleName().removeprefix("push "))


def has_state(node: Accessible, state: str) -> bool:
    import pyatspi

    node.clearCache()
    return bool(node.getState().contains(getattr(pyatspi, f"STATE_{state}")))


class Window:
    """One start of the application. `home` holds its settings and state between starts."""

    program = [str(BUILD / "app" / "jvmscope")]

    def __init__(
        self,
        arguments: Sequence[object],
        home: Path,
        errors: IO[str] | None = None,
        stdin: IO[Any] | int | None = subprocess.DEVNULL,
        **variables: str,
    ) -> None:
        environment = os.environ | {
            "G_DEBUG": "fatal-warnings",
            "GSETTINGS_BACKEND": "keyfile",
            "GIO_USE_VFS": "local",
            "GTK_USE_PORTAL": "0",
            "ADW_DISABLE_PORTAL": "1",
            "LC_ALL": "C.UTF-8",
            "LANGUAGE": "en",
            "XDG_CONFIG_HOME": str(home / "config"),
            "XDG_DATA_HOME": str(home / "data"),
            "XDG_STATE_HOME": str(home / "state"),
            "XDG_CACHE_HOME": str(BUILD / "test-cache"),
        }
        command = [*self.program, *map(str, arguments)]
        self.process = subprocess.Popen(command, env=environment | variables, stdin=stdin, stderr=errors)
        self.known: dict[str, Accessible] = {}
        self.application = self.until(self.find_application, "the application to appear")
        self.focus()

    def __enter__(self) -> "Window":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def until(self, condition: Callable[[], Result | None], what: str) -> Result:
        from gi.repository import GLib

        deadline = time.monotonic() + TIMEOUT
        while time.monotonic() < deadline:
            assert self.process.poll() is None, f"the window ended ({self.process.returncode})"
            try:
                if result := condition():
                    return result
            except (GLib.Error, IndexError):
                pass  # A widget went away while it was being read.
            time.sleep(0.05)
        raise AssertionError(f"gave up waiting for {what}")

    def find_application(self) -> Accessible:
        import pyatspi

        for application in pyatspi.Registry.getDesktop(0):
            if application and application.get_process_id() == self.process.pid:
                return application if application.childCount else None
        return None

    def focus(self, title: str = "jvmscope$") -> None:
        """Without a window manager, keys go where they are told to."""
        found = xdotool("search", "--sync", "--onlyvisible", "--name", title).split()
        xdotool("windowfocus", "--sync", found[-1])

    def search(self, name: str) -> Accessible:
        """Pictures and texts come before the buttons and labels that share their names."""
        found = [node for node in descendants(self.application) if name in (node.name, node.description)]
        found.sort(key=lambda node: node.getRoleName() not in ("image", "text"))
        return found[0] if found else None

    def widgets(self, role: str) -> list[Accessible]:
        return [node for node in descendants(self.application) if role_of(node) == role]

    def find(self, name: str) -> Accessible:
        """The first widget with this accessible name or description."""
        if name not in self.known:
            self.known[name] = self.until(lambda: self.search(name), f"a widget called {name!r}")
        return self.known[name]

    def read(self, name: str) -> str:
        """A label's or text view's text, or the words of a picture."""
        node = self.find(name)
        if node.name == name and node.getRoleName() not in ("image", "text"):
            del self.known[name]  # A page's tab, found before the page itself was there.
        if node.getRoleName() == "text":
            return str(node.queryText().getText(0, node.queryText().characterCount))
        return str(node.description if node.getRoleName() == "image" else node.name)

    def expect(self, name: str, part: str) -> None:
        try:
            self.until(lambda: part in self.read(name), f"{part!r} in {name!r}")
        except AssertionError as failure:
            if self.process.poll() is None:
                failure.add_note(f"it has: {self.read(name)}")
            raise

    def frame_is(self, state: str) -> bool | None:
        """Whether the window has a state such as "BUSY"; None if the answer came too late for the bus."""
        frame = self.application[0]
        return None if frame is None else has_state(frame, state)

    def wait(self) -> None:
        """Until the machine has done what it was asked."""
        time.sleep(0.15)
        self.until(lambda: self.frame_is("BUSY") is False, "the machine")

    def keys(self, *keys: str) -> None:
        for key in keys:
            xdotool("key", key)
            self.wait()

    def type(self, text: str) -> None:
        """What the keyboard lacks goes in by its code point, through GTK's own input method.
        xdotool would change the keymap for a moment, and a busy window then misses the character."""
        for keys, other in re.findall(r"([\0-\x7f]+)|(.)", text.removesuffix("\n")):
            if keys:
                xdotool("type", "--", keys)
            else:
                xdotool("key", "ctrl+shift+u", *f"{ord(other):x}", "space")
        if text.endswith("\n"):
            xdotool("key", "Return")

    def click(self, x: int, y: int, button: int = 1) -> None:
        xdotool("mousemove", x, y, "sleep", 0.1, "click", button)
        self.wait()

    def drag(self, x: int, y: int, to_x: int, to_y: int) -> None:
        xdotool("mousemove", x, y, "mousedown", 1, "sleep", 0.1)
        xdotool("mousemove", (x + to_x) // 2, (y + to_y) // 2, "sleep", 0.1)
        xdotool("mousemove", to_x, to_y, "sleep", 0.1, "mouseup", 1)
        self.wait()

    def box_of(self, node: Accessible) -> Any:
        """GTK 4.18 subtracts the window's border where it should add it."""
        box, contents = (each.queryComponent().getExtents(1) for each in (node, self.application[0][0]))
        box.x, box.y = box.x - 2 * contents.x, box.y - 2 * contents.y
        return box

    def place_of(self, name: str, across: float, down: float) -> tuple[int, int]:
        box = self.box_of(self.find(name))
        return int(box.x + box.width * across), int(box.y + box.height * down)

    def press(self, name: str) -> None:
        self.until(lambda: self.search(name), f"a button called {name!r}").queryAction().doAction(0)

    def screenshot(self, path: Path) -> None:
        time.sleep(SETTLING)
        subprocess.run(["import", "-window", "root", str(path)], check=True)

    def quit(self) -> None:
        xdotool("key", "ctrl+q")
        assert self.process.wait(TIMEOUT) == 0


def write(home: Path, name: str, text: str) -> Path:
    path = home / "my 程序" / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path


def main_class(name: str, body: str) -> str:
    return f"public class {name} {{\n  public static void main(String[] a) {{\n{body}\n  }}\n}}\n"


def go_to_line(window: Window, line: int) -> None:
    window.click(*window.place_of("Source", 0.8, 0.3))
    lines = window.read("Source").splitlines()[:line]
    xdotool("key", "--delay", 1, "ctrl+Home", *["Right"] * len("\n".join(lines)))


def enter_path(window: Window, title: str, path: Path) -> None:
    """In the file chooser with this title, which may then ask a question or give way to another."""
    window.focus(title)
    xdotool("key", "ctrl+l", "ctrl+a")
    window.type(str(path))
    # Completion may have left something after the cursor.
    xdotool("sleep", 1, "key", "shift+End", "Delete", "Return")


def choose_file(window: Window, title: str, path: Path) -> None:
    enter_path(window, title, path)
    window.until(lambda: not window.search(title), "the file chooser to close")
    window.focus()


def choose_gbk(window: Window) -> None:
    """It is the first in the list that fits."""
    window.press("Choose Its Encoding…")
    window.press("Use This Encoding")
    window.until(lambda: not window.search("Use This Encoding"), "the dialog to close")
    window.focus()


def children_of(pid: int) -> list[int]:
    children: list[int] = []
    with suppress(FileNotFoundError, ProcessLookupError):  # It may end at any time.
        for task in Path(f"/proc/{pid}/task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                children += map(int, (task / "children").read_text().split())
    return children + [further for child in children for further in children_of(child)]


def processes(window: Window, program: str) -> list[int]:
    def runs_it(pid: int) -> bool:
        try:
            return Path(f"/proc/{pid}/exe").readlink().name == program
        except (FileNotFoundError, ProcessLookupError):  # A checkpoint that was just thinned out.
            return False

    return [pid for pid in children_of(window.process.pid) if runs_it(pid)]


def kill_all(pids: list[int]) -> None:
    for pid in pids:
        with suppress(ProcessLookupError):  # The window ends forks too.
            os.kill(pid, signal.SIGKILL)


def run_tests(scope: dict[str, Any]) -> None:
    """Runs the tests named as arguments, or else every test_ function, each in a folder of its own."""
    names = sys.argv[1:] or [name for name in scope if name.startswith("test_")]
    print(f"1..{len(names)}", flush=True)
    for number, name in enumerate(names, 1):
        with tempfile.TemporaryDirectory() as home:
            try:
                scope[name](Path(home))
                print(f"ok {number} {name}", flush=True)
            except SkipTest as reason:
                print(f"ok {number} {name} # SKIP {reason}", flush=True)
            except Exception:
                traceback.print_exc()
                print(f"not ok {number} {name}", flush=True)

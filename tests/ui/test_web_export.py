#!/usr/bin/python3 -B
"""Export as a Web Page, in the window. tests/web has the tests of the pages themselves."""

import base64
import gzip
import json
import re
from pathlib import Path

from driver import (ROOT, SENTENCE, Window, children_of, choose_file, enter_private_desktop, main_class, run_tests,
                    write, xdotool)


def export(window: Window, page: Path) -> None:
    xdotool("key", "ctrl+shift+e")
    choose_file(window, "Export as a Web Page", page)


def recording_in(page: Path) -> dict:
    return json.loads(gzip.decompress(base64.b64decode(re.search('octet-stream">([^<]*)', page.read_text())[1])))


def exporters(window: Window) -> list[int]:
    def exports(pid: int) -> bool:
        try:
            return b"\0export\0" in Path(f"/proc/{pid}/cmdline").read_bytes()
        except (FileNotFoundError, ProcessLookupError):  # It has just ended.
            return False

    return [pid for pid in children_of(window.process.pid) if exports(pid)]


def test_a_lesson(home: Path) -> None:
    page = home / "课 1.html"
    with Window([ROOT / "examples/101-hello-world"], home) as window:
        window.wait()
        export(window, page)
        window.find("The web page is saved")
        english, chinese = recording_in(page)["editions"]
        assert english["title"] == "How Hello World runs" and "怎样运行" in chinese["title"]
        assert len(english["captions"]) > 1
        window.quit()


def test_the_run_so_far_and_cancelling(home: Path) -> None:
    body = "    int n = 6;\n    for (int i = 0; i < 9999; i++) n += i;"
    page = home / "run.html"
    with Window([write(home, "Sum.java", main_class("Sum", body))], home) as window:
        window.expect(SENTENCE, "Paused in")
        window.keys("F7", "F7")
        export(window, page)
        window.find("The web page is saved")
        assert recording_in(page)["editions"][0]["steps"][-1]["sentence"] == window.read(SENTENCE)

        window.keys("F9")
        export(window, home / "long.html")
        window.focus("Exporting a Web Page")
        assert exporters(window)
        xdotool("key", "Escape")
        window.until(lambda: not exporters(window), "the export to end")
        assert not (home / "long.html").exists()
        window.focus()
        window.quit()


enter_private_desktop()
run_tests(globals())

#!/usr/bin/python3 -B
"""The manual matches the code: its generated parts are current, and what it points to exists."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in [*TOP.glob("*.md"), *TOP.glob("docs/*.md")]}


def links(page):
    """The file and the anchor of each link within the project."""
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    maxDiff = None

    def test_generated_parts_are_current(self):
        check = [sys.executable, TOP / "build-aux/update-manual", "--check"]
        run = subprocess.run(check, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stderr)

    def test_links_lead_somewhere(self):
        known = {page: anchors(page) for page in PAGES}
        broken = [f"{page.name}: {file.name}#{anchor}" for page in PAGES for file, anchor in links(page)
                  if not file.exists() or (anchor and anchor not in known[file])]
        self.assertEqual(broken, [])

    def test_named_files_exist(self):
        folder = "app|build-aux|engine|examples|po|resources|tests|ui"
        path = rf"(?:(?<=`)|^|(?= examples/) )((?:{folder})/[\w./-]*\w)"
        missing = [f"{page.name}: {name}" for page, text in PAGES.items()
                   for name in re.findall(path, text, re.MULTILINE)
                   if "NAME" not in name and not (TOP / name).exists()]
        self.assertEqual(missing, [])

    def test_both_readmes_list_every_page(self):
        for readme in TOP.glob("README*.md"):
            self.assertEqual(set(TOP.glob("docs/*.md")) - {file for file, _ in links(readme)}, set(), readme)

    def test_every_picture_is_shown(self):
        shown = {file for page in PAGES for file, _ in links(page)}
        self.assertEqual(set(TOP.glob("docs/pictures/*.png")) - shown, set())

    def test_help_has_the_options_of_each_command(self):
        sources = "".join(path.read_text(encoding="utf-8") for path in TOP.glob("app/commands/*.c"))
        parsed = set(re.findall(r'\{"(-[a-z-]+)[?.]*", &?[a-z]', sources))
        self.assertIn("--eval", parsed)
        described = set(re.findall(r"-[a-z-]+", (TOP / "app/commands/help.c").read_text(encoding="utf-8")))
        self.assertEqual(parsed - described, set())


if __name__ == "__main__":
    unittest.main()

#!/usr/bin/env python3
"""The reference pages are current, and the generator names the line of a mistake."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[3]
GENERATOR = TOP / "engine/protocol/schema/generate.py"
FLAGS_PAGE = TOP / "engine/protocol/flags_page.py"


class Schema(unittest.TestCase):
    def test_reference_page_is_current(self):
        page = subprocess.run([sys.executable, GENERATOR, "page"], capture_output=True, check=True).stdout
        self.assertTrue(
            page == (TOP / "docs/protocol.md").read_bytes(),
            "run: engine/protocol/schema/generate.py page >docs/protocol.md",
        )

    def test_page_of_flags_is_current(self):
        page = subprocess.run([sys.executable, FLAGS_PAGE], capture_output=True, check=True).stdout
        self.assertTrue(
            page == (TOP / "docs/flags.md").read_bytes(),
            "run: engine/protocol/flags_page.py >docs/flags.md",
        )

    def test_mistakes_are_refused(self):
        for member in ["count int", "count integer: how many", "next? Node: itself"]:
            with self.subTest(member), tempfile.TemporaryDirectory() as folder:
                generator = shutil.copy(GENERATOR, folder)
                Path(folder, "bad.schema").write_text(f"# Bad\nrecord Node: A node.\n    {member}\n")
                run = subprocess.run(
                    [sys.executable, generator, "c", "bad.schema", folder], capture_output=True, text=True
                )
                self.assertNotEqual(run.returncode, 0)
                self.assertIn("bad.schema:3:", run.stderr)


if __name__ == "__main__":
    unittest.main()

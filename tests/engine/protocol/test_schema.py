#!/usr/bin/env python3
"""The generator names the line of a mistake."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[3]
GENERATOR = TOP / "engine/protocol/schema/generate.py"


class Schema(unittest.TestCase):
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

"""Runs each recipe in docs/recipes.md, and compares what it prints with the block after it."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/recipes.md").read_text()
RECIPES = re.findall(r"```sh\n(.*?)```\s+```text\n(.*?)```", PAGE, re.DOTALL)


class Recipes(unittest.TestCase):
    def test_none_is_passed_over(self):
        self.assertGreater(len(RECIPES), 0)
        self.assertEqual(4 * len(RECIPES), PAGE.count("```"))

    def test_each_prints_what_the_page_says(self):
        folders = [os.path.dirname(program) for program in (os.environ["COLLSIM"], sys.executable)]
        environment = {**os.environ, "PATH": os.pathsep.join([*folders, os.environ["PATH"]])}
        for script, printed in RECIPES:
            with self.subTest(script.splitlines()[0]), tempfile.TemporaryDirectory() as scratch:
                Path(scratch, "scenarios").symlink_to(ROOT / "scenarios")
                run = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], cwd=scratch,
                                     env=environment, capture_output=True, text=True)
                self.assertEqual((run.returncode, run.stdout), (0, printed), run.stderr)
                for name in re.findall(r"\w+\.png", script):
                    self.assertEqual(Path(scratch, name).read_bytes()[:4], b"\x89PNG")

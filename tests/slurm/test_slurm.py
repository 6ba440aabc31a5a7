"""tools/slurm_batch.py against a real Slurm."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from cluster import cluster

SCRIPT = Path(__file__).resolve().parents[2] / "tools" / "slurm_batch.py"
COLLSIM = os.path.abspath(os.environ["COLLSIM"])

SCENARIO = {"dt": 0.1, "frames": 20, "bodies": [
    {"id": "ball", "radius": 0.5, "velocity": [4, 0]},
    {"id": "wall", "size": [1, 10], "position": [6, 0], "type": "static"}]}
CASES = '#note,bodies.ball.mass\n"two\nlines, ""quoted""",1\n=1+1,2\n'
SWEEP = ["it's a $shot.json", "--cases", "cases.csv", "--vary", "bodies.ball.velocity[0]=1:5:1",
         "--measure", 'wall={"event": "hit", "between": ["ball", "*"]}']


class SlurmTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        running = cluster()
        cls.drain = staticmethod(running.__enter__())
        cls.addClassCleanup(running.__exit__, None, None, None)

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(suffix=" 100%a")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / SWEEP[0]).write_text(json.dumps(SCENARIO))
        (self.folder / "cases.csv").write_text(CASES)

    def call(self, status, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr.decode())
        return done

    def script(self, status, *arguments):
        return self.call(status, sys.executable, SCRIPT, *arguments)

    def submit(self, status, *options, sweep=SWEEP, into="out"):
        return self.script(status, "submit", into, "--collsim", COLLSIM, *options, "--", *sweep)

    def one_machine(self, status, *arguments):
        return self.call(status, COLLSIM, "batch", *arguments).stdout

    def test_each_format_merges_into_the_table_of_one_machine(self):
        formats = ("csv", "json", "jsonl")
        for name in formats:
            self.submit(0, "--shards", "3", "--format", name, into=name)
        self.drain()
        for name in formats:
            self.assertEqual(self.script(0, "merge", name).stdout,
                             self.one_machine(0, *SWEEP, "-f", name))

    def test_missing_and_damaged_shards_are_noticed_and_run_again(self):
        self.submit(0, "--shards", "4", "--wait")
        shards = {k: self.folder / f"out/shard-{k}.csv" for k in range(1, 5)}
        table = self.folder / "table.csv"
        table.write_text("older")
        shards[2].write_bytes(shards[2].read_bytes()[:-20])
        self.assertIn(b"shard-2.csv is damaged", self.script(3, "merge", "out", "-o", table).stderr)
        shards[2].unlink()
        shards[4].unlink()
        self.assertIn(b"shards: 2,4 of 4", self.script(3, "merge", "out", "-o", table).stderr)
        self.assertEqual(table.read_text(), "older")

        kept = shards[1].stat().st_ino
        self.script(0, "retry", "out", "--wait")
        self.script(0, "merge", "out", "-o", table)
        self.assertEqual(table.read_bytes(), self.one_machine(0, *SWEEP))
        self.assertEqual(shards[1].stat().st_ino, kept)
        self.assertIn(b"holds a sweep already", self.submit(2, "--shards", "4").stderr)

    def test_a_failed_run_keeps_its_row_and_spare_shards_are_not_queued(self):
        sweep = [SWEEP[0], "--vary", "bodies.ball.mass=1,-1,2", "--out-dir", "logs"]
        self.submit(0, "--shards", "50", "--wait", sweep=sweep)
        self.assertEqual(len(list(self.folder.glob("out/shard-*.log"))), 3)
        self.assertEqual(sorted(log.name for log in self.folder.glob("logs/run-*")),
                         ["run-000001.json", "run-000003.json"])
        self.assertEqual(self.script(1, "merge", "out").stdout, self.one_machine(1, *sweep))

    def test_mistakes_are_refused_at_once(self):
        self.submit(2, "--shards", "2", sweep=[*SWEEP, "--vary", "gravty=1"])
        self.submit(2, "--shards", "2", sweep=[*SWEEP, "-o", "table.csv"])
        self.submit(3, "--shards", "2", "--sbatch=--partition=nowhere")
        self.assertIn(b"no sweep was submitted", self.script(2, "merge", "out").stderr)


if __name__ == "__main__":
    unittest.main()

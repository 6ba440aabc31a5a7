"""What is printed for given measurements, and the command as a whole."""

import subprocess
import sys
import unittest
from dataclasses import replace

from benching import BUILD, ENGINES, TOOLS
from catalogue import SCENE_NAMED
from programs import Cost, Findings
from race import Entry
from report import figure, markdown_table
from targets import speed_targets

FLAWLESS = Findings(True, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)


def entry(name, engine, *seconds, bodies=100, frames=100, **faults):
    return Entry(SCENE_NAMED[name], engine, bodies, frames,
                 costs=[Cost(each, each, 8) for each in seconds],
                 findings=replace(FLAWLESS, **faults))


def verdicts(*entries):
    return [(target.value, target.verdict) for target in speed_targets(entries)]


class Targets(unittest.TestCase):
    def test_a_speed_is_a_ratio_of_medians(self):
        ours = entry("pour2d", "collsim", 9, 1, 2)
        self.assertEqual(verdicts(ours, entry("pour2d", "chipmunk", 4, 4, 1)), [(2, "ok")])
        self.assertEqual(verdicts(ours, entry("pour2d", "chipmunk", 3, 3, 99)), [(1.5, "MISSED")])

    def test_a_target_without_its_peer_is_not_met(self):
        self.assertEqual(verdicts(entry("pour3d", "collsim", 1), entry("pour3d", "bullet", 9)),
                         [(None, "NOT MEASURED")])

    def test_one_escape_is_too_many(self):
        self.assertIn((1, "MISSED"), verdicts(entry("bullets2d", "collsim", 1, escapes=1)))

    def test_the_large_gas_is_judged_for_each_body(self):
        self.assertIn((2, "MISSED"), verdicts(entry("gas2d", "collsim", 1),
                                              entry("gas2d-100k", "collsim", 16, bodies=800)))


class Markdown(unittest.TestCase):
    def test_figures_have_two_digits(self):
        self.assertEqual([figure(value) for value in (1949, 100, 12.6, 0.0000347)],
                         ["1,900", "100", "13", "0.000035"])

    def test_a_row_has_the_frames_and_each_peer(self):
        rows = list(markdown_table([
            entry("gas3d", "collsim", 0.1),
            entry("gas3d", "bullet", 2.5, overlap=0.34, energy_change=0.52),
            entry("gas3d", "jolt", 0.8, overlap=0.27, escapes=3)]))
        self.assertEqual(rows[2:], [
            "| `gas3d` | 100 | 100 of 300 | 1 | 8 | Bullet 25, Jolt 8 | 0, 34%, 27% | "
            "Bullet gains 52% in energy; Jolt lets 3 escape |"])
        self.assertEqual({row.count("|") for row in rows}, {9})


class Command(unittest.TestCase):
    def bench(self, *options):
        return subprocess.run([sys.executable, "-B", TOOLS / "bench.py", "--build", BUILD,
                               "--engines", *ENGINES, "--scenes", "heap2d", *options],
                              capture_output=True, text=True, check=False)

    def test_a_heap_goes_from_its_scene_to_a_row(self):
        done = self.bench("--table")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"\| `heap2d` \| 60 \| \d+ of 300 \|")
        self.assertIn("heap2d: times as fast as chipmunk", done.stdout)

    def test_flags_reach_collsim(self):
        done = self.bench("--flags=--no-such-flag")
        self.assertEqual(done.returncode, 1)
        self.assertIn("--no-such-flag", done.stderr)

    def test_two_turns_are_refused(self):
        done = self.bench("--repeats", "2")
        self.assertEqual(done.returncode, 2)
        self.assertIn("at least 3", done.stderr)

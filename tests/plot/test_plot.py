"""Tests tools/plot.py on real logs. The command is at $COLLSIM."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace

TOOLS = Path(__file__).resolve().parents[2] / "tools"
sys.path.insert(0, str(TOOLS))
import plot  # noqa: E402

ODD_ID = '=_$\\nope$,"球'
# A mass of 2 meets the wall at time 1.25, at (5.5, 3.75).
SCENE = {
    "dt": 0.5,
    "frames": 4,
    "bodies": [
        {"id": ODD_ID, "radius": 0.5, "mass": 2, "velocity": [4, 3]},
        {"id": "wall", "size": [1, 20], "position": [6, 0], "type": "static"},
    ],
}
EVERYTHING = "--log", "contacts,states,totals"


def collsim(*options, scene=SCENE):
    command = [os.environ["COLLSIM"], "-", *options]
    return subprocess.check_output(command, input=json.dumps(scene).encode())


def run_plot(log, *options):
    command = [TOOLS / "plot.py", *options]
    run = subprocess.run(command, input=log, capture_output=True)
    return run.returncode, run.stderr.decode()


def read(*logs, globs=()):
    log = plot.Log(globs)
    for index, data in enumerate(logs):
        Path(f"log{index}").write_bytes(data)
        plot.read_file(log, f"log{index}")
    return log


def panels(log, plane="xy"):
    figure = plot.draw(log, list(plot.PLOTS), SimpleNamespace(plane=plane, y_down=False))
    return {axes.get_label(): axes for axes in figure.axes}


def curves(axes):
    return {line.get_label().strip(): line.get_xydata().tolist() for line in axes.lines}


class Plot(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(scratch.name)

    def test_the_panels_show_the_run(self):
        axes = panels(read(collsim(*EVERYTHING)))
        path, hits = curves(axes["trajectories"]).values()
        self.assertEqual(path, [[0, 0], [2, 1.5], [4, 3], [4, 4.5], [2, 6]])
        self.assertEqual(hits, [[5.5, 3.75]])
        self.assertEqual(curves(axes["timeline"]), {"hit": [[1.25, 0]]})
        self.assertEqual([y for _, y in curves(axes["energy"])["total"]], [25] * 5)
        self.assertEqual([y for _, y in curves(axes["momentum"])["x"]], [8, 8, 8, -8, -8])
        bars = axes["speeds"].patches
        self.assertEqual([bar.get_height() for bar in bars], [0] * 9 + [5])
        self.assertAlmostEqual(bars[-1].get_x() + bars[-1].get_width(), 5)

    def test_every_format_reads_alike(self):
        def contents(log):
            paths = {id_: vars(path) for id_, path in log.paths.items()}
            return log.kinds, log.contacts, log.totals, paths

        whole = collsim(*EVERYTHING)
        forms = {
            "with bodies": [collsim("--log", "contacts,states,totals,bodies")],
            "jsonl": [collsim(*EVERYTHING, "-f", "jsonl")],
            "csv": [collsim("--log", kind, "-f", "csv") for kind in EVERYTHING[1].split(",")],
            "indented": [json.dumps(json.loads(whole), indent=2).encode()],
            "one line": [json.dumps(json.loads(whole)).encode()],
            "utf-16": [whole.decode().replace("\n", "\r\n").encode("utf-16")],
        }
        for name, logs in forms.items():
            with self.subTest(name):
                self.assertEqual(contents(read(*logs)), contents(read(whole)))

    def test_a_3d_log_is_drawn_on_the_chosen_plane(self):
        scene = {"dt": 1, "frames": 1, "bodies": [{"id": "a", "radius": 1, "velocity": [1, 2, 3]}]}
        axes = panels(read(collsim(*EVERYTHING, scene=scene)), "xz")
        self.assertEqual(curves(axes["trajectories"]), {"a": [[0, 0], [1, 3]]})
        self.assertEqual(curves(axes["momentum"])["z"], [[0, 3], [1, 3]])

    def test_a_glob_picks_bodies(self):
        log = read(collsim(*EVERYTHING), globs=["w*"])
        self.assertEqual((len(log.contacts), len(log.paths)), (1, 0))

    def test_a_pipe_gives_an_image(self):
        self.assertEqual(run_plot(collsim(*EVERYTHING), "-o", "out.png")[0], 0)
        self.assertEqual(Path("out.png").read_bytes()[:4], b"\x89PNG")

    def test_what_is_lacking_is_named(self):
        status, said = run_plot(collsim(), "-o", "out.svg")
        self.assertEqual(status, 0)
        self.assertIn("--log contacts,states,totals", said)
        status, said = run_plot(collsim(), "-o", "none.svg", "--plots", "timeline,energy")
        self.assertEqual(status, 2)
        self.assertIn("cannot draw energy: run collsim with --log contacts,totals", said)
        self.assertFalse(Path("none.svg").exists())

    def test_a_bad_log_is_refused_with_its_place(self):
        whole, table = collsim(*EVERYTHING), collsim("--log", "states", "-f", "csv")
        logs = {
            "log0:1: the log is empty": b"",
            "log0:6: the log is cut short": whole[: whole.rindex(b'],"summary"')],
            "log0:2: the JSON is cut short": whole[: whole.index(b"velocity")],
            "log0:2: a record lacks 'position'": whole.replace(b"position", b"place"),
            "log0:6: expected 7 fields": table[:-4],
            "log0:2: nan is not a finite": table.replace(b",4,3", b",nan,3"),
            "log0:1: this is not a log; if it is a scenario": json.dumps(SCENE).encode(),
        }
        for message, log in logs.items():
            with self.subTest(message), self.assertRaisesRegex(plot.Failure, message):
                read(log)

    def test_the_log_is_not_overwritten(self):
        Path("log.svg").write_bytes(collsim())
        self.assertEqual(run_plot(b"", "log.svg", "-o", "./log.svg")[0], 2)
        self.assertEqual(Path("log.svg").read_bytes(), collsim())

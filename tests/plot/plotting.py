"""What the tests of tools/plot.py share. The command is at $COLLSIM."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace

TOOLS = Path(__file__).resolve().parents[2] / "tools"
SCRIPT = TOOLS / "plot.py"
sys.path.insert(0, str(TOOLS))
from plotter.figure import draw  # noqa: E402
from plotter.log import Log  # noqa: E402
from plotter.panels import PLOTS  # noqa: E402
from plotter.reading import read_file  # noqa: E402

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
USUAL_PLOTS = [name for name, it in PLOTS.items() if not it.of_turning]


def collsim(*options, scene=SCENE):
    command = [os.environ["COLLSIM"], "-", *options]
    return subprocess.check_output(command, input=json.dumps(scene).encode())


def run_plot(log, *options):
    command = [SCRIPT, *options]
    run = subprocess.run(command, input=log, capture_output=True)
    return run.returncode, run.stderr.decode()


def read(*logs, globs=()):
    log = Log(globs)
    for index, data in enumerate(logs):
        Path(f"log{index}").write_bytes(data)
        read_file(log, f"log{index}")
    return log


def panels(log, plane="xy", names=USUAL_PLOTS, log_y=False):
    figure = draw(log, list(names), SimpleNamespace(plane=plane, y_down=False, log_y=log_y))
    return {axes.get_label(): axes for axes in figure.axes}


def curves(axes):
    return {line.get_label().strip(): line.get_xydata().tolist() for line in axes.lines}


class InScratch(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(scratch.name)

"""The command line of collsim-plot."""

from __future__ import annotations

import argparse
import importlib
import os
import re
import sys

from .figure import choose_plots, draw, save
from .log import Edges, Log, edges_of
from .panels import PLOTS
from .reading import read_file
from .report import PROGRAM, UNFINISHED, Failure, warn

DESCRIPTION = """\
Plots a collsim log: trajectories with hits, a contact timeline, energy and momentum, and speeds.
Where bodies can turn, it adds their spin and angular momentum.

examples:
  collsim scene.json --log all | collsim-plot -o scene.png
  collsim-plot hits.csv states.csv --plots trajectories --body 'ball*' -o paths.pdf
"""
SYSTEM_PYTHON = "/usr/bin/python3"


def plot_names(text: str) -> list[str]:
    names = list(dict.fromkeys(text.lower().split(",")))
    for name in names:
        if name not in PLOTS:
            raise argparse.ArgumentTypeError(f"no plot {name!r}; choose from {','.join(PLOTS)}")
    return names


def wrapped_axis(text: str) -> Edges:
    try:
        name, low, high = re.split("[=:]", text)
        return {["x", "y", "z"].index(name): edges_of(low, high)}
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r} is not AXIS=MIN:MAX, as x=0:10") from error


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=DESCRIPTION, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("logs", metavar="LOG", nargs="*",
        help="JSON, JSON Lines or CSV, each with other kinds of record (default: standard input)")
    add("-o", "--output", metavar="FILE", required=True, help="a .png, .svg or .pdf file")
    add("--plots", metavar="LIST", type=plot_names,
        help=f"any of {','.join(PLOTS)} (default: all that the log allows)")
    add("--body", metavar="GLOB", action="append", default=[],
        help="only the states and contacts of these bodies; repeatable")
    add("--plane", choices=["xy", "xz", "yz"], default="xy", help="for 3D trajectories")
    add("--wrap", metavar="AXIS=MIN:MAX", type=wrapped_axis, action="append", default=[],
        help="an axis on which the room wraps, which only a JSON log tells; repeatable")
    add("--y-down", action="store_true", help="let the upright axis point down")
    add("--log-y", action="store_true", help="give energy and speeds a logarithmic upright axis")
    options = parser.parse_intermixed_args()
    if not options.logs and sys.stdin.isatty():
        parser.error("name a log, or pipe one in")
    return options


def require_matplotlib() -> None:
    """A distribution's matplotlib serves only its own Python, which may not be first on PATH."""
    try:
        importlib.import_module("matplotlib")
    except ImportError as error:
        if sys.executable != SYSTEM_PYTHON and os.access(SYSTEM_PYTHON, os.X_OK):
            if not os.environ.get("COLLSIM_PLOT_RETRIED"):
                environment = {**os.environ, "COLLSIM_PLOT_RETRIED": "1"}
                os.execve(SYSTEM_PYTHON, [SYSTEM_PYTHON, *sys.argv], environment)
        advice = "install python3-matplotlib, or run `pip install matplotlib`"
        raise Failure(f"matplotlib is missing: {advice}", UNFINISHED) from error


def read_logs(options: argparse.Namespace) -> Log:
    log = Log(options.body)
    for path in options.logs or ["-"]:
        if os.path.realpath(path) == os.path.realpath(options.output) and path != "-":
            raise Failure(f"writing to {path} would overwrite the log")
        earlier, log.kinds = log.kinds, set()
        read_file(log, path)
        if repeated := earlier & log.kinds - {"bodies"}:
            raise Failure(f"{path} repeats the {min(repeated)} of another log")
        log.kinds |= earlier
    for edges in options.wrap:
        log.edges.update(edges)
    if log.dimensions == 2 and 2 in log.edges:
        raise Failure("--wrap z needs a 3D log")
    if options.body and not (log.paths or log.contacts):
        raise Failure("--body matches no state or contact in the log")
    return log


def main() -> int:
    options = parse_options()
    try:
        require_matplotlib()
        log = read_logs(options)
        names = choose_plots(log, options.plots)
        if options.log_y and not {"energy", "speeds"} & set(names):
            warn("--log-y is for energy and speeds, and neither is drawn")
        save(draw(log, names, options), options.output)
    except Failure as failure:
        print(f"{PROGRAM}: error: {failure}", file=sys.stderr)
        return failure.status
    except KeyboardInterrupt:
        return 130
    return 0

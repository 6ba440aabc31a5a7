"""Chooses the panels, lays them out and saves the figure."""

from __future__ import annotations

import argparse
import importlib
import io
import os
from typing import Any

from .chart import proportion
from .log import Log
from .panels import PALETTE, PLOTS, Subject, literal
from .report import UNFINISHED, Failure, warn

TALL = 0.7  # taller trajectories stand beside the other panels, and not above them
TRIM = 2.0, 0.9  # inches across and up, for a panel's labels and legend
USUAL_PROPORTION = 0.4  # of the panel that they then fill

Inches = list[float]


def choose_plots(log: Log, wanted: list[str] | None) -> list[str]:
    """Those that the log allows. One that was asked for by name must be among them."""
    still = [name for name, it in PLOTS.items() if it.of_turning and not log.has_turning(it.needs)]
    for name in wanted or []:
        if name in still and PLOTS[name].needs in log.kinds:
            raise Failure(f"cannot draw {name}: no body of this log can turn")
    names = wanted or [name for name in PLOTS if name not in still]
    possible = [name for name in names if PLOTS[name].needs in log.kinds]
    left_out = [name for name in names if name not in possible]
    if "trajectories" in possible and "contacts" not in log.kinds:
        left_out.append("hit markers")
    if left_out:
        needed = {PLOTS[name].needs if name in PLOTS else "contacts" for name in left_out}
        kinds = ",".join(sorted(needed | log.kinds - {"bodies"}))
        advice = f"cannot draw {', '.join(left_out)}: run collsim with --log {kinds}"
        if not possible or (wanted and possible != wanted):
            raise Failure(advice)
        warn(advice)
    return possible


def lay_out(others: list[str], shape: float | None) -> tuple[list[list[str]], Inches, Inches]:
    """Rows of panels, with their widths and heights. The trajectories, if any, have that shape."""
    first = "trajectories"
    if shape and not others:
        width = min(9, 8 / shape)
        return [[first]], [width + TRIM[0]], [width * shape + TRIM[1]]
    if shape and shape > TALL:
        # At the left, beside a column of the others.
        heights = [max(3.4 if name == "timeline" else 2.2, 7 / len(others)) for name in others]
        width = min((sum(heights) - TRIM[1]) / shape, 11)
        return [[first, name] for name in others], [width + TRIM[0], 6.5], heights

    # Rows of two, after a whole row for the first if their number is odd.
    cells = others[: len(others) % 2] + others
    rows = [cells[start:start + 2] for start in range(0, len(cells), 2)]
    if shape:
        heights = [(13 - TRIM[0]) * shape + TRIM[1]] + [3.4] * len(rows)
        return [[first, first], *rows], [6.5, 6.5], heights
    return (rows, [6.5, 6.5], [3.8] * len(rows)) if len(others) > 1 else (rows, [5, 5], [6])


def draw(log: Log, names: list[str], options: argparse.Namespace) -> Any:
    matplotlib = importlib.import_module("matplotlib")
    matplotlib.rcParams.update({
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.formatter.limits": (-3, 6),
        "axes.prop_cycle": matplotlib.cycler(color=PALETTE),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "grid.color": "#ebe9e2",
        "legend.frameon": False,
    })
    subject, shape = Subject(log, options), None
    if "trajectories" in names:
        shape = proportion(subject.chart.view) or USUAL_PROPORTION
    rows, widths, heights = lay_out([name for name in names if name != "trajectories"], shape)
    size = sum(widths), sum(heights) + 0.4 * bool(log.name)
    figure = importlib.import_module("matplotlib.figure").Figure(size, constrained_layout=True)
    ratios = {"width_ratios": widths, "height_ratios": heights}
    for name, axes in figure.subplot_mosaic(rows, gridspec_kw=ratios).items():
        PLOTS[name].draw(axes, subject)
    if log.name:
        figure.suptitle(literal(log.name, 100), fontweight="bold", fontsize=15)
    return figure


def is_stdout(path: str) -> bool:
    """To open /dev/stdout anew would lose the shell's place in it, and fail on a socket."""
    try:
        return path == "-" or os.path.samestat(os.stat(path), os.fstat(1))
    except OSError:
        return False


def save(figure: Any, path: str) -> None:
    """Draws into memory first, so that a failure to draw leaves an old file alone."""
    extension = os.path.splitext(path)[1][1:].lower() or "png"
    if extension not in figure.canvas.get_supported_filetypes():
        raise Failure(f"cannot write .{extension} files; use .png, .svg or .pdf")
    image = io.BytesIO()
    figure.savefig(image, format=extension, dpi=110)
    try:
        with open(1 if is_stdout(path) else path, "wb") as file:
            file.write(image.getvalue())
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror}", UNFINISHED) from error

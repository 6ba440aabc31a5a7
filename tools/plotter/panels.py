"""Draws each kind of plot on its axes."""

from __future__ import annotations

import argparse
import functools
import importlib
import itertools
import math
from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Callable, NamedTuple, Sequence

from .chart import STRAIGHT, Chart, chart_of, ids_to_draw, proportion, thinning
from .log import Log
from .maxwell import MAXWELL_STEPS, maxwell
from .report import warn
from .scenery import Fixture, fixtures
from .vectors import Box, along

FEW_HITS = 300  # more are marked faintly, under the paths
MOST_LEGEND_ENTRIES = 8
MOST_TIMELINE_ROWS = 16
CROWD = 30  # with this many bodies, one frame's speeds make a histogram
MAXWELL_REACH = 1.2  # times the greatest speed
MARGIN = 0.04  # of a panel, around the trajectories
NEGLIGIBLE = 1e-100  # drag leaves speeds and energies too small for an axis to divide
INK, FAINT, STATIC_COLOR = "#1f2933", "#5b6573", "#8a94a3"
HIT_COLOR = "#d7263d"
PALETTE = ["#2f6fde", "#e4802e", "#17a398", "#b04fc7", "#6aa632", "#e0569b", "#3aa7dc", "#a9774b"]
EVENTS = ["hit", "rest", "enter", "exit", "release", "overlap", "jam", "press", "taut", "break"]

Axes = Any  # matplotlib is imported late, and not every version has type hints


@dataclass
class Subject:
    """What a figure is drawn from."""

    log: Log
    options: argparse.Namespace

    @functools.cached_property
    def chart(self) -> Chart:
        return chart_of(self.log, self.options.plane)


def literal(text: str, most: int = 40) -> str:
    """Text that matplotlib reads neither as mathematics nor, by a leading _, as no label."""
    text = text if len(text) <= most else text[: most - 1] + "…"
    return " " + text.replace("$", r"\$")


def say_empty(axes: Axes, text: str) -> None:
    axes.text(0.5, 0.5, text, ha="center", va="center", color=FAINT, transform=axes.transAxes)
    axes.set(xticks=[], yticks=[])


def add_legend(axes: Axes) -> None:
    if axes.get_legend_handles_labels()[0]:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def draw_scenery(axes: Axes, scenery: list[Fixture]) -> None:
    patches = importlib.import_module("matplotlib.patches")
    collections = importlib.import_module("matplotlib.collections")
    fill = STATIC_COLOR + "55"  # translucent, so that none hides another
    for is_rough, style in (False, {"facecolor": fill}), (True, {"facecolor": "none", "ls": "--"}):
        shapes = [patches.Ellipse(it.center, *it.size) if it.is_ball else
                  patches.Rectangle(along(it.center, it.size, -0.5), *it.size)
                  for it in scenery if it.is_rough == is_rough]
        if shapes:
            collection = collections.PatchCollection(shapes, edgecolor=STATIC_COLOR, **style)
            axes.add_collection(collection, autolim=False)


def draw_trajectories(axes: Axes, subject: Subject) -> None:
    log, chart = subject.log, subject.chart
    title = "Trajectories" + thinning(log)
    left_out = sum(body.static for body in log.bodies.values()) - len(fixtures(log))
    if left_out:
        title += f"\nwithout {left_out} static {'body' if left_out == 1 else 'bodies'}"
        warn("the log has no outline for some static bodies; `collsim render` draws them all")
    axes.set(title=title, xlabel=subject.options.plane[0], ylabel=subject.options.plane[1])
    if not chart.paths and not chart.fixtures:
        return say_empty(axes, "no moving bodies")

    draw_scenery(axes, chart.fixtures)
    for id_, (xs, ys) in chart.paths.items():
        label = literal(id_) if len(chart.paths) <= MOST_LEGEND_ENTRIES else None
        axes.plot(xs, ys, "o-", markevery=[-1], lw=1.2, label=label)
    if chart.hits:
        faint = {"ms": 2, "mew": 0.5, "zorder": 1.9}
        style = faint if len(chart.hits) > FEW_HITS else {"ms": 4}
        axes.plot(*zip(*chart.hits), "x", color=HIT_COLOR, label=literal("hit"), **style)
    add_legend(axes)
    frame_view(axes, chart.view)
    if subject.options.y_down:
        axes.invert_yaxis()


def frame_view(axes: Axes, view: Box) -> None:
    low, high = view
    size, shape = along(high, low, -1), proportion(view)
    middle = along(low, size, 0.5)
    if shape:
        width = max(size[0], size[1] / shape, STRAIGHT * math.hypot(*middle)) or 1
        size = width, width * shape
        axes.set_aspect("equal", adjustable="box", anchor="N")
    else:
        axes.set_xlabel(f"{axes.get_xlabel()} (not to the scale of {axes.get_ylabel()})")
    (left, bottom), (right, top) = (along(middle, size, side * (0.5 + MARGIN)) for side in (-1, 1))
    axes.set(xlim=(left, right), ylim=(bottom, top))


def draw_timeline(axes: Axes, subject: Subject) -> None:
    log = subject.log
    axes.set(title="Contacts", xlabel="time")
    if not log.contacts:
        return say_empty(axes, "no contacts")
    counts = Counter((contact.a, contact.b) for contact in log.contacts)
    busiest = {pair for pair, _ in counts.most_common(MOST_TIMELINE_ROWS)}
    rows = {pair: row for row, pair in enumerate(pair for pair in counts if pair in busiest)}
    labels = [literal(f"{a} · {b}") for a, b in rows]
    if len(counts) > len(rows):
        labels.append(f"{len(counts) - len(rows)} other pairs")

    by_event = defaultdict(list)
    for contact in log.contacts:
        by_event[contact.event].append((contact.time, rows.get((contact.a, contact.b), len(rows))))
    colors = dict(zip(EVENTS, [HIT_COLOR, *PALETTE, "black"]))
    for event, marks in by_event.items():
        style = {"color": colors.get(event, "gray"), "markersize": 9 if event == "hit" else 5}
        axes.plot(*zip(*marks), "|" if event == "hit" else ".", label=literal(event), **style)
    axes.set(yticks=range(len(labels)), yticklabels=labels, ylim=(len(labels) - 0.5, -0.5))
    axes.tick_params(axis="y", labelsize=8)
    add_legend(axes)


def draw_series(axes: Axes, log: Log, title: str, series: dict[str, Sequence[float]]) -> None:
    times = [totals.time for totals in log.totals]
    for label, values in series.items():
        style = {"color": INK, "lw": 2.5, "zorder": 1.9} if label.startswith("total") else {}
        axes.plot(times, values, "-" if len(times) > 1 else "o", label=label, **style)
    if axes.get_yscale() == "linear":
        axes.axhline(0, color="gray", lw=0.6)  # keeps rounding error from filling the plot
    axes.set(title=title, xlabel="time")
    add_legend(axes)


def draw_energy(axes: Axes, subject: Subject) -> None:
    log = subject.log
    series: dict[str, Sequence[float]] = {
        "kinetic": [totals.kinetic for totals in log.totals],
        "potential": [totals.potential for totals in log.totals],
        "total": [totals.kinetic + totals.potential for totals in log.totals],
    }
    axes.set_ylabel("energy")
    positive = [value for values in series.values() for value in values if value > NEGLIGIBLE]
    if subject.options.log_y and positive:
        axes.set_yscale("log", nonpositive="mask")
        axes.set_ylim(min(positive) / 2, max(positive) * 2)
        series = {label + ", where above 0" * (min(values) <= 0): values
                  for label, values in series.items()}
    elif subject.options.log_y:
        warn("--log-y: no energy is above 0, so its axis stays linear")
    draw_series(axes, log, "Energy", series)


def draw_momentum(axes: Axes, subject: Subject) -> None:
    log = subject.log
    components = zip(*(totals.momentum for totals in log.totals))
    axes.set_ylabel("momentum")
    draw_series(axes, log, "Momentum", dict(zip("xyz", components)))


def draw_angular_momentum(axes: Axes, subject: Subject) -> None:
    log = subject.log
    components = zip(*(totals.angular_momentum for totals in log.totals))
    names = "z" if log.dimensions == 2 else "xyz"
    axes.set_ylabel("angular momentum")
    draw_series(axes, log, "Angular momentum about the origin", dict(zip(names, components)))


def draw_spin(axes: Axes, subject: Subject) -> None:
    log = subject.log
    ids = ids_to_draw(log)
    for id_ in ids:
        path, label = log.paths[id_], literal(id_) if len(ids) <= MOST_LEGEND_ENTRIES else None
        axes.plot(path.times, path.spins, "-" if len(path.times) > 1 else "o", lw=1.2, label=label)
    axes.axhline(0, color="gray", lw=0.6)
    quantity = "angular velocity" if log.dimensions == 2 else "angular speed"
    axes.set(title="Spin" + thinning(log), xlabel="time", ylabel=quantity)
    add_legend(axes)


def draw_speeds(axes: Axes, subject: Subject) -> None:
    log = subject.log
    if not log.paths:
        return say_empty(axes, "no moving bodies")
    end = max(path.times[-1] for path in log.paths.values())
    speeds: dict[str, Sequence[float]] = {
        id_: [path.speed(-1)] for id_, path in log.paths.items() if path.times[-1] == end}
    axes.set(title=f"Speeds at time {end:g}", xlabel="speed", ylabel="bodies")
    if len(speeds) < CROWD:
        speeds = {id_: array("d", map(path.speed, range(len(path.times))))
                  for id_, path in log.paths.items()}
        axes.set(title="Speeds over all logged frames", ylabel="states")
    pooled = array("d", itertools.chain(*speeds.values()))
    bins, fastest = min(max(round(math.sqrt(len(pooled))), 10), 50), max(pooled)
    fastest = fastest if fastest > NEGLIGIBLE else 1
    axes.hist(pooled, bins, range=(0, fastest), edgecolor="white", linewidth=0.5)

    top = MAXWELL_REACH * fastest
    if curve := maxwell(speeds, log, top):
        axes.plot([top * step / MAXWELL_STEPS for step in range(len(curve))],
                  [count / (MAXWELL_REACH * bins) for count in curve],
                  color=INK, label=f"Maxwell, {log.dimensions}D")
    if subject.options.log_y:
        axes.set(yscale="log", ylim=(0.5, 2 * axes.get_ylim()[1]))
    add_legend(axes)


class Plot(NamedTuple):
    needs: str
    draw: Callable[[Axes, Subject], None]
    of_turning: bool = False


PLOTS = {
    "trajectories": Plot("states", draw_trajectories),
    "timeline": Plot("contacts", draw_timeline),
    "energy": Plot("totals", draw_energy),
    "momentum": Plot("totals", draw_momentum),
    "angular_momentum": Plot("totals", draw_angular_momentum, of_turning=True),
    "spin": Plot("states", draw_spin, of_turning=True),
    "speeds": Plot("states", draw_speeds),
}

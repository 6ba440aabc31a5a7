#!/usr/bin/env python3
"""Plots a collsim log: trajectories with hits, a contact timeline, energy and momentum, and speeds.

examples:
  collsim scene.json --log contacts,states,totals | collsim-plot -o scene.png
  collsim-plot hits.csv states.csv --plots trajectories --body 'ball*' -o paths.pdf
"""

from __future__ import annotations

import argparse
import csv
import importlib
import io
import itertools
import json
import math
import os
import sys
from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, Callable, Iterable, Iterator, NamedTuple, Sequence

PROGRAM = os.path.basename(sys.argv[0])
BAD_INPUT, UNFINISHED = 2, 3  # exit statuses, as collsim's
SYSTEM_PYTHON = "/usr/bin/python3"

MOST_PATHS = 60
MOST_LEGEND_ENTRIES = 8
MOST_TIMELINE_ROWS = 16
CROWD = 30  # with this many bodies, one frame's speeds make a histogram
HIT_COLOR = "#d7263d"
PALETTE = ["#2f6fde", "#e4802e", "#17a398", "#b04fc7", "#6aa632", "#e0569b", "#3aa7dc", "#a9774b"]
EVENTS = ["hit", "rest", "enter", "exit", "release", "overlap", "jam", "press"]

Axes = Any  # matplotlib is imported late, and not every version has type hints
Record = dict[str, Any]


class Failure(Exception):
    def __init__(self, message: str, status: int = BAD_INPUT) -> None:
        super().__init__(message)
        self.status = status


# What a log holds


class Contact(NamedTuple):
    time: float
    event: str
    a: str
    b: str
    point: tuple[float, ...]


class Totals(NamedTuple):
    time: float
    kinetic: float
    potential: float
    momentum: tuple[float, ...]


class Path:
    """One body's states, in columns, since there may be millions."""

    def __init__(self) -> None:
        self.times, self.speeds = array("d"), array("d")
        self.position = (array("d"), array("d"), array("d"))


@dataclass
class Log:
    globs: Sequence[str]
    name: str = ""
    kinds: set[str] = field(default_factory=set)  # that were logged, even if none came up
    contacts: list[Contact] = field(default_factory=list)
    paths: dict[str, Path] = field(default_factory=lambda: defaultdict(Path))
    totals: list[Totals] = field(default_factory=list)

    def wants(self, *ids: str) -> bool:
        return not self.globs or any(fnmatchcase(id_, glob) for id_ in ids for glob in self.globs)

    def add_contact(self, record: Record) -> None:
        a, b = str(record["a"]), str(record["b"])
        if self.wants(a, b):
            time, event = finite(record["time"]), str(record["event"])
            self.contacts.append(Contact(time, event, a, b, vector(record["point"])))

    def add_state(self, time: Any, record: Record) -> None:
        id_ = str(record["id"])
        if self.wants(id_):
            path = self.paths[id_]
            path.times.append(finite(time))
            path.speeds.append(math.hypot(*vector(record["velocity"])))
            for column, value in zip(path.position, vector(record["position"])):
                column.append(value)

    def add_totals(self, time: Any, record: Record) -> None:
        kinetic, potential = finite(record["kinetic"]), finite(record["potential"])
        self.totals.append(Totals(finite(time), kinetic, potential, vector(record["momentum"])))

    def add_frame(self, frame: Record) -> None:
        time = frame["time"]
        self.kinds.update(frame.keys() & {"contacts", "states", "totals"})
        for contact in frame.get("contacts", []):
            self.add_contact(contact)
        for state in frame.get("states", []):
            self.add_state(time, state)
        if "totals" in frame:
            self.add_totals(time, frame["totals"])


def finite(value: Any) -> float:
    number = float(value)
    if not math.isfinite(number):
        raise ValueError(f"{value} is not a finite number")
    return number


def vector(values: Sequence[Any]) -> tuple[float, ...]:
    if len(values) not in (2, 3):
        raise ValueError("a vector must have 2 or 3 numbers")
    return tuple(map(finite, values))


# Reading


def read_json_lines(log: Log, lines: Iterable[str]) -> None:
    for line in lines:
        log.add_frame(json.loads(line))


def read_json_by_line(log: Log, header: str, lines: Iterable[str]) -> None:
    """Streams the layout that collsim writes: a frame to a line."""
    log.name = str(json.loads(header + "]}").get("name", ""))
    for line in lines:
        if line.startswith("]"):
            json.loads('{"frames":[' + line)
            return
        log.add_frame(json.loads(line.rstrip().rstrip(",")))
    raise ValueError("the log is cut short")


def read_json_whole(log: Log, text: str) -> None:
    document = json.loads(text)
    if not isinstance(document.get("frames"), list):
        raise ValueError("this is not a log; if it is a scenario, run collsim on it first")
    log.name = str(document.get("name", ""))
    for frame in document["frames"]:
        log.add_frame(frame)


def read_csv(log: Log, lines: Iterable[str]) -> None:
    rows = csv.reader(lines)
    header = [name.strip().lower() for name in next(rows)]
    telltales = {"event": "contacts", "vx": "states", "kinetic": "totals", "shape": "bodies"}
    kind = next((telltales[name] for name in header if name in telltales), None)
    if not kind:
        raise ValueError("this is not a collsim log in JSON, JSON Lines or CSV")
    log.kinds.add(kind)

    for cells in rows:
        if len(cells) != len(header):
            raise ValueError(f"expected {len(header)} fields, not {len(cells)}")
        row: Record = {name: unguarded(cell) for name, cell in zip(header, cells)}
        if kind == "contacts":
            log.add_contact({**row, "point": columns(row, "")})
        elif kind == "states":
            vectors = {"position": columns(row, ""), "velocity": columns(row, "v")}
            log.add_state(row["time"], {**row, **vectors})
        elif kind == "totals":
            log.add_totals(row["time"], {**row, "momentum": columns(row, "p")})


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running an id."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def columns(row: Record, prefix: str) -> list[str]:
    return [row[prefix + axis] for axis in "xyz" if axis != "z" or prefix + axis in row]


def read_any_format(log: Log, lines: Iterator[str]) -> None:
    first = next(lines, "").strip()
    again = itertools.chain([first], lines)
    if not first:
        raise ValueError("the log is empty")
    if not first.startswith("{"):
        read_csv(log, again)
    elif first.endswith('"frames":['):
        read_json_by_line(log, first, lines)
    elif '"frame"' in first and '"frames"' not in first.partition('"frame"')[0]:
        read_json_lines(log, again)
    else:
        read_json_whole(log, "".join(again))


def read_file(log: Log, path: str) -> None:
    name, number = "standard input" if path == "-" else path, 0

    def counted(file: Iterable[str]) -> Iterator[str]:
        nonlocal number
        for number, line in enumerate(file, 1):
            if line.strip():
                yield line

    try:
        with open(0 if path == "-" else path, "rb") as raw:
            is_wide = raw.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
            text = io.TextIOWrapper(raw, "utf-16" if is_wide else "utf-8-sig")
            read_any_format(log, counted(text))
    except OSError as error:
        raise Failure(f"cannot read {name}: {error.strerror}") from error
    except json.JSONDecodeError as error:
        raise Failure(f"{name}:{number}: the JSON is cut short or malformed") from error
    except KeyError as error:
        raise Failure(f"{name}:{number}: a record lacks {error}") from error
    except (ValueError, TypeError, AttributeError, RecursionError, csv.Error) as error:
        raise Failure(f"{name}:{max(number, 1)}: {error}") from error


# Drawing


def literal(text: str, most: int = 40) -> str:
    """Text that matplotlib reads neither as mathematics nor, by a leading _, as no label."""
    text = text if len(text) <= most else text[: most - 1] + "…"
    return " " + text.replace("$", r"\$")


def say_empty(axes: Axes, text: str) -> None:
    axes.text(0.5, 0.5, text, ha="center", va="center", color="gray", transform=axes.transAxes)
    axes.set(xticks=[], yticks=[])


def draw_trajectories(axes: Axes, log: Log, options: argparse.Namespace) -> None:
    across, upright = ("xyz".index(axis) for axis in options.plane)
    axes.set(title="Trajectories", xlabel=options.plane[0], ylabel=options.plane[1])
    if not log.paths:
        return say_empty(axes, "no moving bodies")
    ids = list(log.paths)[:: math.ceil(len(log.paths) / MOST_PATHS)]
    if len(ids) < len(log.paths):
        axes.set_title(f"Trajectories of {len(ids)} of {len(log.paths)} bodies (see --body)")
    for id_ in ids:
        position = log.paths[id_].position
        if not position[upright]:
            raise Failure(f"--plane {options.plane} needs a 3D log")
        label = literal(id_) if len(ids) <= MOST_LEGEND_ENTRIES else None
        axes.plot(position[across], position[upright], "o-", markevery=[-1], lw=1.2, label=label)

    shown = set(ids)
    hits = [hit.point for hit in log.contacts if hit.event == "hit" and shown & {hit.a, hit.b}]
    if hits:
        xs, ys = [point[across] for point in hits], [point[upright] for point in hits]
        axes.plot(xs, ys, "x", color=HIT_COLOR, markersize=4, label=literal("hit"))
    axes.set_aspect("equal", adjustable="datalim")
    if options.y_down:
        axes.invert_yaxis()
    if hits or len(ids) <= MOST_LEGEND_ENTRIES:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def draw_timeline(axes: Axes, log: Log, _: argparse.Namespace) -> None:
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
    colors = dict(zip(EVENTS, [HIT_COLOR, *PALETTE]))
    for event, marks in by_event.items():
        style = {"color": colors.get(event, "gray"), "markersize": 9 if event == "hit" else 5}
        axes.plot(*zip(*marks), "|" if event == "hit" else ".", label=literal(event), **style)
    axes.set(yticks=range(len(labels)), yticklabels=labels, ylim=(len(labels) - 0.5, -0.5))
    axes.tick_params(axis="y", labelsize=8)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def draw_series(axes: Axes, log: Log, title: str, series: dict[str, Sequence[float]]) -> None:
    times = [totals.time for totals in log.totals]
    for label, values in series.items():
        style = {"color": "#1f2933", "lw": 2.5, "zorder": 1.9} if label == "total" else {}
        axes.plot(times, values, "-" if len(times) > 1 else "o", label=label, **style)
    axes.axhline(0, color="gray", lw=0.6)  # keeps rounding error from filling the plot
    axes.set(title=title, xlabel="time")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def draw_energy(axes: Axes, log: Log, _: argparse.Namespace) -> None:
    series: dict[str, Sequence[float]] = {
        "kinetic": [totals.kinetic for totals in log.totals],
        "potential": [totals.potential for totals in log.totals],
        "total": [totals.kinetic + totals.potential for totals in log.totals],
    }
    draw_series(axes, log, "Energy", series)


def draw_momentum(axes: Axes, log: Log, _: argparse.Namespace) -> None:
    components = zip(*(totals.momentum for totals in log.totals))
    draw_series(axes, log, "Momentum", dict(zip("xyz", components)))


def draw_speeds(axes: Axes, log: Log, _: argparse.Namespace) -> None:
    if not log.paths:
        return say_empty(axes, "no moving bodies")
    end = max(path.times[-1] for path in log.paths.values())
    speeds = [path.speeds[-1] for path in log.paths.values() if path.times[-1] == end]
    axes.set(title=f"Speeds at time {end:g}", xlabel="speed", ylabel="bodies")
    if len(speeds) < CROWD:
        speeds = [speed for path in log.paths.values() for speed in path.speeds]
        axes.set(title="Speeds over all logged frames", ylabel="states")
    bins = min(max(round(math.sqrt(len(speeds))), 10), 50)
    axes.hist(speeds, bins, range=(0, max(speeds) or 1), edgecolor="white", linewidth=0.5)


class Plot(NamedTuple):
    needs: str
    draw: Callable[[Axes, Log, argparse.Namespace], None]


PLOTS = {
    "trajectories": Plot("states", draw_trajectories),
    "timeline": Plot("contacts", draw_timeline),
    "energy": Plot("totals", draw_energy),
    "momentum": Plot("totals", draw_momentum),
    "speeds": Plot("states", draw_speeds),
}


def choose_plots(log: Log, wanted: list[str] | None) -> list[str]:
    """Those that the log allows. One that was asked for by name must be among them."""
    names = wanted or list(PLOTS)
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
        print(f"{PROGRAM}: warning: {advice}", file=sys.stderr)
    return possible


def draw(log: Log, names: list[str], options: argparse.Namespace) -> Any:
    matplotlib = importlib.import_module("matplotlib")
    matplotlib.rcParams.update({
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.prop_cycle": matplotlib.cycler(color=PALETTE),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "grid.color": "#ebe9e2",
        "legend.frameon": False,
    })
    # Rows of two, after a whole row for the first if their number is odd.
    cells = names[: len(names) % 2] + names
    rows = [cells[start:start + 2] for start in range(0, len(cells), 2)]
    size = (13, 3.8 * len(rows)) if len(names) > 1 else (10, 6)
    figure = importlib.import_module("matplotlib.figure").Figure(size, constrained_layout=True)
    for name, axes in figure.subplot_mosaic(rows).items():
        PLOTS[name].draw(axes, log, options)
    if log.name:
        figure.suptitle(literal(log.name, 100), fontweight="bold", fontsize=15)
    return figure


def save(figure: Any, path: str) -> None:
    """Draws into memory first, so that a failure to draw leaves an old file alone."""
    extension = os.path.splitext(path)[1][1:].lower() or "png"
    if extension not in figure.canvas.get_supported_filetypes():
        raise Failure(f"cannot write .{extension} files; use .png, .svg or .pdf")
    image = io.BytesIO()
    figure.savefig(image, format=extension, dpi=110)
    try:
        with open(1 if path == "-" else path, "wb") as file:
            file.write(image.getvalue())
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror}", UNFINISHED) from error


# The command


def plot_names(text: str) -> list[str]:
    names = list(dict.fromkeys(text.lower().split(",")))
    for name in names:
        if name not in PLOTS:
            raise argparse.ArgumentTypeError(f"no plot {name!r}; choose from {','.join(PLOTS)}")
    return names


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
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
    add("--y-down", action="store_true", help="let the upright axis point down")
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
        if earlier & log.kinds:
            raise Failure(f"{path} repeats the {min(earlier & log.kinds)} of another log")
        log.kinds |= earlier
    if options.body and not (log.paths or log.contacts):
        raise Failure("--body matches no state or contact in the log")
    return log


def main() -> int:
    options = parse_options()
    try:
        require_matplotlib()
        log = read_logs(options)
        save(draw(log, choose_plots(log, options.plots), options), options.output)
    except Failure as failure:
        print(f"{PROGRAM}: error: {failure}", file=sys.stderr)
        return failure.status
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())

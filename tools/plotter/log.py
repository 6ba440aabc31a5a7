"""What a log holds."""

from __future__ import annotations

import math
from array import array
from collections import defaultdict
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, Sequence

from .vectors import Vector

Record = dict[str, Any]
Edges = dict[int, tuple[float, float]]  # the room's least and greatest, by each axis that wraps


class Contact(NamedTuple):
    time: float
    event: str
    a: str
    b: str
    point: Vector
    normal: Vector


class Totals(NamedTuple):
    time: float
    kinetic: float
    potential: float
    momentum: Vector
    angular_momentum: Vector  # empty unless a body can turn


class Body(NamedTuple):
    static: bool
    shape: str
    mass: float
    position: Vector
    size: Vector


class Path:
    """One body's states, in columns, since there may be millions."""

    def __init__(self) -> None:
        self.times = array("d")
        self.positions = (array("d"), array("d"), array("d"))
        self.velocities = (array("d"), array("d"), array("d"))
        self.spins = array("d")  # empty unless a body can turn; in 3D, the size alone

    def position(self, index: int) -> Vector:
        return tuple(column[index] for column in self.positions if column)

    def velocity(self, index: int) -> Vector:
        return tuple(column[index] for column in self.velocities if column)

    def speed(self, index: int) -> float:
        return math.hypot(*self.velocity(index))


@dataclass
class Log:
    globs: Sequence[str]
    name: str = ""
    dimensions: int = 0  # until a vector is read
    dt: float = 0  # unless no state gives it away
    kinds: set[str] = field(default_factory=set)  # that were logged, even if none came up
    contacts: list[Contact] = field(default_factory=list)
    paths: dict[str, Path] = field(default_factory=lambda: defaultdict(Path))
    totals: list[Totals] = field(default_factory=list)
    bodies: dict[str, Body] = field(default_factory=dict)
    edges: Edges = field(default_factory=dict)

    def has_turning(self, kind: str) -> bool:
        if kind == "totals":
            return bool(self.totals) and all(totals.angular_momentum for totals in self.totals)
        paths = self.paths.values()
        return bool(paths) and all(len(path.spins) == len(path.times) for path in paths)

    def axial(self, value: Any) -> Vector:
        """In 2D it can only lie along z, and is one number."""
        return (finite(value),) if self.dimensions == 2 else self.vector(value)

    def wants(self, *ids: str) -> bool:
        return not self.globs or any(fnmatchcase(id_, glob) for id_ in ids for glob in self.globs)

    def vector(self, values: Sequence[Any]) -> Vector:
        if len(values) not in (2, 3):
            raise ValueError("a vector must have 2 or 3 numbers")
        if self.dimensions not in (0, len(values)):
            raise ValueError(f"this is {len(values)}D, and what came before {self.dimensions}D")
        self.dimensions = len(values)
        return tuple(map(finite, values))

    def add_contact(self, record: Record) -> None:
        a, b = str(record["a"]), str(record["b"])
        if self.wants(a, b):
            time, event = finite(record["time"]), str(record["event"])
            point = self.vector(record["point"])
            normal = self.vector(record.get("normal") or [0] * len(point))
            self.contacts.append(Contact(time, event, a, b, point, normal))

    def add_state(self, frame: Record, record: Record) -> None:
        id_ = str(record["id"])
        if self.wants(id_):
            path = self.paths[id_]
            path.times.append(finite(frame["time"]))
            for key, axes in ("position", path.positions), ("velocity", path.velocities):
                for column, value in zip(axes, self.vector(record[key])):
                    column.append(value)
            if "angular_velocity" in record:
                spin = self.axial(record["angular_velocity"])
                path.spins.append(spin[0] if len(spin) == 1 else math.hypot(*spin))
            if not self.dt and finite(frame.get("frame", 0)):
                self.dt = path.times[-1] / finite(frame["frame"])

    def add_totals(self, time: Any, record: Record) -> None:
        kinetic, potential = finite(record["kinetic"]), finite(record["potential"])
        momentum = self.vector(record["momentum"])
        angular = self.axial(record["angular_momentum"]) if "angular_momentum" in record else ()
        self.totals.append(Totals(finite(time), kinetic, potential, momentum, angular))

    def add_body(self, record: Record) -> None:
        self.kinds.add("bodies")
        self.bodies[str(record["id"])] = Body(
            record["type"] == "static", str(record["shape"]), finite(record["mass"]),
            self.vector(record["position"]), self.vector(record["size"]))

    def add_header(self, header: Record) -> None:
        self.name = str(header.get("name", "")) or self.name
        if bounds := header.get("bounds"):
            sides = zip(self.vector(bounds["min"]), self.vector(bounds["max"]), bounds["wrap"])
            self.edges = {axis: edges_of(low, high)
                          for axis, (low, high, wraps) in enumerate(sides) if wraps}
        for body in header.get("bodies", []):
            self.add_body(body)

    def add_frame(self, frame: Record) -> None:
        time = frame["time"]
        self.kinds.update(frame.keys() & {"contacts", "states", "totals"})
        for contact in frame.get("contacts", []):
            self.add_contact(contact)
        for state in frame.get("states", []):
            self.add_state(frame, state)
        if "totals" in frame:
            self.add_totals(time, frame["totals"])


def finite(value: Any) -> float:
    number = float(value)
    if not math.isfinite(number):
        raise ValueError(f"{value} is not a finite number")
    return number


def edges_of(low: Any, high: Any) -> tuple[float, float]:
    if not 0 < finite(high) - finite(low) < math.inf:
        raise ValueError("a room's max must be greater than its min")
    return finite(low), finite(high)

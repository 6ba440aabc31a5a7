"""What the trajectories' panel shows, and how much of the plane."""

from __future__ import annotations

import itertools
import math
import operator
from array import array
from typing import Iterator, NamedTuple, Sequence

from .log import Edges, Log
from .paths import drawn_path, hits_by_body
from .report import Failure
from .scenery import Fixture, fixtures
from .vectors import Box, Vector, along, bounding

MOST_PATHS = 60
PROPORTIONS = 0.15, 3  # height to width: trajectories beyond these are stretched to fill a panel
STRAIGHT = 1e-9  # of a length: a breadth below this is rounding


class Chart(NamedTuple):
    """What the trajectories' panel shows, on its plane."""

    paths: dict[str, tuple[Sequence[float], Sequence[float]]]  # across and upright
    hits: list[Vector]
    fixtures: list[Fixture]
    view: Box


def find_view(action: list[Vector], scenery: list[Fixture]) -> Box:
    """All of the action, and the scenery as far from it as the action is long."""
    edges = [along(it.center, it.size, side) for it in scenery for side in (-0.5, 0.5)]
    low, high = bounding(action or edges or [(0, 0)])
    reach = max(along(high, low, -1)) or math.inf
    near = [tuple(min(max(at, least - reach), most + reach)
                  for at, least, most in zip(edge, low, high)) for edge in edges]
    return bounding([low, high, *near])


def ids_to_draw(log: Log) -> list[str]:
    return list(log.paths)[:: math.ceil(len(log.paths) / MOST_PATHS) or 1]


def thinning(log: Log) -> str:
    """For the end of a title."""
    drawn, count = len(ids_to_draw(log)), len(log.paths)
    return f" of {drawn} of {count} bodies (see --body)" if drawn < count else ""


def centers_of_images(fixture: Fixture, plane: str, edges: Edges) -> Iterator[Vector]:
    """Of those that show in the room, on the plane."""
    choices = []
    for name, at, size in zip(plane, fixture.center, fixture.size):
        low, high = edges.get("xyz".index(name), (0, 0))
        if period := high - low:
            images = (low + (at - low) % period + step * period for step in (-1, 0, 1))
            choices.append([x for x in images if low - size / 2 < x < high + size / 2])
        else:
            choices.append([at])
    return itertools.product(*choices)


def chart_of(log: Log, plane: str) -> Chart:
    if log.dimensions == 2 and plane != "xy":
        raise Failure(f"--plane {plane} needs a 3D log")
    flat = operator.itemgetter(*("xyz".index(axis) for axis in plane))
    ids = ids_to_draw(log)
    hits = hits_by_body(log, set(ids))
    paths: dict[str, tuple[Sequence[float], Sequence[float]]] = {}
    for id_ in ids:
        points = map(flat, drawn_path(log, id_, hits[id_]))
        numbers = array("d", itertools.chain.from_iterable(points))
        paths[id_] = numbers[::2], numbers[1::2]
    marks = list(dict.fromkeys(flat(hit.point) for id_ in ids for hit in hits[id_]))
    scenery = [it._replace(center=flat(it.center), size=flat(it.size)) for it in fixtures(log)]
    extremes = [(end(xs), end(ys)) for xs, ys in paths.values() for end in (min, max)]
    low, high = find_view(marks + extremes, scenery)
    room = [log.edges.get("xyz".index(name), sides) for name, *sides in zip(plane, low, high)]
    scenery = [it._replace(center=center) for it in scenery
               for center in centers_of_images(it, plane, log.edges)]
    return Chart(paths, marks, scenery, bounding(list(zip(*room))))


def proportion(view: Box) -> float | None:
    """Height to width of the panel that a view fills; None if it must be stretched to fill one."""
    width, height = along(view[1], view[0], -1)
    least, most = PROPORTIONS
    if min(width, height) <= STRAIGHT * max(width, height):
        return most if height > width else least
    return height / width if least <= height / width <= most else None

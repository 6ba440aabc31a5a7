"""Where a body went between its logged states: bent at its hits, and cut at edges that wrap."""

from __future__ import annotations

import bisect
import copy
import math
from collections import defaultdict
from typing import Container, Iterable, Iterator

from .log import Contact, Edges, Log, Path
from .vectors import Vector, along, dot

MOST_CROSSINGS = 100  # of edges that wrap, between two points of a path


class Flight:
    """How a body moves when it meets nothing, as learnt from the stretch that ends at a state."""

    def __init__(self, path: Path, end: int, dt: float) -> None:
        self.path, self.dt, self.lead = path, dt, 0.0
        self.acceleration = (0.0, 0.0, 0.0)[: len(path.position(0))]
        if end == 0:
            return
        span = path.times[end] - path.times[end - 1]
        before, after = path.velocity(end - 1), path.velocity(end)
        self.acceleration = tuple((late - early) / span for early, late in zip(before, after))
        # Under `euler` a body runs half a frame's kick faster than its logged velocity says.
        travel = along(path.position(end), path.position(end - 1), -1)
        surplus = along(travel, along(before, after, 1), -span / 2)
        kick = dt * dot(self.acceleration, self.acceleration)
        if dot(surplus, self.acceleration) > span * kick / 4:
            self.lead = dt / 2

    def place(self, state: int, time: float) -> Vector:
        """Where the body is at a time, going on or back from a state."""
        elapsed = time - self.path.times[state]
        # Inside a frame it goes straight, along a chord of the parabola.
        into = elapsed % self.dt if self.dt else 0
        fall = (elapsed * elapsed + into * (self.dt - into)) / 2 + self.lead * elapsed
        coasted = along(self.path.position(state), self.path.velocity(state), elapsed)
        return along(coasted, self.acceleration, fall)


def corners(flight: Flight, gap: int, hits: list[Contact]) -> list[Vector]:
    """Where a body is at the hits that come before the state `gap`, with normals away from it.

    It flies to the first from the state before, and from the last to the state after. At the
    others it stands as far from the point of contact as it does at those.
    """
    times = flight.path.times
    ends = [(abs(hits[end].time - times[state]), end, state)
            for end, state in ((0, gap - 1), (len(hits) - 1, gap)) if 0 <= state < len(times)]
    # If both states lead to one hit, the nearer has the last word.
    known = {end: flight.place(state, hits[end].time) for _, end, state in sorted(ends)[::-1]}
    reach = sum(dot(along(hits[end].point, at, -1), hits[end].normal) for end, at in known.items())
    return [known.get(index) or along(hit.point, hit.normal, -reach / len(known))
            for index, hit in enumerate(hits)]


def bent_path(path: Path, hits: list[Contact], dt: float) -> Iterator[Vector]:
    """A body's logged positions, and between them its places at its hits."""
    gaps: dict[int, dict[float, Contact]] = defaultdict(dict)  # by the state that follows
    for hit in hits:
        gaps[bisect.bisect(path.times, hit.time)].setdefault(hit.time, hit)
    count = len(path.times)
    calm = [gap for gap in range(1, count)
            if gap not in gaps and path.times[gap] > path.times[gap - 1]]

    for gap in range(1, count + 1):
        yield path.position(gap - 1)
        if gap in gaps:
            later = bisect.bisect(calm, gap)
            beside = calm[max(later - 1, 0):later + 1]
            flight = Flight(path, min(beside, key=lambda at: abs(at - gap), default=0), dt)
            yield from corners(flight, gap, list(gaps[gap].values()))


def image_near(point: Vector, other: Vector, edges: Edges) -> Vector:
    """Of the points that are the same place in a room that wraps, the nearest to another."""
    image = list(point)
    for axis, (low, high) in edges.items():
        image[axis] += (other[axis] - point[axis] + (high - low) / 2) // (high - low) * (high - low)
    return tuple(image)


def unwrapped(path: Path, hits: list[Contact], edges: Edges) -> tuple[Path, list[Contact]]:
    """As if the room did not wrap. Velocities tell how often a body went round."""
    whole = copy.deepcopy(path)
    for i in range(1, len(path.times)):
        both = along(path.velocity(i - 1), path.velocity(i), 1)
        guess = along(whole.position(i - 1), both, (path.times[i] - path.times[i - 1]) / 2)
        for column, value in zip(whole.positions, image_near(path.position(i), guess, edges)):
            column[i] = value

    def beside(hit: Contact) -> Contact:
        state = max(bisect.bisect(path.times, hit.time) - 1, 0)
        guess = along(whole.position(state), path.velocity(state), hit.time - path.times[state])
        return hit._replace(point=image_near(hit.point, guess, edges))

    return whole, list(map(beside, hits))


def cut_at_edges(points: Iterable[Vector], edges: Edges) -> Iterator[Vector]:
    """A path brought into the room, with a gap wherever it leaves by one edge for the other."""
    last = None
    for point in points:
        middle = tuple(sum(edges.get(axis, ())) / 2 for axis in range(len(point)))
        start = image_near(last or point, middle, edges)
        way = along(point, last or point, -1)
        for _ in range(MOST_CROSSINGS):
            part, axis = min((((sides[way[axis] > 0] - start[axis]) / way[axis], axis)
                              for axis, sides in edges.items() if way[axis]), default=(1, 0))
            if part >= 1:
                yield along(start, way, 1)
                break
            edge = along(start, way, part)
            start = (*edge[:axis], edges[axis][way[axis] < 0], *edge[axis + 1:])
            way = along(way, way, -part)
            yield from (edge, (math.nan,) * len(point), start)
        else:
            yield from ((math.nan,) * len(point), image_near(point, middle, edges))
        last = point


def drawn_path(log: Log, id_: str, hits: list[Contact]) -> Iterator[Vector]:
    if not log.edges:
        return bent_path(log.paths[id_], hits, log.dt)
    return cut_at_edges(bent_path(*unwrapped(log.paths[id_], hits, log.edges), log.dt), log.edges)


def hits_by_body(log: Log, ids: Container[str]) -> dict[str, list[Contact]]:
    """Each with its normal away from that body."""
    found = defaultdict(list)
    for hit in log.contacts:
        if hit.event == "hit" and hit.a in ids:
            found[hit.a].append(hit)
        if hit.event == "hit" and hit.b in ids:
            found[hit.b].append(hit._replace(normal=tuple(-x for x in hit.normal)))
    return found

"""Where the static bodies are, as far as a log tells."""

from __future__ import annotations

from typing import NamedTuple

from .log import Body, Contact, Log
from .paths import hits_by_body
from .vectors import Vector, along, dot

SLACK = 0.01  # of a body's breadth: allows for --precision
BALLS = {"circle", "sphere"}
PLACED = {*BALLS, "box", "cylinder"}  # other shapes may lie anywhere about their positions


def center_of(body: Body, by_corner: bool) -> Vector:
    return along(body.position, body.size, 0.5 * by_corner)


def on_surface(body: Body, by_corner: bool, hit: Contact) -> bool:
    """Whether a hit is as far along its normal as the body reaches, were it so anchored."""
    breadth = body.size[0] if body.shape in BALLS else dot(body.size, tuple(map(abs, hit.normal)))
    distance = dot(along(hit.point, center_of(body, by_corner), -1), hit.normal)
    return abs(distance - breadth / 2) <= SLACK * breadth


class Fixture(NamedTuple):
    center: Vector
    size: Vector
    is_ball: bool
    is_rough: bool  # only its bounding box is known


def fixtures(log: Log) -> list[Fixture]:
    """The static bodies whose place is known. A log has no anchors or angles, but hits tell."""
    bodies = {id_: body for id_, body in log.bodies.items() if body.static and body.shape in PLACED}
    hits = hits_by_body(log, bodies)
    fitting = {id_: [sum(on_surface(body, by_corner, hit) for hit in hits[id_])
                     for by_corner in (False, True)] for id_, body in bodies.items()}
    # A body that tells nothing is taken to be anchored like the others.
    usual = sum(corner - center for center, corner in fitting.values())
    found = []
    for id_, body in bodies.items():
        center, corner = fitting[id_]
        turned = body.shape == "box" and 2 * max(center, corner) < len(hits[id_])
        found.append(Fixture(center_of(body, (corner - center or usual) > 0), body.size,
                             body.shape in BALLS, turned or body.shape == "cylinder"))
    return found

"""Arithmetic on tuples."""

from __future__ import annotations

from typing import Sequence

Vector = tuple[float, ...]
Box = tuple[Vector, Vector]  # its least corner and its greatest


def along(start: Vector, way: Vector, times: float) -> Vector:
    return tuple(at + step * times for at, step in zip(start, way))


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b))


def bounding(points: Sequence[Vector]) -> Box:
    return tuple(map(min, zip(*points))), tuple(map(max, zip(*points)))

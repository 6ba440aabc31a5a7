"""The speeds that a gas should have."""

from __future__ import annotations

import math
from collections import Counter
from typing import Sequence

from .log import Log

MAXWELL_STEPS = 200


def maxwell(speeds: dict[str, Sequence[float]], log: Log, top: float) -> list[float]:
    """The density of speeds, in units of `top` and at even steps up to it, in a gas of these
    masses and this kinetic energy. Empty if all are at rest."""
    counts: Counter[float] = Counter()
    energy = 0.0
    for id_, values in speeds.items():
        if mass := log.bodies[id_].mass if id_ in log.bodies else 1:
            counts[mass] += len(values)
            energy += mass * sum((speed / top) ** 2 for speed in values)
    if not energy:
        return []
    temperature = energy / (log.dimensions * sum(counts.values()))
    factor = 1 if log.dimensions == 2 else math.sqrt(2 / math.pi)

    def density(speed: float, mass: float) -> float:
        spread = math.sqrt(temperature / mass)
        ratio = speed / spread
        return factor * ratio ** (log.dimensions - 1) * math.exp(-ratio * ratio / 2) / spread

    return [sum(count * density(step / MAXWELL_STEPS, mass) for mass, count in counts.items())
            for step in range(MAXWELL_STEPS + 1)]

"""The engines, side by side on each scene."""

import math
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from statistics import median
from typing import Callable, Optional, Sequence

from catalogue import Scene
from programs import Cost, Findings, Programs, announce

LEAST_TURNS = 3
# In seconds. A shorter run is repeated within its turn, as one alone is mostly noise.
SHORTEST_TURN = 0.1
# Of all bodies in all timed frames. It cannot be 0: the first to land doze until the next arrive.
MOST_ASLEEP = 0.01


@dataclass(frozen=True)
class Plan:
    turns: int = LEAST_TURNS
    most_frames: Optional[int] = None


@dataclass
class Entry:
    """One engine on one scene."""

    scene: Scene
    engine: str
    bodies: int
    frames: int  # that are timed
    runs: int = 0  # in each turn
    costs: list[Cost] = field(default_factory=list)
    start_ups: list[Cost] = field(default_factory=list)  # of collsim, where a run is short
    findings: Optional[Findings] = None

    @property
    def seconds(self) -> float:
        return median(cost.cpu for cost in self.costs)

    @property
    def frame_seconds(self) -> float:
        return self.seconds / self.frames

    @property
    def megabytes(self) -> float:
        return median(cost.megabytes for cost in self.costs)

    @property
    def start_up_share(self) -> float:
        return median(cost.cpu for cost in self.start_ups) / self.seconds


def moving_frames(awake: Callable[[int], int], frames: int) -> int:
    """How many of the frames come before sleep. `awake(n)` sums the awake bodies of the first n."""
    everyone = awake(1)
    while (total := awake(frames)) < (1 - MOST_ASLEEP) * everyone * frames:
        frames = total // everyone
    return frames


@cache
def frames_to_time(programs: Programs, scene: Scene, most_frames: Optional[int]) -> int:
    frames = scene.timed_frames or scene.frames
    frames = min(frames, most_frames or frames)
    if not scene.peers or not scene.has_gravity or scene.may_sleep:
        return frames
    announce(f"finding when {scene.name} sleeps")
    return moving_frames(partial(programs.awake, scene.path), frames)


def measure(programs: Programs, entry: Entry, frames: int, runs: int) -> Cost:
    if entry.engine != "collsim":
        return programs.peer_cost(entry.engine, entry.scene, frames, runs)
    return programs.collsim_cost(entry.scene.path, "--log", "none", "--frames", str(frames),
                                 times=runs)


def take_turn(programs: Programs, entry: Entry) -> None:
    announce(f"timing {entry.engine} on {entry.scene.name}")
    cost = measure(programs, entry, entry.frames, entry.runs or 1)
    if not entry.runs:
        entry.runs = math.ceil(SHORTEST_TURN / cost.wall)
        if entry.runs > 1:
            cost = measure(programs, entry, entry.frames, entry.runs)
    entry.costs.append(cost)
    if entry.engine == "collsim" and entry.runs > 1:
        entry.start_ups.append(measure(programs, entry, 0, entry.runs))


def race(programs: Programs, scene: Scene, engines: Sequence[str], plan: Plan) -> list[Entry]:
    """Times those of the engines that can run the scene."""
    rivals = [engine for engine in ("collsim", *scene.peers) if engine in engines]
    if not rivals:
        return []
    bodies, frames = programs.bodies(scene.path), frames_to_time(programs, scene, plan.most_frames)
    entries = [Entry(scene, engine, bodies, min(frames, scene.stops.get(engine, frames)))
               for engine in rivals]
    for _ in range(plan.turns):
        for entry in entries:
            take_turn(programs, entry)
    return entries


def audit_all(programs: Programs, entries: Sequence[Entry], plan: Plan) -> None:
    """Follows each scene to the end of its file. Nothing is timed, so the runs share the CPUs."""

    def audit(entry: Entry) -> None:
        announce(f"auditing {entry.engine} on {entry.scene.name}")
        scene = entry.scene
        frames = min(scene.stops.get(entry.engine, scene.frames), plan.most_frames or scene.frames,
                     scene.frames)
        if entry.engine == "collsim":
            entry.findings = programs.audit_collsim(scene.path, [f"frames={frames}"])
        else:
            entry.findings = programs.audit_peer(entry.engine, scene, frames)

    # The longest go first, so that none is left running alone at the end.
    queue = sorted((entry for entry in entries if entry.scene.audited),
                   key=lambda entry: entry.seconds, reverse=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(audit, queue))

"""Measurements of collsim alone, each of which ends in targets."""

import json
import random
import shutil
from functools import partial
from pathlib import Path
from statistics import median
from typing import Callable, Iterator

from catalogue import SCENES, SCENE_NAMED
from growth import GROWTHS
from programs import Cost, Programs
from race import Plan, frames_to_time
from targets import THREAD_GAINS, Target


def in_turns(turns: int, *runs: Callable[[], Cost]) -> list[Cost]:
    """The median cost of each."""
    rounds = [[run() for run in runs] for _ in range(turns)]
    return [Cost(median(cost.cpu for cost in costs), median(cost.wall for cost in costs),
                 median(cost.megabytes for cost in costs)) for costs in zip(*rounds)]


def csv_rate(programs: Programs, plan: Plan) -> Iterator[Target]:
    scenario, frames = SCENES / "gas2d.json", 200
    options = ("--log", "states", "-f", "csv", "--frames", str(frames))
    [cost] = in_turns(plan.turns, lambda: programs.collsim_cost(scenario, *options))
    numbers = 4 * programs.bodies(scenario) * (frames + 1)
    yield Target("csv: millions of coordinates a second", numbers / cost.cpu / 1e6, least=6)


def listed_scenario(folder: Path, count: int) -> Path:
    """A gas whose discs are written out one by one, in no order. It is kept for the next time."""
    path = folder / f"listed-{count}.json"
    if path.exists():
        return path
    chance = random.Random(count)
    draft = path.with_suffix(".part")
    with draft.open("w") as file:
        separator = '{"frames": 0, "bodies": [\n'
        for index in chance.sample(range(count), count):
            row, column = divmod(index, 1000)
            file.write(f'{separator}{{"id": "d{index}", "radius": 0.5, '
                       f'"position": [{2 * column}, {2 * row}], '
                       f'"velocity": [{chance.uniform(-5, 5):.3f}, {chance.uniform(-5, 5):.3f}]}}')
            separator = ",\n"
        file.write("\n]}\n")
    return draft.rename(path)


def listed_bodies(programs: Programs, plan: Plan) -> Iterator[Target]:
    quarter, whole = (listed_scenario(programs.folder, count) for count in (250_000, 1_000_000))
    small, large = in_turns(plan.turns, lambda: programs.collsim_cost(quarter, "--log", "none"),
                            lambda: programs.collsim_cost(whole, "--log", "none"))
    # Linear is 1 and quadratic 4; the margin is for sorting and the caches.
    yield Target(f"listed: 1,000,000 bodies in {large.cpu:.2f} s; cost each against 250,000",
                 large.cpu / small.cpu / 4, most=1.5)
    yield Target("listed: peak MB beyond the file's size",
                 large.megabytes - whole.stat().st_size / 1e6, most=400)


def two_threads(programs: Programs, plan: Plan) -> Iterator[Target]:
    for name, least in THREAD_GAINS.items():
        scene = SCENE_NAMED[name]
        frames = frames_to_time(programs, scene, plan.most_frames)
        run = partial(programs.collsim_cost, scene.path, "--log", "none", "--frames", str(frames))
        one, two = in_turns(plan.turns, run, partial(run, threads=2))
        yield Target(f"{name}, {frames} frames: wall-clock speed of 2 threads against 1",
                     one.wall / two.wall, least=least)


def start_up(programs: Programs, plan: Plan) -> Iterator[Target]:
    true = shutil.which("true") or "/bin/true"
    command = [str(programs.collsim), str(SCENES / "two-bodies.json"), "--log", "none",
               *programs.flags]
    nothing, ours = in_turns(plan.turns, lambda: programs.cost([true], times=300),
                             lambda: programs.cost(command, times=300))
    yield Target(f"startup: two bodies in {1000 * ours.cpu:.2f} ms, against `true`",
                 ours.cpu / nothing.cpu, most=3)


def growth(programs: Programs, plan: Plan) -> Iterator[Target]:
    for scene in GROWTHS:
        flags = programs.flags if scene.command[0] == "run" else ()
        runs = []
        for size in scene.size, 10 * scene.size:
            path = programs.folder / f"{scene.name}-{size}.json"
            path.write_text(json.dumps(scene.scenario(size)))
            runs.append(partial(programs.cost,
                                [programs.collsim, *scene.command, path, "-q", *flags]))
        small, large = in_turns(plan.turns, *runs)
        # Linear is 10 and quadratic 100; the margin is for sorting and the caches.
        yield Target(f"growth: {scene.name}, time at ten times the size", large.cpu / small.cpu,
                     most=20)
        yield Target(f"growth: {scene.name}, memory at ten times the size",
                     large.megabytes / small.megabytes, most=12)


# They are chosen by name, as the scenes are.
TRIALS = {"csv": csv_rate, "listed": listed_bodies, "threads": two_threads, "startup": start_up,
          "growth": growth}

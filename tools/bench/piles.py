"""Judges the two piles at several seeds, from the states that collsim logs."""

import argparse
import os
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from catalogue import SCENES
from programs import Failure, Findings, Programs

MOST_OVERLAP = 0.02
ROUNDING = 1e-12  # of the total energy


@dataclass(frozen=True)
class Limits:
    lowest: float
    highest: float  # a pile that freezes on its way down ends higher
    top_speed: float = float("inf")


PILES = {"pile2d": Limits(39, 45, top_speed=0.01), "pile2d-slippery": Limits(38.5, 42.5)}


def faults(found: Findings, limits: Limits) -> list[str]:
    checks = {
        "overlap": found.overlap <= MOST_OVERLAP,
        "energy": found.energy_peak <= ROUNDING,
        "escapes": found.escapes == 0,
        "height": limits.lowest <= found.mean_height <= limits.highest,
        "speed": found.top_speed <= limits.top_speed,
    }
    return [name for name, holds in checks.items() if not holds]


def judge(programs: Programs, pile: str, seed: int) -> tuple[str, bool]:
    """A row of the table, and whether the pile is sound."""
    with tempfile.TemporaryDirectory() as folder:
        jam_log = Path(folder) / "jams.csv"
        log = ["--log", "states,contacts", "--events", "jam", "-o", f"contacts={jam_log}"]
        found = programs.audit_collsim(SCENES / f"{pile}.json", [f"seed={seed}"], log)
        jams = len(jam_log.read_text().splitlines()) - 1
    wrong = faults(found, PILES[pile])
    return (f"{pile:<16}{seed:>5}{found.overlap:>9.3%}{found.overlap_frame:>9}"
            f"{found.energy_peak:>+13.2e}{found.mean_height:>8.2f}{found.top_speed:>11.3g}"
            f"{jams:>8}  {'FAILED: ' + ', '.join(wrong) if wrong else 'ok'}"), not wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--scenes", nargs="+", choices=list(PILES), default=list(PILES))
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--flags", type=shlex.split, default=[], help="more options for collsim")
    options = parser.parse_args()
    programs = Programs(options.build, options.flags)

    print(f"{'scene':<16}{'seed':>5}{'overlap':>9}{'in frame':>9}{'energy gain':>13}"
          f"{'height':>8}{'top speed':>11}{'jams':>8}")
    all_sound = True
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for verdict in [pool.submit(judge, programs, pile, seed)
                        for pile in options.scenes for seed in options.seeds]:
            row, sound = verdict.result()
            print(row, flush=True)
            all_sound &= sound
    return 0 if all_sound else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"piles: this failed: {failure}")

"""Times collsim beside other engines, audits them all, and holds collsim to its targets."""

import argparse
import sys
from pathlib import Path

from programs import Failure, Programs, announce
from race import ALL_SCENES, ENGINES, print_table, race
from targets import TRIALS, race_targets


def parse_options() -> argparse.Namespace:
    names = [scene.name for scene in ALL_SCENES] + list(TRIALS)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--scenes", nargs="+", choices=names, default=names, metavar="NAME",
                        help="any of " + ", ".join(names))
    parser.add_argument("--engines", nargs="+", choices=ENGINES, default=ENGINES)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--audit", choices=("yes", "no"), default="yes")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    return options


def main() -> None:
    options = parse_options()
    programs = Programs(options.build)
    scenes = [scene for scene in ALL_SCENES if scene.name in options.scenes]
    entries = race(programs, scenes, options.engines, options.repeats, options.audit == "yes")
    announce("")
    if entries:
        print_table(entries)
        print(flush=True)

    targets = list(race_targets(programs, entries))
    for name, trial in TRIALS.items():
        if name in options.scenes and "collsim" in options.engines:
            announce(f"measuring {name}")
            targets += trial(programs, options.repeats)
    announce("")
    for target in targets:
        print(target)


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"\nbench: this failed: {failure}")

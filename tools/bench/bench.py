"""Times collsim beside other engines, audits them all, and holds collsim to its targets."""

import argparse
import shlex
import sys
from pathlib import Path
from typing import Iterable

from catalogue import ENGINES, SCENE_NAMED, SOLO_SCENES, TABLE_PEERS, TABLE_SCENES
from programs import Failure, Programs, announce
from race import LEAST_TURNS, Entry, Plan, audit_all, race
from report import markdown_table, method, text_table
from targets import accuracy_limits, cost_limits, speed_targets
from trials import TRIALS


def parse_options() -> argparse.Namespace:
    names = [*SCENE_NAMED, *TRIALS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--table", action="store_true",
                        help="only what the targets and the manual's table need; adds Markdown")
    parser.add_argument("--scenes", nargs="+", choices=names, metavar="NAME",
                        help="any of " + ", ".join(names))
    parser.add_argument("--engines", nargs="+", choices=ENGINES, default=ENGINES)
    parser.add_argument("--repeats", type=int, default=LEAST_TURNS, help="turns for each engine")
    parser.add_argument("--audit", choices=("yes", "no"), default="yes")
    parser.add_argument("--frames", type=int, help="cut the scenes short, to try the benchmark out")
    parser.add_argument("--flags", type=shlex.split, default=[], help="more options for collsim")
    options = parser.parse_args()
    if options.repeats < LEAST_TURNS:
        parser.error(f"--repeats must be at least {LEAST_TURNS}, for a median")
    if options.frames is not None and options.frames < 1:
        parser.error("--frames must be at least 1")
    usual = [*TABLE_SCENES, *SOLO_SCENES, "threads"] if options.table else names
    options.scenes = list(dict.fromkeys(options.scenes or usual))
    return options


def run_races(programs: Programs, options: argparse.Namespace, plan: Plan) -> list[Entry]:
    entries, audited = [], []
    for name in options.scenes:
        if name not in SCENE_NAMED:
            continue
        solo = options.table and name in SOLO_SCENES
        wanted = ("collsim", *(() if solo else TABLE_PEERS)) if options.table else ENGINES
        rivals = race(programs, SCENE_NAMED[name],
                      [engine for engine in options.engines if engine in wanted], plan)
        entries += rivals
        audited += [] if solo else rivals
    if options.audit == "yes":
        audit_all(programs, audited, plan)
    return entries


def print_block(lines: Iterable[object]) -> None:
    text = "\n".join(map(str, lines))
    announce("")
    if text:
        print(text, end="\n\n", flush=True)


def main() -> None:
    options = parse_options()
    programs = Programs(options.build, options.flags)
    plan = Plan(options.repeats, options.frames)
    entries = run_races(programs, options, plan)
    print_block([method(entries, plan, options.flags)])
    if entries:
        print_block(text_table(entries))
        print_block(markdown_table(entries) if options.table else ())
    print_block([*accuracy_limits(entries), *cost_limits(entries)])

    targets = list(speed_targets(entries))
    for name, trial in TRIALS.items():
        if name in options.scenes and "collsim" in options.engines:
            announce(f"measuring {name}")
            targets += trial(programs, plan)
    print_block(targets)


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"\nbench: this failed: {failure}")

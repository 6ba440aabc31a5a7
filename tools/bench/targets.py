"""The project's targets for speed, and the limits that a gain in speed must keep."""

from dataclasses import dataclass
from typing import Iterator, Optional, Sequence

from race import Entry

# The least speed, as a multiple of the peer's.
SPEEDS: dict[str, dict[str, float]] = {
    "chipmunk": {"gas2d": 30, "boxes2d": 30, "gas2d-gravity": 20, "bullets2d": 2,
                 "heap2d": 0.67, "heap2d-polygons": 0.67,
                 "pour2d": 2, "pour2d-polygons": 3, "pile2d-slippery": 2.5,
                 "spin-gas2d": 4, "spin-heap2d": 0.5, "spin-pour2d": 1.3,
                 "spin-drum2d": 1, "spin-pyramid2d": 5},
    "bullet": {"dense3d": 40},
    "jolt": {"pour3d": 1},
}
# The least speed on two threads, as a multiple of that on one.
THREAD_GAINS = {"pour2d": 1.6, "spin-pour2d": 1.6, "gas2d-100k": 1.4}

MOST_OVERLAP_PERCENT = {"heap2d": 0.1, "heap2d-polygons": 0.1, "heap3d": 0.1,
                        "pour2d": 2, "pour2d-polygons": 2, "pour3d": 2, "pile2d": 2,
                        "pile2d-slippery": 2, "spin-heap2d": 2, "spin-pour2d": 2,
                        "spin-pyramid2d": 2, "spin-drum2d": 2, "spin-pour3d": 2,
                        "spin-pour3d-boxes": 2}
MOST_MILLISECONDS = {"heap-of-cans": 1, "piston": 3, "fountain": 8}


@dataclass(frozen=True)
class Target:
    subject: str
    value: Optional[float]  # none if the peer or the audit that it needs did not run
    least: Optional[float] = None
    most: Optional[float] = None

    @property
    def verdict(self) -> str:
        if self.value is None:
            return "NOT MEASURED"
        met = ((self.least is None or self.value >= self.least)
               and (self.most is None or self.value <= self.most))
        return "ok" if met else "MISSED"

    def __str__(self) -> str:
        bound = f"at most {self.most:.4g}" if self.least is None else f"at least {self.least:g}"
        value = "" if self.value is None else f"{self.value:.4g}"
        return f"{self.subject:<66}{bound:>14}{value:>10}  {self.verdict}"


def collsim_entries(entries: Sequence[Entry]) -> dict[str, Entry]:
    return {entry.scene.name: entry for entry in entries if entry.engine == "collsim"}


def speed_targets(entries: Sequence[Entry]) -> Iterator[Target]:
    """Those of the scenes that collsim ran."""
    times = {(entry.scene.name, entry.engine): entry.frame_seconds for entry in entries}
    ours = collsim_entries(entries)
    for peer, speeds in SPEEDS.items():
        for name, least in speeds.items():
            if name in ours:
                theirs = times.get((name, peer))
                yield Target(f"{name}: times as fast as {peer}",
                             None if theirs is None else theirs / times[name, "collsim"], least)
    if "bullets2d" in ours:
        found = ours["bullets2d"].findings
        yield Target("bullets2d: escapes", found.escapes if found else None, most=0)
    if "gas2d" in ours and "gas2d-100k" in ours:
        small, large = ours["gas2d"], ours["gas2d-100k"]
        yield Target(f"gas2d-100k, {large.frames} frames: cost for each body against gas2d's",
                     large.frame_seconds / large.bodies / (small.frame_seconds / small.bodies),
                     most=1.5)
    if "gas2d-1m" in ours:
        yield Target("gas2d-1m: peak MB", ours["gas2d-1m"].megabytes, most=400)


def cost_limits(entries: Sequence[Entry]) -> Iterator[Target]:
    ours = {name: entry.frame_seconds for name, entry in collsim_entries(entries).items()}
    for name, base, most in ("gas2d-wrapped", "gas2d", 1.2), ("chain-1000", "chain-100", 15):
        if name in ours and base in ours:
            yield Target(f"{name}: time against {base}'s", ours[name] / ours[base], most=most)
    for name, most in MOST_MILLISECONDS.items():
        if name in ours:
            yield Target(f"{name}: ms a frame", 1000 * ours[name], most=most)


def accuracy_limits(entries: Sequence[Entry]) -> Iterator[Target]:
    findings = {name: entry.findings for name, entry in collsim_entries(entries).items()
                if entry.findings}
    if findings:
        yield Target(f"escapes in all {len(findings)} audited scenes",
                     sum(found.escapes for found in findings.values()), most=0)
    for name, most in MOST_OVERLAP_PERCENT.items():
        if name in findings:
            yield Target(f"{name}: worst overlap, %", 100 * findings[name].overlap, most=most)
    for name, found in findings.items():
        if name in ("gas2d", "boxes2d", "gas2d-gravity", "bullets2d", "gas3d", "dense3d",
                    "spin-gas2d", "spin-gas3d"):
            yield Target(f"{name}: change of energy", abs(found.energy_change), most=1e-9)
        if name in ("chains", "chain-100", "chain-1000"):
            yield Target(f"{name}: worst stretch, %", 100 * found.stretch, most=0.1)
            yield Target(f"{name}: worst change of the swing's energy", abs(found.energy_worst),
                         most=1e-3)
    if "spin-pyramid2d" in findings:
        # Row k, from 0, has 40 - k boxes at a height of k + 0.5.
        yield Target("spin-pyramid2d: mean height against the start's",
                     findings["spin-pyramid2d"].mean_height / 13.5, least=0.99)

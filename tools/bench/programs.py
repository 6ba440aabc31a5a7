"""Runs collsim and the engine drivers, and reads back what they measured."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any, Sequence, Union

from catalogue import Scene

Command = Sequence[Union[str, Path]]


class Failure(Exception):
    """A program that the benchmark needs did not finish."""


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float


@dataclass(frozen=True)
class Findings:
    """See harness/audit.h."""

    elastic: bool
    energy_change: float
    energy_peak: float
    escapes: int
    overlap: float
    overlap_frame: int
    start_overlap: float
    mean_height: float
    top_speed: float
    stretch: float
    energy_worst: float


def run(command: Command, **streams: Any) -> "subprocess.CompletedProcess[str]":
    streams.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False, **streams)
    if done.returncode != 0:
        raise Failure(f"{' '.join(map(str, command))}\n{done.stderr.strip()}")
    return done


def report_in(output: str) -> Any:
    """Our programs report on their last line; an engine may have had its say before."""
    return json.loads(output.splitlines()[-1])


def announce(activity: str) -> None:
    """Shows what is running on a line that the next one replaces; an empty one clears it."""
    if sys.stderr.isatty():
        print(f"\r\033[K{activity}", end="", file=sys.stderr, flush=True)


class Programs:
    def __init__(self, build: Path, flags: Sequence[str] = ()) -> None:
        self.collsim = build / "collsim"
        self.folder = build / "bench"
        self.flags = flags

    def collsim_command(self, scenario: Path, *options: Union[str, Path],
                        threads: int = 1) -> Command:
        return [self.collsim, scenario, "-q", "--threads", str(threads), *self.flags, *options]

    def peer_command(self, engine: str, task: str, scene: Scene, frames: int) -> Command:
        return [self.folder / engine, task, scene.path, str(scene.cell), f"frames={frames}"]

    def cost(self, command: Command, times: int = 1) -> Cost:
        """The mean of so many runs."""
        done = run([self.folder / "meter", str(times), *command], stdout=subprocess.DEVNULL)
        return Cost(**report_in(done.stderr))

    def collsim_cost(self, scenario: Path, *options: str, threads: int = 1, times: int = 1) -> Cost:
        return self.cost(self.collsim_command(scenario, *options, threads=threads), times)

    def peer_cost(self, engine: str, scene: Scene, frames: int, times: int = 1) -> Cost:
        """The time is that of stepping alone: a peer is not charged for loading or setting up."""
        done = run([self.folder / "meter", str(times),
                    *self.peer_command(engine, "time", scene, frames)])
        whole = Cost(**report_in(done.stderr))
        stepping = mean(json.loads(line)["stepping"] for line in done.stdout.splitlines()
                        if line.startswith("{"))
        return Cost(stepping, whole.wall, whole.megabytes)

    def bodies(self, scenario: Path) -> int:
        done = run(self.collsim_command(scenario, "--log", "none", "--frames", "0"))
        return int(json.loads(done.stdout)["summary"]["bodies"])

    def awake(self, scenario: Path, frames: int) -> int:
        """The count of awake bodies, summed over the frames."""
        options = ("--log", "none", "--frames", str(frames), "--stats")
        found = re.search(r"(\d+) awake bodies",
                          run(self.collsim_command(scenario, *options)).stderr)
        if not found:
            raise Failure("collsim --stats gave no count of awake bodies")
        return int(found[1])

    def audit_peer(self, engine: str, scene: Scene, frames: int) -> Findings:
        done = run(self.peer_command(engine, "audit", scene, frames))
        return Findings(**report_in(done.stdout))

    def audit_collsim(self, scenario: Path, settings: Sequence[str] = (),
                      log: Command = ("--log", "states")) -> Findings:
        """Judges the states that collsim logs; the `log` options must leave them on stdout."""
        command = self.collsim_command(scenario, "-f", "csv", *log,
                                       *(f"--set={setting}" for setting in settings))
        with subprocess.Popen(command, stdout=subprocess.PIPE) as collsim:
            done = run([self.folder / "logged", "audit", scenario, "0", *settings],
                       stdin=collsim.stdout)
        if collsim.returncode != 0:
            raise Failure(f"collsim ended with status {collsim.returncode} on {scenario}")
        return Findings(**report_in(done.stdout))

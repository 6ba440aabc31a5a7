#!/usr/bin/env python3
"""Runs `collsim batch` as a Slurm job array, and merges the shards into one table.

    slurm_batch.py submit DIR --shards 50 -- shot.json --vary seed=1:10000:1
    slurm_batch.py merge DIR -o table.csv
    slurm_batch.py retry DIR

The nodes must see DIR, the current directory and collsim at the same paths as this machine.
Exit status: 0 done; 1 some runs failed; 2 bad usage; 3 a shard is missing, or Slurm or I/O failed.
"""

import argparse
import contextlib
import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Iterable, Iterator, List, NamedTuple, Optional

RUNS_FAILED, BAD_USAGE, UNFINISHED = 1, 2, 3
MANIFEST, JOB_SCRIPT = "sweep.manifest", "job.sh"
OWN_OPTIONS = re.compile(r"-q?[of]|--(output|format|shard|dry-run)(=|$)")


class Failure(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Sweep(NamedTuple):
    """The shard count is recorded here, as Slurm's own is wrong for an array that is rerun."""

    folder: Path
    runs: int
    shards: int
    format: str
    sbatch: List[str]

    def shard_path(self, shard: int) -> Path:
        return self.folder / f"shard-{shard}.{self.format}"

    def missing_shards(self) -> List[int]:
        # collsim gives a table its name only once it is whole.
        return [k for k in range(1, self.shards + 1) if not self.shard_path(k).exists()]

    def save(self) -> None:
        facts = {key: value for key, value in self._asdict().items() if key != "folder"}
        (self.folder / MANIFEST).write_text(json.dumps(facts) + "\n")


def load_sweep(folder: Path) -> Sweep:
    try:
        return Sweep(folder, **json.loads((folder / MANIFEST).read_text()))
    except (FileNotFoundError, ValueError, TypeError):
        raise Failure(BAD_USAGE, f"no sweep was submitted in {folder}") from None


def csv_records(lines: Iterable[bytes]) -> Iterator[bytes]:
    """As they were written, without their line ends. One with an open quote goes on."""
    record = b""
    for line in lines:
        record += line
        if record.count(b'"') % 2 == 0 and record.endswith(b"\n"):
            yield record[:-1]
            record = b""


def count_runs(command: List[str]) -> int:
    """This also finds mistakes in the arguments, before anything waits in a queue."""
    with subprocess.Popen([*command, "--dry-run"], stdout=subprocess.PIPE) as listing:
        records = sum(1 for _ in csv_records(listing.stdout or []))
    if listing.returncode != 0:
        raise Failure(BAD_USAGE, "collsim refused the sweep, so nothing was submitted")
    return records - 1


def job_script(sweep: Sweep, command: List[str]) -> str:
    stem = shlex.quote(str(sweep.folder / "shard-"))
    return (f"#!/bin/sh\ncd {shlex.quote(os.getcwd())} || exit\n"
            f"exec {' '.join(map(shlex.quote, command))} \\\n"
            f'    --shard "$SLURM_ARRAY_TASK_ID/{sweep.shards}" '
            f'--output {stem}"$SLURM_ARRAY_TASK_ID.{sweep.format}"\n')


def as_ranges(numbers: List[int]) -> str:
    """[1, 2, 3, 7] is 1-3,7."""
    present = set(numbers)
    starts = [number for number in numbers if number - 1 not in present]
    ends = [number for number in numbers if number + 1 not in present]
    return ",".join(f"{a}" if a == b else f"{a}-{b}" for a, b in zip(starts, ends))


def queue_missing(sweep: Sweep, wait: bool) -> None:
    """Prints the job's id."""
    missing = sweep.missing_shards()
    if not missing:
        print("every shard is there already", file=sys.stderr)
        return
    log = str(sweep.folder).replace("%", "%%") + "/shard-%a.log"
    command = ["sbatch", "--parsable", "--job-name=collsim", f"--output={log}", *sweep.sbatch,
               f"--array={as_ranges(missing)}", *(["--wait"] if wait else []),
               str(sweep.folder / JOB_SCRIPT)]
    # After waiting, sbatch has the status of the worst task, which is for `merge` to explain.
    job = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout.decode()
    if not job:
        raise Failure(UNFINISHED, "sbatch refused the job")
    print(job, end="")


def submit(options: argparse.Namespace, batch: List[str]) -> int:
    folder = Path(os.path.abspath(options.folder))
    collsim = shutil.which(options.collsim)
    if collsim is None:
        raise Failure(BAD_USAGE, f"cannot find {options.collsim}; name it with --collsim")
    if options.shards < 1 or not batch:
        raise Failure(BAD_USAGE, "submit needs --shards of 1 or more, then -- and the arguments "
                                 "of `collsim batch`")
    for word in filter(OWN_OPTIONS.match, batch):
        raise Failure(BAD_USAGE, f"{word} cannot follow --, since this script sets it")
    if (folder / MANIFEST).exists() or any(folder.glob("shard-*")):
        raise Failure(BAD_USAGE, f"{folder} holds a sweep already; `retry` it, or use a new folder")

    command = [os.path.abspath(collsim), "batch", *batch]
    runs = count_runs(command)
    sweep = Sweep(folder, runs, min(options.shards, runs), options.format, options.sbatch)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / JOB_SCRIPT).write_bytes(os.fsencode(job_script(sweep, command)))
    sweep.save()
    try:
        queue_missing(sweep, options.wait)
    except (Failure, OSError):
        (folder / MANIFEST).unlink()  # so that the mended command can use the same folder
        raise
    return 0


def retry(options: argparse.Namespace) -> int:
    sweep = load_sweep(Path(os.path.abspath(options.folder)))
    queue_missing(sweep._replace(sbatch=sweep.sbatch + options.sbatch), options.wait)
    return 0


class Shard:
    """Reads one row at a time, and keeps no file open: there may be more shards than allowed."""

    def __init__(self, sweep: Sweep, number: int) -> None:
        self.path, self.is_csv, self.offset = sweep.shard_path(number), sweep.format == "csv", 0
        self.header = self.next_record() if self.is_csv else b""

    def next_record(self) -> bytes:
        with self.path.open("rb") as file:
            file.seek(self.offset)
            objects = (line.rstrip(b",\n") for line in file if line.startswith(b"{"))
            record = next(csv_records(file) if self.is_csv else objects, b"")
            self.offset = file.tell()
        return record

    def status_of(self, record: bytes, run: Optional[int]) -> str:
        """Fails unless the record is that of the given run; None stands for the end."""
        with contextlib.suppress(ValueError, KeyError, StopIteration, csv.Error):
            if run is None and not record:
                return "ok"
            if self.is_csv:
                row = next(csv.DictReader([self.header.decode(), record.decode()]))
            else:
                row = json.loads(record)
            if int(row["run"]) == run:
                return str(row["status"])
        raise Failure(UNFINISHED, f"{self.path} is damaged, or the inputs changed after `submit`; "
                                  "if the first, delete it and `retry`")


def write_table(sweep: Sweep, table: IO[bytes]) -> int:
    """Deals the rows back into order, and returns how many are of failed runs."""
    shards = [Shard(sweep, number) for number in range(1, sweep.shards + 1)]
    for shard in shards:
        if shard.header != shards[0].header:
            raise Failure(UNFINISHED, f"{shard.path} has other columns than {shards[0].path}")
    start, between, end = {"csv": (shards[0].header + b"\n", b"\n", b"\n"),
                           "json": (b"[\n", b",\n", b"\n]\n"),
                           "jsonl": (b"", b"\n", b"\n")}[sweep.format]
    failures = 0
    for index in range(sweep.runs):
        shard = shards[index % sweep.shards]
        record = shard.next_record()
        failures += shard.status_of(record, index + 1) != "ok"
        table.write((between if index else start) + record)
    for shard in shards:
        shard.status_of(shard.next_record(), None)
    table.write(end)
    return failures


def merge(options: argparse.Namespace) -> int:
    sweep = load_sweep(Path(options.folder))
    if options.output and options.output.suffix in {".csv", ".json", ".jsonl"} - {
            f".{sweep.format}"}:
        raise Failure(BAD_USAGE, f"the sweep was submitted with --format {sweep.format}")
    missing = sweep.missing_shards()
    if missing:
        raise Failure(UNFINISHED, f"missing shards: {as_ranges(missing)} of {sweep.shards}; see "
                                  f"squeue and {sweep.folder}/shard-*.log, then `retry`")
    # Nothing is written until every row has been checked.
    with tempfile.TemporaryFile(dir=sweep.folder) as draft:
        failures = write_table(sweep, draft)
        draft.seek(0)
        with options.output.open("wb") if options.output else sys.stdout.buffer as table:
            shutil.copyfileobj(draft, table)
    if failures:
        raise Failure(RUNS_FAILED, f"{failures} of {sweep.runs} runs failed; see the error column")
    return 0


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    submitter = commands.add_parser("submit", help="queue a sweep; its arguments follow --")
    retrier = commands.add_parser("retry", help="queue the shards that are missing")
    merger = commands.add_parser("merge", help="write the table that one machine would give")
    for command in submitter, retrier, merger:
        command.add_argument("folder", metavar="DIR", help="for the shards and their logs")
    submitter.add_argument("--shards", type=int, required=True, help="tasks in the array")
    submitter.add_argument("--format", choices=("csv", "json", "jsonl"), default="csv")
    submitter.add_argument("--collsim", default="collsim", help="the command, if not on the PATH")
    for command in submitter, retrier:
        command.add_argument("--sbatch", action="append", default=[], metavar="OPTION",
                             help="for sbatch, as in --sbatch=--time=10; repeatable")
        command.add_argument("--wait", action="store_true", help="return once the tasks have ended")
    merger.add_argument("-o", "--output", type=Path, help="default: standard output")
    return parser


def main(words: List[str]) -> int:
    split = words.index("--") if "--" in words and words[0] == "submit" else len(words)
    options = make_parser().parse_args(words[:split])
    try:
        if options.command == "submit":
            return submit(options, words[split + 1:])
        return retry(options) if options.command == "retry" else merge(options)
    except (Failure, OSError) as failure:
        print(f"slurm_batch: {failure}", file=sys.stderr)
        return failure.status if isinstance(failure, Failure) else UNFINISHED


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

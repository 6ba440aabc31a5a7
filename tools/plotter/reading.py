"""Fills a Log from JSON, JSON Lines or CSV."""

from __future__ import annotations

import csv
import io
import itertools
import json
import re
from typing import Iterable, Iterator

from .log import Log, Record
from .report import Failure


def read_json_lines(log: Log, lines: Iterable[str]) -> None:
    for line in lines:
        record = json.loads(line)
        (log.add_body if "shape" in record else log.add_frame)(record)


def read_json_by_line(log: Log, header: str, lines: Iterable[str]) -> None:
    """Streams the layout that collsim writes: a frame to a line."""
    log.add_header(json.loads(header + "]}"))
    for line in lines:
        if line.startswith("]"):
            json.loads('{"frames":[' + line)
            return
        log.add_frame(json.loads(line.rstrip().rstrip(",")))
    raise ValueError("the log is cut short")


def read_json_whole(log: Log, text: str) -> None:
    document = json.loads(text)
    if not isinstance(document.get("frames"), list):
        raise ValueError("this is not a log; if it is a scenario, run collsim on it first")
    log.add_header(document)
    for frame in document["frames"]:
        log.add_frame(frame)


def read_csv(log: Log, lines: Iterable[str]) -> None:
    rows = csv.reader(lines)
    header = [name.strip().lower() for name in next(rows)]
    telltales = {"event": "contacts", "vx": "states", "kinetic": "totals", "shape": "bodies"}
    kind = next((telltales[name] for name in header if name in telltales), None)
    if not kind:
        raise ValueError("this is not a collsim log in JSON, JSON Lines or CSV")
    log.kinds.add(kind)

    for cells in rows:
        if len(cells) != len(header):
            raise ValueError(f"expected {len(header)} fields, not {len(cells)}")
        row: Record = {name: unguarded(cell) for name, cell in zip(header, cells)}
        if kind == "contacts":
            normal = columns(row, "n") if "nx" in row else None
            log.add_contact({**row, "point": columns(row, ""), "normal": normal})
        elif kind == "states":
            vectors = {"position": columns(row, ""), "velocity": columns(row, "v")}
            log.add_state(row, {**row, **vectors, **axial_columns(row, "w", "angular_velocity")})
        elif kind == "totals":
            angular = axial_columns(row, "l", "angular_momentum")
            log.add_totals(row["time"], {**row, "momentum": columns(row, "p"), **angular})
        else:
            size = [row[name] for name in ("width", "height", "depth") if name in row]
            log.add_body({**row, "position": columns(row, ""), "size": size})


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running an id."""
    return cell[1:] if re.match("'+[-=+@]", cell) else cell


def columns(row: Record, prefix: str) -> list[str]:
    return [row[prefix + axis] for axis in "xyz" if axis != "z" or prefix + axis in row]


def axial_columns(row: Record, prefix: str, key: str) -> Record:
    if prefix + "x" in row:
        return {key: columns(row, prefix)}
    return {key: row[prefix]} if prefix in row else {}


def read_any_format(log: Log, lines: Iterator[str]) -> None:
    first = next(lines, "").strip()
    again = itertools.chain([first], lines)
    if not first:
        raise ValueError("the log is empty")
    if not first.startswith("{"):
        read_csv(log, again)
    elif first.endswith('"frames":['):
        read_json_by_line(log, first, lines)
    elif first.startswith('{"id":'):
        read_json_lines(log, again)
    elif '"frame"' in first and '"frames"' not in first.partition('"frame"')[0]:
        read_json_lines(log, again)
    else:
        read_json_whole(log, "".join(again))


def read_file(log: Log, path: str) -> None:
    name, number = "standard input" if path == "-" else path, 0

    def counted(file: Iterable[str]) -> Iterator[str]:
        nonlocal number
        for number, line in enumerate(file, 1):
            if line.strip():
                yield line

    try:
        with open(0 if path == "-" else path, "rb") as raw:
            is_wide = raw.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
            text = io.TextIOWrapper(raw, "utf-16" if is_wide else "utf-8-sig")
            read_any_format(log, counted(text))
    except OSError as error:
        raise Failure(f"cannot read {name}: {error.strerror}") from error
    except json.JSONDecodeError as error:
        raise Failure(f"{name}:{number}: the JSON is cut short or malformed") from error
    except KeyError as error:
        raise Failure(f"{name}:{number}: a record lacks {error}") from error
    except (ValueError, TypeError, AttributeError, RecursionError, csv.Error) as error:
        raise Failure(f"{name}:{max(number, 1)}: {error}") from error

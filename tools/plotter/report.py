"""What the user is told."""

from __future__ import annotations

import os
import sys

PROGRAM = os.path.basename(sys.argv[0])
BAD_INPUT, UNFINISHED = 2, 3  # exit statuses, as collsim's


class Failure(Exception):
    def __init__(self, message: str, status: int = BAD_INPUT) -> None:
        super().__init__(message)
        self.status = status


def warn(message: str) -> None:
    print(f"{PROGRAM}: warning: {message}", file=sys.stderr)

"""Puts the benchmark's modules on the path. The command is at $COLLSIM, and $ENGINES are built."""

import os
import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "tools" / "bench"
sys.path.insert(0, str(TOOLS))

BUILD = Path(os.environ["COLLSIM"]).parent
ENGINES = os.environ["ENGINES"].split()

#!/usr/bin/env python3
"""collsim-import, in the source tree."""

from launcher import launch

if __name__ == "__main__":
    launch("importer")

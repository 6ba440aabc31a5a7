"""Starts a command whose code is a package, beside this file or installed.

`make install` makes each such command of a copy of this file, with a call of `launch` at its end.
"""

import os
import runpy
import sys

DATADIR = r""""""  # filled in by `make install`


def launch(package: str) -> None:
    folder = os.path.dirname(os.path.realpath(__file__))
    # The share beside this file's folder comes first, so that an installation can be moved.
    shares = [os.path.join(folder, os.pardir, "share"), DATADIR]
    sys.path[:0] = [os.path.join(share, "collsim") for share in shares] if DATADIR else [folder]
    sys.dont_write_bytecode = True  # `make uninstall` would not know of it
    runpy.run_module(package, run_name="__main__")

"""Exact answers to game-theory questions, checked before they are shown.

The public names are listed in `__init__.pyi`, and each is imported on first use.
"""

import sys

# `python -m equipoise` puts the current folder on the path, and nothing is to be loaded from there unasked.
if sys.argv[:1] == ["-m"] and sys.orig_argv[-len(sys.argv)].removeprefix("-m") == __name__ and not sys.flags.safe_path:
    del sys.path[0]

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

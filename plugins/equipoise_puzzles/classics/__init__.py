"""Stand-in."""

import equipoise as eq
from equipoise_puzzles.classics import kuhn


@eq.hookimpl
def equipoise_puzzles() -> list[eq.Puzzle]:
    return [kuhn.PUZZLE]

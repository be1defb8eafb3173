"""Every extreme equilibrium of a two-player game: floats prune the search, and exact arithmetic finishes it."""

from collections.abc import Iterator
from itertools import count
from math import exp, lgamma

import numpy as np

from equipoise.budget import checkpoint
from equipoise.concepts.concept import Exhausted, Problem
from equipoise.errors import OutOfReach
from equipoise.exact.arrays import Array, to_floats
from equipoise.methods.bimatrix import label_search
from equipoise.methods.bimatrix.faces import Polyhedra
from equipoise.methods.compiling import Kernel
from equipoise.methods.dominance import survivors
from equipoise.methods.effort import PATIENCE_SECONDS, is_beyond_patience, too_large
from equipoise.models.strategy import Profile

_SEARCH = Kernel(label_search.search, work=20_000_000)
_MAX_STACK_BYTES = 10**9
_TRIAL_CALLS = 60  # structured games can be far easier than their size suggests, so every game gets a short try


def run(problem: Problem) -> Iterator[Profile | Exhausted]:
    polyhedra = Polyhedra(problem.model, survivors(problem.model))
    shape = [len(own) for own in polyhedra.alive]
    seconds, fits = _typical_seconds(*shape), 16 * sum(shape) * shape[0] * shape[1] <= _MAX_STACK_BYTES
    # For the best equilibrium there is a better use of any time limit: the mixed-integer search.
    give_way = "objective" in problem.options and seconds > PATIENCE_SECONDS
    for calls, leaves in zip(count(), _leaves(polyhedra) if fits else ()):
        for required in leaves:
            yield from polyhedra.equilibria(required)
        checkpoint("searching the best-reply polytopes")
        if calls >= _TRIAL_CALLS and (give_way or is_beyond_patience(seconds)):
            break
    else:
        if fits:
            yield Exhausted()
    if not give_way and is_beyond_patience(seconds):
        raise too_large(shape, seconds)
    raise OutOfReach(f"A {shape[0]}×{shape[1]} game is too large to list every equilibrium.")


def unit_table(replies: Array) -> Array:
    """Payoffs between 1 and 2, within a few ulps. Shifting and scaling a row only rescales that row's weight."""
    lifted = replies - replies.min(axis=1, keepdims=True)
    return 1 + np.array([to_floats(row, row.max(keepdims=True).item() or 1) for row in lifted])


def _leaves(polyhedra: Polyhedra) -> Iterator[Array]:
    """Batches of pairs of faces, which together hold every equilibrium."""
    tables = tuple(map(unit_table, polyhedra.replies))
    labels = sum(tables[0].shape)
    tableaux = tuple(np.empty((labels + 2, table.shape[1], table.shape[0] + 1)) for table in tables)
    names = tuple(np.empty((labels + 2, labels), dtype=np.int64) for _ in tables)
    for side, table in enumerate(tables):
        tableaux[side][0] = np.column_stack([table.T, np.ones(table.shape[1])])
        names[side][0] = np.concatenate([polyhedra.own[1 - side], polyhedra.own[side]])
    zero, leaves, top = np.zeros((labels + 2, 2, labels), dtype=bool), np.empty((64, 2, labels), dtype=bool), 0
    while top >= 0:
        with np.errstate(all="ignore"):
            top, found = _SEARCH(tables, tableaux, names, zero, top, leaves)
        yield leaves[:found]


def _typical_seconds(rows: int, columns: int) -> float:
    """Fitted to random games: the tree grows like a power of the number of pairs of equal-sized supports."""
    pairs = lgamma(rows + columns + 1) - lgamma(rows + 1) - lgamma(columns + 1)
    return 1e-8 * rows * columns * exp(min(0.45 * pairs, 100))

"""Every extreme equilibrium of a two-player game: floats prune the search, and exact arithmetic finishes it."""

from collections.abc import Iterator
from math import exp, lgamma
from time import perf_counter

import numpy as np

from equipoise.budget import attempt, checkpoint
from equipoise.concepts.concept import Exhausted, Problem
from equipoise.errors import OutOfReach
from equipoise.exact.arrays import Array, to_floats
from equipoise.methods.bimatrix import label_search
from equipoise.methods.bimatrix.faces import Polyhedra
from equipoise.methods.compiling import Kernel
from equipoise.methods.dominance import survivors
from equipoise.methods.effort import is_beyond_patience, too_large
from equipoise.models.strategy import Profile

_SEARCH = Kernel(label_search.search, work=20_000_000)
_MAX_STACK_BYTES = 10**9
_OBJECTIVE_SECONDS = 60
_TRIAL_SECONDS = 2  # structured games can be far easier than their size suggests, so every game gets a short try


def run(problem: Problem) -> Iterator[Profile | Exhausted]:
    polyhedra = Polyhedra(problem.model, survivors(problem.model))
    shape = [len(own) for own in polyhedra.alive]
    seconds, fits = _typical_seconds(*shape), 16 * sum(shape) * shape[0] * shape[1] <= _MAX_STACK_BYTES
    # For the best equilibrium there is a better use of any time limit: the mixed-integer search.
    give_way = "objective" in problem.options and seconds > _OBJECTIVE_SECONDS
    if fits and not (give_way or is_beyond_patience(seconds)):
        yield from _equilibria(polyhedra)
        yield Exhausted()
    elif fits:
        found: list[Profile | Exhausted] = []
        with attempt(_TRIAL_SECONDS):
            found += _equilibria(polyhedra)
            found.append(Exhausted())
        yield from found
    if not give_way and is_beyond_patience(seconds):
        raise too_large(shape, seconds)
    raise OutOfReach(f"A {shape[0]}×{shape[1]} game is too large to list every equilibrium.")


def _equilibria(polyhedra: Polyhedra) -> Iterator[Profile]:
    """With many ties the leaves repeat themselves, but the polyhedra have few vertices.

    So the time spent on repeats is matched by tries at listing all vertices, and whichever ends first settles it.
    """
    wasted, next_try = 0.0, 0.01
    for required in _leaves(polyhedra):
        started = perf_counter()
        found = list(polyhedra.equilibria(required))
        wasted += 0 if found else perf_counter() - started
        yield from found
        if wasted > next_try:
            next_try, whole = 2 * next_try, np.zeros_like(required)
            if polyhedra.list_vertices(whole, seconds=next_try):
                yield from polyhedra.equilibria(whole)
                return


def unit_table(replies: Array) -> Array:
    """Payoffs between 1 and 2, within a few ulps. Shifting and scaling a row only rescales that row's weight."""
    lifted = replies - replies.min(axis=1, keepdims=True)
    return 1 + np.array([to_floats(row, row.max(keepdims=True).item() or 1) for row in lifted])


def _leaves(polyhedra: Polyhedra) -> Iterator[Array]:
    """Pairs of faces, which together hold every equilibrium."""
    tables = tuple(map(unit_table, polyhedra.replies))
    labels = sum(tables[0].shape)
    tableaux = tuple(np.empty((labels + 2, table.shape[1], table.shape[0] + 1)) for table in tables)
    names = tuple(np.empty((labels + 2, labels), dtype=np.int64) for _ in tables)
    for side, table in enumerate(tables):
        tableaux[side][0] = np.column_stack([table.T, np.ones(table.shape[1])])
        names[side][0] = np.concatenate([polyhedra.own[1 - side], polyhedra.own[side]])
    zero, leaves, top = np.zeros((labels + 2, 2, labels), dtype=bool), np.empty((64, 2, labels), dtype=bool), 0
    while top >= 0:
        top, found = _SEARCH(tables, tableaux, names, zero, top, leaves)
        checkpoint("searching the best-reply polytopes")
        yield from leaves[:found]


def _typical_seconds(rows: int, columns: int) -> float:
    """Fitted to random games: the tree grows like a power of the number of pairs of equal-sized supports."""
    pairs = lgamma(rows + columns + 1) - lgamma(rows + 1) - lgamma(columns + 1)
    return 5e-9 * rows * columns * exp(min(0.45 * pairs, 100))

"""Driving the label search, and finishing each of its leaves exactly."""

from collections.abc import Iterator, Sequence

import numpy as np

from equipoise.budget import checkpoint, work_done
from equipoise.core.strategy import Profile
from equipoise.exact.arrays import Array, compact, largest, to_floats
from equipoise.kinds.tables.nash.methods.bimatrix import label_search
from equipoise.kinds.tables.nash.methods.bimatrix.faces import Polyhedra
from equipoise.numerics.compiling import Kernel

_SEARCH, _SEARCH_WORK = Kernel(label_search.search, steps=100_000), 1e-3
_TIED = ((24, 1.5), (32, 3.5))  # the most actions in all, and the fewest best replies to each on average
_FIRST_TRY_WORK = 1
_LARGE_TABLE = 20_000
_MAX_STACK_BYTES = 10**9


def fits_in_memory(polyhedra: Polyhedra) -> bool:
    rows, columns = polyhedra.replies[0].shape
    return 16 * (rows + columns) * rows * columns <= _MAX_STACK_BYTES


def equilibria(polyhedra: Polyhedra, floors: Sequence[int] | None = None) -> Iterator[Profile]:
    """Every extreme equilibrium, or at least those in which the payoffs' numerators reach `floors`.

    With many ties the leaves repeat themselves, but the polyhedra have few vertices. So the work spent on
    repeats is matched by tries at listing all vertices, and whichever ends first settles it. A game that is
    plainly of this kind starts with such a try.
    """
    wasted, next_try = 0.0, 0.01
    replies, known = polyhedra.replies, polyhedra.known
    if floors is None and _has_few_vertices(polyhedra) and polyhedra.list_vertices(known, _FIRST_TRY_WORK):
        yield from polyhedra.equilibria(known)
        return
    for required in _leaves(replies, known) if floors is None else _leaves_above(replies, known, floors):
        before = work_done()
        found = list(polyhedra.equilibria(required))
        wasted += 0 if found else work_done() - before
        yield from found
        if wasted > next_try:
            next_try *= 2
            if polyhedra.list_vertices(known, next_try):
                yield from polyhedra.equilibria(known)
                return


def _has_few_vertices(polyhedra: Polyhedra) -> bool:
    """A guess from the ties among the best replies to pure actions. The larger the game, the more it takes."""
    if not polyhedra.game.is_rational:
        return False
    best_replies = sum(int((table == table.max(axis=1, keepdims=True)).sum()) for table in polyhedra.replies)
    per_action = best_replies / sum(polyhedra.replies[0].shape)
    return any(sum(polyhedra.shape) <= actions and per_action >= ties for actions, ties in _TIED)


def unit_table(replies: Array) -> Array:
    """Payoffs between 1 and 2, within a few ulps. Shifting and scaling a row only rescales that row's weight."""
    lifted = replies - replies.min(axis=1, keepdims=True)
    return 1 + np.array([to_floats(row, largest(row) or 1) for row in lifted])


def _leaves(replies: Sequence[Array], unplayed: Array) -> Iterator[Array]:
    """Pairs of faces that together hold every equilibrium in which each player has the labels in `unplayed`."""
    tables = tuple(map(unit_table, replies))
    rows, labels = len(tables[0]), sum(tables[0].shape)
    tableaux = tuple(np.empty((labels + 2, table.shape[1], table.shape[0] + 1)) for table in tables)
    names = tuple(np.empty((labels + 2, labels), dtype=np.int64) for _ in tables)
    for side, table in enumerate(tables):
        tableaux[side][0] = np.column_stack([table.T, np.ones(table.shape[1])])
        names[side][0] = np.roll(np.arange(labels), 0 if side else -rows)
    zero, leaves, top = np.zeros((labels + 2, 2, labels), dtype=bool), np.empty((64, 2, labels), dtype=bool), 0
    zero[0] = unplayed
    work = _SEARCH_WORK * max(1, tables[0].size / _LARGE_TABLE)  # a node of a large table takes many pivots
    while top >= 0:
        top, found = _SEARCH(tables, tableaux, names, zero, top, leaves)
        checkpoint("searching the best-reply polytopes", work)
        yield from leaves[:found]


def _leaves_above(replies: Sequence[Array], unplayed: Array, floors: Sequence[int]) -> Iterator[Array]:
    """A floor acts as one more action, which always earns that much and is never played."""
    rows, columns = replies[0].shape
    padded = []
    for table, floor in zip(replies, floors[::-1]):
        wider = np.full((len(table) + 1, table.shape[1] + 1), floor, dtype=object)
        wider[:-1, :-1] = table
        padded.append(compact(wider))
    for required in _leaves(padded, np.insert(unplayed, [rows, rows + columns], np.eye(2, dtype=bool), axis=1)):
        yield np.delete(required, [rows, rows + columns + 1], axis=1)

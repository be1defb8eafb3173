"""Games on states from arrays of rewards and transitions."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from typing import Any

import numpy as np
from flint import fmpq
from scipy.sparse import csr_array

from equipoise.core.frames import axis_labels, in_order
from equipoise.core.labels import as_list, labels
from equipoise.core.rules import hashable
from equipoise.errors import InputError, quote
from equipoise.exact.arrays import MACHINE_BITS, Array, ExactArray, to_floats, width
from equipoise.exact.chances import SCALED
from equipoise.exact.floats import meant_floats, read_floats
from equipoise.exact.numbers import brief_text, ratio
from equipoise.exact.reading import as_table, read_cells
from equipoise.kinds.states.building import read_discount, require_size
from equipoise.kinds.states.game import StateGame
from equipoise.kinds.states.graph import Graph, offsets, runs
from equipoise.kinds.states.vectors import Coded, Vector

Place = Callable[[int], str]


def from_arrays(rewards: object, transitions: object, discount: object, states: object, actions: object) -> StateGame:
    table = as_table(rewards)
    if table.ndim not in (2, 3) or not table.size:
        raise InputError(f"The rewards have shape {table.shape}. Give a row for each state, with one for each action.")
    size, *shape = table.shape
    names = _states(axis_labels(rewards, 0) if states is None else states, size)
    moves = _moves(axis_labels(rewards, 1) if actions is None else actions, shape)
    menu = tuple(labels(own, count, "actions") for own, count in zip(moves, shape))
    if hasattr(rewards, "columns"):
        table = as_table(in_order(rewards, [names, *moves]))
    if hasattr(transitions, "columns"):
        transitions = in_order(transitions, [list(product(names, *moves)), names])
    first_steps, targets, entries = _rows(transitions, table.shape)
    require_size(size, table.size + len(targets))
    is_open = table != -np.inf if table.ndim == 2 else np.ones(table.shape, dtype=bool)
    cells, flat = np.flatnonzero(is_open), table.ravel()

    def place(cell: int) -> str:
        state, *chosen = np.unravel_index(cells[cell], table.shape)
        return f"state {quote(names[state])}, action {quote(' '.join(own[k] for own, k in zip(menu, chosen)))}"

    menus, menu_of, counts = [menu], np.zeros(size, dtype=int), np.full(size, prod(shape))
    if len(cells) < table.size:
        if not (counts := is_open.sum(axis=1)).all():
            raise InputError(f"The state {quote(names[counts.argmin()])} has no action with a finite reward.")
        patterns, menu_of = np.unique(is_open, axis=0, return_inverse=True)
        menus = [(tuple(name for name, is_there in zip(menu[0], row) if is_there),) for row in patterns]
        steps = runs(first_steps, cells)
        first_steps, targets, entries = offsets(np.diff(first_steps)[cells]), targets[steps], entries[steps]
    chances, may_end, notes = _chances(entries, first_steps, place)
    paid = _numbers(flat[cells], place)
    graph = Graph(offsets(counts), first_steps, targets, may_end)
    is_live = chances.floats != 0 if entries.dtype.kind == "f" else chances.signs != 0
    if not is_live.all():  # an entry such as "0", or mere rounding noise
        graph = Graph(graph.first_cells, offsets(is_live)[first_steps], targets[is_live], may_end)
        chances = chances.take(np.flatnonzero(is_live))
    players, payoffs = labels(None, len(shape), "players"), (paid, paid.scaled(-1))[: len(shape)]
    game = StateGame(
        players, names, 0, read_discount(discount), menus, menu_of.ravel(), graph, chances, payoffs, notes=notes
    )
    if len(shape) == 2:
        game.__dict__["constant_sum"] = Fraction(0)  # which spares reading every float exactly
    return game


def _states(given: object, size: int) -> Sequence[Hashable]:
    if given is None:
        return range(size)
    states = list(map(hashable, as_list(given, "states")))
    if len(set(states)) != size or len(states) != size:
        raise InputError(f"The rewards call for {size:,} states. Give that many names, all different.")
    return states


def _moves(given: Any, shape: Sequence[int]) -> list[list[object]]:
    lists = list(map(range, shape)) if given is None else [given] if len(shape) == 1 else as_list(given, "actions")
    if len(lists) != len(shape):
        raise InputError("The rewards are for two players. Give a list of actions for each.")
    return [list(range(1, count + 1)) if own is None else as_list(own, "actions") for own, count in zip(lists, shape)]


def _rows(given: Any, shape: Sequence[int]) -> tuple[Array, Array, Array]:
    """Where each row starts among the entries that are not zero, their columns, and the entries themselves."""
    flat, is_sparse = (prod(shape), shape[0]), hasattr(given, "tocsr")
    matrix: Any = given.tocsr(copy=True) if is_sparse else as_table(given)
    if matrix.shape not in (flat, (*shape, shape[0])):
        raise InputError(
            f"The transitions have shape {matrix.shape}, but the rewards call for {flat}: a row for each state and "
            f"action, at state × {prod(shape[1:])} + action, and a column for each next state."
        )
    if is_sparse:
        matrix.eliminate_zeros()
        return matrix.indptr, matrix.indices, matrix.data
    rows, columns = np.nonzero(matrix.reshape(flat) != 0)
    return offsets(np.bincount(rows, minlength=flat[0])), columns, _unboxed(matrix.reshape(flat)[rows, columns])


def _unboxed(entries: Array) -> Array:
    """Lists of floats, perhaps with a 1 among them, are read as an array of floats is."""
    kinds = set(map(type, entries.tolist())) if entries.dtype == object else set()
    return entries.astype(float) if float in kinds and kinds <= {int, float} else entries


def _are_raw_floats(entries: Array) -> bool:
    """Whether they stand for their binary values. Those are left unread, since floats alone mostly do for them."""
    if entries.dtype != np.float64 or not np.isfinite(size := max(entries.max(), -entries.min())):
        return False
    return meant_floats(entries[:: len(entries) // 100 + 1], size) is None or meant_floats(entries) is None


def _numbers(entries: Array, place: Place) -> Vector:
    return Vector.binary(entries) if _are_raw_floats(entries) else Vector.of_array(read_cells(entries, place)[0])


def _chances(entries: Array, first_steps: Array, place: Place) -> tuple[Vector, Array, tuple[str, ...]]:
    """The chances, whether each row leaves some over, and notes. Floats within rounding of a sum of 1 are scaled."""
    lengths = np.diff(first_steps)
    if not len(entries):
        return Vector.of([]), lengths == 0, ()

    def place_of_step(step: int) -> str:
        return place(int(np.searchsorted(first_steps, step, "right")) - 1)

    exact = None if _are_raw_floats(entries) else read_cells(entries, place_of_step)[0]
    if exact is None:
        column = csr_array((entries, np.zeros(len(entries), first_steps.dtype), first_steps), (len(lengths), 1))
        sizes, totals, one = entries, column @ np.ones(1), 1
    else:
        sizes, totals, one = exact.numerators, _row_sums(exact.numerators, first_steps), exact.denominator
    if (sizes < 0).any():
        raise InputError(f"{place_of_step(int((sizes < 0).argmax()))}: A probability is negative.")
    is_whole = totals == one
    is_rounded = np.zeros_like(is_whole)
    if entries.dtype.kind == "f":
        is_rounded = np.abs(to_floats(totals, one) - 1) <= max(2.0**-40, 32 * float(np.finfo(entries.dtype).eps))
    if (is_over := (totals > one) & ~is_rounded).any():
        total = totals[row := int(is_over.argmax())]
        shown = total if exact is None else brief_text(ratio(total, one))
        raise InputError(f"{place(row)}: Its probabilities sum to {shown}, which is more than 1.")
    may_end = ~(is_whole | is_rounded)
    if exact is not None and not (is_rounded & ~is_whole).any():
        return Vector.of_array(exact), may_end, ()
    floats = np.repeat(np.where(may_end, 1, to_floats(totals, one)), lengths)
    np.divide(entries if exact is None else to_floats(sizes, one), floats, out=floats)
    read = partial(_scaled_rows, entries if exact is None else exact, first_steps, may_end)
    return Vector(read, floats), may_end, (SCALED,)


def _row_sums(numerators: Array, first_steps: Array) -> Array:
    is_short = numerators.dtype != object and width(numerators) + len(numerators).bit_length() < MACHINE_BITS
    running = np.concatenate([[0], np.cumsum(numerators if is_short else numerators.astype(object))])
    return np.diff(running[first_steps]).astype(object)


def _scaled_rows(given: Array | ExactArray, first_steps: Array, may_end: Array) -> Coded:
    exact = given if isinstance(given, ExactArray) else read_floats(given, binary=True)[0]
    totals = _row_sums(exact.numerators, first_steps)
    totals[may_end] = exact.denominator
    return list(map(fmpq, exact.numerators.tolist(), np.repeat(totals, np.diff(first_steps)))), np.arange(len(exact))

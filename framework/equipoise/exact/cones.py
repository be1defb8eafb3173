"""The extreme rays of a polyhedral cone, by Motzkin's double description method. Degeneracy costs it nothing."""

from functools import reduce
from math import gcd

import numpy as np
from flint import fmpz_mat

from equipoise.budget import checkpoint
from equipoise.exact.arrays import Array, ExactArray, is_integral, objects
from equipoise.exact.numbers import ratio


def extreme_rays(basis: Array, zero: Array) -> Array:
    """The extreme rays, as rows, of the non-negative vectors in the row space of `basis` that vanish on `zero`.

    Coordinates are imposed one at a time. Throughout, the cone so far is the span of `lines` plus the
    non-negative combinations of `rays`, and no ray is redundant.
    """
    lines, rays = _vanishing(basis, zero), np.empty((0, basis.shape[1]), dtype=object)
    if len(lines) == 1:  # by far the commonest case
        return np.vstack([rays, *(line for line in (lines, -lines) if (line >= 0).all())])
    imposed, pending = list[int](), list[int]()
    for coordinate in np.flatnonzero(~zero).tolist():
        pivot, lines = _split_off(lines, coordinate)
        if pivot is None:
            pending.append(coordinate)
        else:
            rays = np.vstack([_cancelled(rays, pivot, coordinate), pivot])
            imposed.append(coordinate)
    dimension = len(rays)
    while pending and (rays[:, pending] < 0).any():
        # Cutting away the most rays first keeps the intermediate cones small.
        coordinate = pending.pop(int((rays[:, pending] < 0).sum(axis=0).argmax()))
        rays = _cut(rays, coordinate, rays[:, imposed] == 0, dimension)
        imposed.append(coordinate)
    return rays


def _vanishing(basis: Array, zero: Array) -> Array:
    """A basis of the vectors in the row space that vanish on `zero`."""
    if not is_integral(basis):
        return reduce(lambda lines, coordinate: _split_off(lines, coordinate)[1], np.flatnonzero(zero).tolist(), basis)
    kernel, nullity = fmpz_mat(int(zero.sum()), len(basis), basis[:, zero].T.ravel().tolist()).nullspace()
    mixes = fmpz_mat(nullity, len(basis), kernel.transpose().entries()[: nullity * len(basis)])
    lines = objects(list(map(int, (mixes * fmpz_mat(basis.tolist())).entries()))).reshape(nullity, basis.shape[1])
    return lines // np.abs(np.gcd.reduce(lines, axis=1, keepdims=True))


def _split_off(lines: Array, coordinate: int) -> tuple[Array | None, Array]:
    """A line that is positive at the coordinate, if there is one, and a basis of those that vanish there."""
    for found in np.flatnonzero(lines[:, coordinate] != 0)[:1]:
        checkpoint()
        pivot = lines[found] if lines[found, coordinate] > 0 else -lines[found]
        return pivot, _cancelled(np.delete(lines, found, axis=0), pivot, coordinate)
    return None, lines


def _cut(rays: Array, coordinate: int, vanishing: Array, dimension: int) -> Array:
    """Keep the rays that are not negative at the coordinate, and add one on each edge that crosses zero.

    Two rays span an edge exactly when no third ray vanishes wherever both do.
    """
    values = rays[:, coordinate]
    below, kept = np.flatnonzero(values < 0), [rays[values >= 0]]
    positive = (~vanishing).astype(np.float32).T  # small counts, which floats hold exactly
    for above in np.flatnonzero(values > 0):
        checkpoint(f"listing corners, {len(rays):,} so far")
        shared = vanishing[below] & vanishing[above]
        close = np.flatnonzero(shared.sum(axis=1) >= dimension - 2)
        adjacent = close[(shared[close].astype(np.float32) @ positive == 0).sum(axis=1) == 2]
        kept.append(_cancelled(rays[below[adjacent]], rays[above], coordinate))
    return np.vstack(kept)


def _cancelled(vectors: Array, pivot: Array, coordinate: int) -> Array:
    """Positive multiples of the vectors, plus the multiple of `pivot` that makes the coordinate vanish."""
    result = vectors.copy()
    for row in np.flatnonzero(vectors[:, coordinate] != 0):
        result[row] = _primitive(vectors[row] * pivot[coordinate] - pivot * vectors[row, coordinate])
    return result


def _primitive(vector: Array) -> Array:
    try:
        return vector // gcd(*vector)
    except TypeError:  # algebraic entries have no common divisor, but dividing by one of them keeps them short
        size = abs(next(entry for entry in vector if entry != 0))
        return ExactArray.of([ratio(entry, size) for entry in vector]).numerators.astype(object)

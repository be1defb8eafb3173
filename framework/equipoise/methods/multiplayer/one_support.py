"""All equilibria on one support, by the cheapest argument that decides it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from equipoise.budget import attempt
from equipoise.concepts.nash.families import Continuum
from equipoise.concepts.nash.isolated import IsolatedPlay
from equipoise.errors import OutOfReach, TooLarge
from equipoise.exact.arrays import Array, is_integral, objects, width
from equipoise.exact.multiaffine import IsolatedRoot, evaluate, to_point
from equipoise.exact.numbers import ratio
from equipoise.exact.recognition import recognise
from equipoise.exact.semialgebraic import Ring, System, cells
from equipoise.methods.multiplayer.relaxation import has_positive_solution
from equipoise.models.support import Support

_MAX_RECOGNITION_BITS = 2**14


def from_root(support: Support, root: IsolatedRoot) -> list[Any]:
    """The root as a candidate, in closed form if it has a short one, or nothing if it is no equilibrium."""
    point = _closed_form(support, root)
    if point is None:
        play = IsolatedPlay(support, root)
        return [play.guess] if play.is_equilibrium() else []
    fits = all((vector > 0).all() for vector in point) and (evaluate(support.margins, point) >= 0).all()
    return [support.profile(point)] if fits else []


def by_algebra(support: Support, seconds: float) -> list[Any]:
    """The candidates from exact elimination, which copes with singular systems. Raises `OutOfReach` if too slow."""
    with attempt(seconds), suppress(TooLarge):
        if support.equations.size > 32 and not has_positive_solution(support):
            return []
        found = []
        for profile, is_infinite in _samples(support):
            if is_infinite:
                return [Continuum(profile)]
            found.append(profile)
        return found
    raise OutOfReach


def _closed_form(support: Support, root: IsolatedRoot) -> list[Array] | None:
    """The root's exact coordinates, if they have low degree. The guess is checked against the equations."""
    payoff_bits = width(support.equations) if is_integral(support.equations) else 24
    bits = min(_MAX_RECOGNITION_BITS, 1 << (128 + 24 * payoff_bits * min(len(root.guess), 6)).bit_length())
    coordinates = recognise([ball for vector in root.point(bits) for ball in vector[1:]], bits - 32)
    with suppress(TooLarge):
        if coordinates and root.contains(coordinates):
            point = to_point(objects(coordinates), support.shape)
            return point if (evaluate(support.equations, point) == 0).all() else None
    return None


def _samples(support: Support) -> Iterator[tuple[Any, bool]]:
    """The unknowns are the odds of each action against the player's first, so the open simplex is an orthant."""
    starts = list(accumulate((size - 1 for size in support.shape), initial=0))
    ring = Ring(starts[-1], [*support.equations.flat, *support.margins.flat])
    monomials = [
        tuple(int(k == place) for k, size in zip(corner, support.shape) for place in range(1, size))
        for corner in np.ndindex(support.shape)
    ]
    equations, margins = (
        [ring.polynomial(_terms(monomials, function)) for function in functions]
        for functions in (support.equations, support.margins)
    )
    for point, is_infinite in cells(System(ring, ring.variables, equations, margins)):
        odds = [[1, *(point[v + 1] for v in range(start, end))] for start, end in pairwise(starts)]
        yield support.profile([[ratio(odd, sum(own)) for odd in own] for own in odds]), is_infinite


def _terms(monomials: list[tuple[int, ...]], function: Array) -> dict[tuple[int, ...], Any]:
    """The function's terms. A player on whom it does not depend would only contribute a positive factor."""
    kept = function.copy()
    for axis in range(function.ndim):
        along = kept.swapaxes(0, axis)
        if (along == along[:1]).all():
            along[1:] = 0
    return dict(zip(monomials, kept.flat))

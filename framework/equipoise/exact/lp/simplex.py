"""The parametric self-dual simplex method, in exact arithmetic.

Any basis is optimal for the program whose limits and costs are shifted far enough in a direction chosen for that
basis. The method shrinks the shift to zero, with one pivot at each point where the basis stops being optimal. So it
can start anywhere, and from a float solver's basis it rarely pivots at all. The direction is random, which makes
the shift fall strictly and so rules out cycling; after a tie it is drawn again.
"""

from dataclasses import dataclass
from functools import cached_property, cmp_to_key
from itertools import count
from random import Random
from typing import Any

import numpy as np

from equipoise.budget import checkpoint
from equipoise.exact.arrays import Array, ExactArray, dot, objects
from equipoise.exact.linear import Singular, SquareSystem
from equipoise.exact.numbers import ratio


class Infeasible(ArithmeticError):
    """No point meets the constraints."""


class Unbounded(ArithmeticError):
    """The objective has no upper bound."""


@dataclass
class _Side:
    """The primal or the dual program, as `matrix @ x + slack = limits`, at one basis.

    Variables are numbered x first and slacks after. A variable's complement on the other side is basic exactly
    when it is not.
    """

    matrix: Array
    limits: Array
    basic: Array

    def __post_init__(self) -> None:
        width = self.matrix.shape[1]
        self.columns, self.tight = np.flatnonzero(self.basic[:width]), np.flatnonzero(~self.basic[width:])
        self.kernel = SquareSystem(self.matrix[np.ix_(self.tight, self.columns)])

    def solve(self, limits: Array) -> ExactArray:
        """All variables of the basic solution for these limits."""
        core = self.kernel.solve(limits[self.tight])
        values = np.zeros(len(self.basic), dtype=object)
        values[self.columns] = core.numerators
        slack_rows = np.flatnonzero(self.basic[self.matrix.shape[1] :])
        used = dot(self.matrix[np.ix_(slack_rows, self.columns)], core.numerators).astype(object)
        values[self.matrix.shape[1] + slack_rows] = limits[slack_rows].astype(object) * core.denominator - used
        return ExactArray(values, core.denominator)

    @cached_property
    def values(self) -> ExactArray:
        return self.solve(self.limits)

    def random_shift(self, random: Random) -> Array:
        """A change of limits that raises every basic variable."""
        raised = objects([random.randint(2**20, 2**21) if is_basic else 0 for is_basic in self.basic])
        width = self.matrix.shape[1]
        return dot(self.matrix[:, self.columns], raised[self.columns]).astype(object) + raised[width:]

    def response(self, variable: int) -> ExactArray:
        """How the basic variables change as a non-basic one grows."""
        height, width = self.matrix.shape
        column = self.matrix[:, variable] if variable < width else (np.arange(height) == variable - width).astype(int)
        return self.solve(-column)

    def complement(self, variable: int) -> int:
        return (variable + self.matrix.shape[0]) % len(self.basic)


def simplex(objective: Array, matrix: Array, limits: Array, start: Array | None) -> tuple[ExactArray, ExactArray]:
    """Optimal x and y for max c·x, Ax <= b, x >= 0 and its dual. `start` marks the basic variables to try first."""
    height, width = matrix.shape
    basic = np.arange(width + height) >= width if start is None else start.copy()
    dual_matrix, random = -matrix.T, Random(0)
    shifts, last_amount = None, None
    for pivots in count():
        checkpoint(f"exact simplex, {pivots} pivots")
        sides = _Side(matrix, limits, basic), _Side(dual_matrix, -objective, np.roll(~basic, height))
        try:
            if all((side.values.numerators >= 0).all() for side in sides):
                break
        except Singular:  # only a basis proposed by floats can be
            return simplex(objective, matrix, limits, None)
        shifts = shifts or [side.random_shift(random) for side in sides]
        slopes = [side.solve(shift) for side, shift in zip(sides, shifts)]
        amount, k, leaving = max(
            (*found[:1], k, found[1]) for k in (0, 1) if (found := _first_to_fail(sides[k].values, slopes[k]))
        )
        if last_amount is not None and amount >= last_amount:
            shifts = last_amount = None
            continue
        last_amount, other = amount, sides[1 - k]
        growing = sides[k].complement(leaving)
        blocking = _first_to_block(other.values, slopes[1 - k], amount, other.response(growing))
        if blocking is None:
            if k == 0:
                raise Infeasible
            simplex(np.zeros_like(objective), matrix, limits, basic)  # with no dual solution, it is one or the other
            raise Unbounded
        swapped = [leaving, other.complement(blocking)] if k == 0 else [growing, blocking]
        basic[swapped] = ~basic[swapped]
    return sides[0].values[:width], sides[1].values[:height]


def _first_to_fail(values: ExactArray, slopes: ExactArray) -> tuple[Any, int] | None:
    """The largest amount of shift at which a variable reaches zero, and that variable."""
    variable = _least_ratio(values.numerators, slopes.numerators, values.numerators < 0)
    return None if variable is None else (-values[variable] / slopes[variable], variable)


def _first_to_block(values: ExactArray, slopes: ExactArray, amount: Any, response: ExactArray) -> int | None:
    """The ratio test, at the given amount of shift."""
    weight = ExactArray.of([amount * ratio(values.denominator, slopes.denominator)])
    shifted = values.numerators * weight.denominator + slopes.numerators * weight.numerators.item()
    return _least_ratio(shifted, -response.numerators, response.numerators < 0)


def _least_ratio(tops: Array, bottoms: Array, eligible: Array) -> int | None:
    """Where tops / bottoms is least, among eligible places, whose bottoms are positive."""

    def compare(i: int, j: int) -> int:
        return -1 if tops[i] * bottoms[j] < tops[j] * bottoms[i] else 1

    return min(np.flatnonzero(eligible).tolist(), key=cmp_to_key(compare), default=None)

"""Basic solutions of a linear system with slacks."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from equipoise.exact.arrays import Array, ExactArray, dot, objects
from equipoise.exact.linear import SquareSystem


@dataclass
class Basis:
    """The system `matrix @ x + slack = limits`, with a choice of basic variables.

    Variables are numbered x first and slacks after. Nothing is carried over from one basis to the next: each
    question is one exact solve with the square block of tight rows and basic columns.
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
        """The number of this variable's partner in the dual program."""
        return (variable + self.matrix.shape[0]) % len(self.basic)


def least_ratios(tops: Array, bottoms: Array, eligible: Array) -> list[int]:
    """Every eligible place where tops / bottoms is least. The bottoms are positive there."""
    least: list[int] = []
    for place in eligible.tolist():
        excess = tops[place] * bottoms[least[0]] - tops[least[0]] * bottoms[place] if least else -1
        if excess <= 0:
            least = [*least, place] if excess == 0 else [place]
    return least

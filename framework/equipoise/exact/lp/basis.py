"""Basic solutions of a linear system with slacks."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from equipoise.exact.arrays import Array, ExactArray, compact, dot, objects
from equipoise.exact.elimination import SparseSystem
from equipoise.exact.linear import SquareSystem
from equipoise.exact.sparse import SparseMatrix

Matrix = Array | SparseMatrix


@dataclass
class Basis:
    """The system `matrix @ x + slack = limits`, with a choice of basic variables.

    Variables are numbered x first and slacks after. Nothing is carried over from one basis to the next: each
    question is one exact solve with the square block of tight rows and basic columns.
    """

    matrix: Matrix
    limits: Array
    basic: Array
    primal: "Basis | None" = None
    """The basis of which this is the dual. Their square blocks differ only by transposing and a sign."""

    def __post_init__(self) -> None:
        width = self.matrix.shape[1]
        self.columns, self.tight = np.flatnonzero(self.basic[:width]), np.flatnonzero(~self.basic[width:])
        self.slack_rows = np.flatnonzero(self.basic[width:])

    @cached_property
    def kernel(self) -> SquareSystem | SparseSystem:
        block = _block(self.matrix, self.tight, self.columns)
        return SparseSystem(block) if isinstance(block, SparseMatrix) else SquareSystem(block)

    def solve(self, limits: Array) -> ExactArray:
        """All variables of the basic solution for these limits."""
        shared = self.primal and self.primal.kernel
        right = limits[self.tight]
        core = shared.solve_transposed(-right) if isinstance(shared, SparseSystem) else self.kernel.solve(right)
        values = np.zeros(len(self.basic), dtype=object)
        values[self.columns] = core.numerators
        rows, used = self.slack_rows, self._product(self.slack_rows, self.columns, core.numerators)
        values[self.matrix.shape[1] + rows] = limits[rows].astype(object) * core.denominator - used
        return ExactArray(values, core.denominator)

    @cached_property
    def values(self) -> ExactArray:
        return self.solve(self.limits)

    def random_shift(self, random: Random) -> Array:
        """A change of limits that raises every basic variable."""
        raised = objects([random.randint(2**20, 2**21) if is_basic else 0 for is_basic in self.basic])
        height, width = self.matrix.shape
        return self._product(np.arange(height), self.columns, raised[self.columns]) + raised[width:]

    def response(self, variable: int) -> ExactArray:
        """How the basic variables change as a non-basic one grows."""
        height, width = self.matrix.shape
        if variable < width:
            return self.solve(compact(self._product(np.arange(height), np.array([variable]), np.array([-1]))))
        return self.solve(-(np.arange(height) == variable - width).astype(int))

    def complement(self, variable: int) -> int:
        """The number of this variable's partner in the dual program."""
        return (variable + self.matrix.shape[0]) % len(self.basic)

    def _product(self, rows: Array, columns: Array, vector: Array) -> Array:
        block = _block(self.matrix, rows, columns)
        return block @ vector if isinstance(block, SparseMatrix) else dot(block, vector).astype(object)


def dual_matrix(matrix: Matrix) -> Matrix:
    return -(matrix.transposed() if isinstance(matrix, SparseMatrix) else matrix.T)


def _block(matrix: Matrix, rows: Array, columns: Array) -> Matrix:
    return matrix.block(rows, columns) if isinstance(matrix, SparseMatrix) else matrix[np.ix_(rows, columns)]


def least_ratios(tops: Array, bottoms: Array, eligible: Array) -> list[int]:
    """Every eligible place where tops / bottoms is least. The bottoms are positive there."""
    least: list[int] = []
    for place in eligible.tolist():
        excess = tops[place] * bottoms[least[0]] - tops[least[0]] * bottoms[place] if least else -1
        if excess <= 0:
            least = [*least, place] if excess == 0 else [place]
    return least

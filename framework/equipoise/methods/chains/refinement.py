"""Approximate solutions of large sparse systems, improved with exact residuals until the bounds are tight."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
from scipy.sparse import csc_array
from scipy.sparse.linalg import bicgstab, splu

from equipoise.budget import checkpoint
from equipoise.concepts.chains.equations import Guess, residual
from equipoise.errors import OutOfReach
from equipoise.exact.arrays import Array, ExactArray, to_floats
from equipoise.exact.sparse import SparseMatrix

_ROUNDS = 3
_ITERATIONS = 300


class Refinement:
    """Chains that mix well are solved by iteration. The others, such as grids, have sparse LU factors."""

    def __init__(self, matrix: SparseMatrix) -> None:
        self.matrix = matrix
        self.scale = _diagonal(matrix)
        entries = to_floats(matrix.entries / self.scale[matrix.rows])
        self.floats = csc_array((entries, (matrix.rows, matrix.columns)), (matrix.size,) * 2)
        self.factors: Callable[[Array], Array] | None = None
        self.gauge = self._refined(ExactArray(self.scale), rounds=1)
        if not (matrix @ self.gauge.numerators > 0).all():
            raise OutOfReach("The chain is too large to solve exactly, and its rare events are too rare for floats.")

    def solve(self, right: ExactArray) -> Guess:
        return Guess(self._refined(right, _ROUNDS), self.gauge)

    def _refined(self, right: ExactArray, rounds: int) -> ExactArray:
        values = ExactArray(np.zeros(self.matrix.size, dtype=int))
        for _ in range(rounds):
            miss = residual(self.matrix, right, values)
            target = to_floats(miss.numerators / (self.scale * miss.denominator))
            if not target.any():
                break
            size = np.abs(target).max()
            step = self._in_floats(target / size) * size
            if not np.isfinite(step).all():
                raise OutOfReach("The chain is too large to solve exactly, and floats overflow on it.")
            places = 60 - int(np.frexp(np.abs(step).max())[1])
            unit, digits = Fraction(2) ** -places, np.rint(np.ldexp(step, places)).astype(np.int64)
            values = values + ExactArray(digits.astype(object) * unit.numerator, unit.denominator)
        return values

    def _in_floats(self, target: Array) -> Array:
        if self.factors is None:
            found, failed = bicgstab(
                self.floats, target, rtol=1e-10, maxiter=_ITERATIONS, callback=lambda _: checkpoint("iterating")
            )
            if not failed and np.abs(self.floats @ found - target).max() < 1e-4:
                return found
            checkpoint("factorising")
            try:
                self.factors = splu(
                    self.floats, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}
                ).solve
            except RuntimeError:
                raise OutOfReach("The chain is too large to solve exactly, and looks singular in floats.") from None
        return self.factors(target)


def _diagonal(matrix: SparseMatrix) -> Array:
    diagonal = np.zeros(matrix.size, dtype=object)
    on_it = matrix.rows == matrix.columns
    np.add.at(diagonal, matrix.rows[on_it], matrix.entries[on_it])
    return diagonal

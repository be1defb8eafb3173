"""Large sparse linear programs, for callers that know a basis."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from equipoise.exact.arrays import Array
from equipoise.exact.linear import Singular
from equipoise.exact.lp.program import Optimum
from equipoise.exact.lp.simplex import simplex
from equipoise.exact.sparse import SparseMatrix

_WARM_START_ENTRIES = 40


def maximize_sparse(
    objective: Array,
    matrix: SparseMatrix,
    limits: Array,
    *,
    equations: Sequence[int],
    free: Sequence[int],
    start: Array,
    floats: Array,
) -> Optimum:
    """Like `maximize`. `start` is a non-singular basis that holds every free variable and no equation's slack.

    `floats` stands in for the matrix's entries while HiGHS looks for a better basis, and may be scaled or bent.
    """
    height, width = matrix.shape
    is_free, is_equation = np.isin(np.arange(width), free), np.isin(np.arange(height), equations)
    signless = np.r_[is_free, np.zeros(height, dtype=bool)], np.r_[is_equation, np.zeros(width, dtype=bool)]
    if len(floats) > _WARM_START_ENTRIES:
        from equipoise.exact.lp.warm_start import likely_sparse_basis

        likely = likely_sparse_basis(objective, matrix, floats, limits, is_equation, is_free, start)
        if likely is not None:
            with suppress(Singular):
                return Optimum.at(objective, *simplex(objective, matrix, limits, likely, signless))
    return Optimum.at(objective, *simplex(objective, matrix, limits, start, signless))

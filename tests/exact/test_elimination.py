import numpy as np
import pytest

from equipoise.exact.elimination import SparseSystem
from equipoise.exact.linear import Singular, SquareSystem, rank
from equipoise.exact.sparse import SparseMatrix


def test_sparse_solving_agrees_with_dense():
    random, solved = np.random.default_rng(0), 0
    for size in list(range(1, 11)) * 10:
        rows, columns = random.integers(size, size=(2, 4 * size))
        matrix = SparseMatrix.unsorted(size, rows, columns, random.integers(-2, 3, len(rows)).astype(object))
        dense, right = matrix.dense(), random.integers(-9, 9, size)
        if rank(dense) < size:
            with pytest.raises(Singular):
                SparseSystem(matrix)
            continue
        assert SparseSystem(matrix).solve(right) == SquareSystem(dense).solve(right)
        assert SparseSystem(matrix).solve_transposed(right) == SquareSystem(dense.T).solve(right)
        solved += 1
    assert 20 < solved < 90

from random import Random

import numpy as np
import pytest

from equipoise.exact.arrays import ExactArray, compact, dot, objects
from equipoise.exact.lifting import Lifting
from equipoise.exact.linear import Singular, SquareSystem


def integers(seed, bits, *shape):
    random = Random(seed)
    return objects([random.randint(-(2**bits), 2**bits) for _ in range(np.prod(shape))]).reshape(shape)


@pytest.mark.parametrize("bits", [1, 12, 30, 60, 100, 300])
@pytest.mark.parametrize("vector_bits", [3, 60, 900])
def test_products_never_round_or_wrap(bits, vector_bits):
    matrix, vector = integers(0, bits, 30, 50), integers(1, vector_bits, 50)
    assert dot(compact(matrix), compact(vector)).tolist() == (matrix @ vector).tolist()


@pytest.mark.parametrize("bits", [1, 10, 25, 59, 150])
def test_lifting_solves_exactly(bits):
    matrix, right = integers(bits, bits, 70, 70), integers(0, 2 * bits, 70)
    solution = Lifting(compact(matrix)).solve(right)
    assert (matrix @ solution.numerators == right * solution.denominator).all()


def test_a_matrix_that_floats_take_for_singular_is_still_solved():
    matrix, right = integers(0, 100, 70, 70), integers(1, 5, 70)
    matrix[1] = matrix[0]
    assert not SquareSystem(matrix).is_nonsingular()
    with pytest.raises(Singular):
        SquareSystem(matrix).solve(right)
    matrix[1, 0] += 1
    solution = SquareSystem(matrix).solve(right)
    assert (matrix @ solution.numerators == right * solution.denominator).all()


def test_sums_widen_before_they_wrap():
    big = ExactArray(np.array([2**60, -(2**60)]))
    assert sum([big] * 15, start=big).tolist() == [2**64, -(2**64)]

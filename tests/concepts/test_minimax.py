from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest

import equipoise as eq
from references import extreme_equilibria, profile


def solved(matrix, **options):
    """The result, after checking its guarantees with plain fractions."""
    result = eq.solve(eq.Game.zero_sum(matrix), "minimax", **options)
    x, y = map(np.array, profile(result.solutions[0]))
    table = np.array(matrix, dtype=object)
    assert min(x @ table) == result.value == max(table @ y)
    assert not result.notes
    return result


def test_known_answer():
    result = eq.solve(eq.Game.zero_sum([[0.9, 1], [1.2, 0.8]]), "minimax")
    assert (result.status, result.complete, result.value) == ("solved", True, F(24, 25))
    assert profile(result.solutions[0]) == ((F(4, 5), F(1, 5)), (F(2, 5), F(3, 5)))


@pytest.mark.parametrize("method", [None, "interior-point", "simplex"])
def test_complete_exactly_when_the_optimum_is_unique(method):
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(80):
        matrix = rng.integers(-2, 3, rng.integers(1, 5, 2))
        verdicts.append(solved(matrix, method=method).complete)
        assert verdicts[-1] == (len(extreme_equilibria(matrix, -matrix)) == 1)
    assert 10 < sum(verdicts) < 70


@pytest.mark.parametrize("seed", range(12))
def test_scaling_shifting_permuting_and_swapping(seed):
    rng = np.random.default_rng(seed)
    spread = (2, 999)[seed % 2]
    matrix = rng.integers(-spread, spread + 1, rng.integers(2, 25, 2)).astype(object)
    base = solved(matrix)
    for scale, shift in ((10**30, 0), (F(1, 10**30), 0), (1, 10**20), (F(3, 7), F(-1, 11)), (10**400, 1)):
        moved = solved(matrix * scale + shift)
        assert (moved.value, moved.complete) == (base.value * scale + shift, base.complete)
    shuffled = solved(matrix[rng.permutation(len(matrix))][:, rng.permutation(matrix.shape[1])])
    assert (shuffled.value, shuffled.complete) == (base.value, base.complete)
    assert solved(-matrix.T).value == -base.value


@pytest.mark.parametrize("seed", range(6))
def test_ties_that_floats_cannot_see(seed):
    rng = np.random.default_rng(seed)
    coarse = rng.integers(0, 3, (6, 6))[np.ix_(rng.integers(0, 6, 14), rng.integers(0, 6, 14))]
    assert solved(coarse.astype(object) * 10**25 + rng.integers(-999, 999, (14, 14))).complete


def test_the_tuned_path_handles_large_and_degenerate_games_itself():
    rng = np.random.default_rng(0)
    armies = np.array([split for split in product(range(8), repeat=3) if sum(split) == 7])
    blotto = solved(np.sign(armies[:, None] - armies).sum(axis=2), method="interior-point")
    assert (blotto.value, blotto.complete) == (0, False)
    assert solved(rng.integers(-999, 1000, (140, 150)), method="interior-point").complete
    assert solved(np.diag([1, 2, 4] * 30), method="interior-point").value == F(2, 105)


def test_algebraic_payoffs():
    assert eq.solve(eq.Game.zero_sum([["sqrt(2)", 0], [0, 1]])).value == eq.number("2 - sqrt(2)")


def test_a_constant_sum_need_not_be_zero():
    result = eq.solve(eq.Game.from_arrays([[2, 0], [0, 1]], [[3, 5], [5, 4]]))
    assert result.solutions[0].payoffs == {"1": F(2, 3), "2": F(13, 3)}


def test_other_games_are_refused_with_the_cell():
    with pytest.raises(eq.NotApplicable, match=r"sum to 6 at \('1', '1'\) and to 5 at \('1', '2'\)"):
        eq.solve(eq.Game.from_arrays([[3, 0], [5, 1]], [[3, 5], [0, 1]]), "minimax")

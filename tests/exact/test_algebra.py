from fractions import Fraction as F

import numpy as np
import pytest

import equipoise as eq


def test_an_optimum_with_fractions_everywhere_is_proved_by_its_duals():
    for seed in range(10):
        draw = np.random.default_rng(seed).integers
        matrix, costs, limits = draw(1, 9, (3, 4)) * F(1, 6), draw(1, 9, 4) * F(1, 35), draw(1, 9, 3) * F(1, 11)
        found = eq.maximize(costs, matrix, limits)
        assert (matrix @ found.point <= limits).all() and (found.duals @ matrix >= costs).all()
        assert costs @ found.point == found.value == limits @ found.duals
        assert min(found.point + found.duals) >= 0


def test_equations_free_variables_and_failures():
    assert eq.maximize([0, -1], [[1, 1], [1, 0]], ["1/2", "sqrt(2)"], equations=[0], free=[1]).value == eq.number(
        "sqrt(2) - 1/2"
    )
    with pytest.raises(eq.Infeasible):
        eq.maximize([1], [[1]], [-1])
    with pytest.raises(eq.Unbounded):
        eq.maximize([1], [[-1]], [1])
    with pytest.raises(eq.InputError, match="list of 2 numbers"):
        eq.maximize([1], [[1, 1]], [1])


def test_linear_systems():
    assert eq.solve_linear([["1/2", 1], [0, 0.3]], ["1/7", 1]) == [F(-134, 21), F(10, 3)]
    assert eq.rank([[1, 2], ["1/2", 1]]) == 1
    with pytest.raises(eq.Singular):
        eq.solve_linear([[1, 2], [2, 4]], [1, 2])


def test_a_number_has_one_hash_in_every_field():
    root, other = eq.number("sqrt(2)"), eq.number("CRootOf(x**3 - x - 1, 0)")
    near_one = 1 + (root - 1) ** 200
    for number in (root, near_one, 2 - near_one, 10**60 * root):
        assert len({number, (number + other) - other}) == 1
    assert len({near_one, near_one * near_one}) == 2

from fractions import Fraction as F

import numpy as np

import equipoise as eq
from references import extreme_equilibria, profiles, support


def test_a_mixture_dominates_where_no_single_action_does():
    game = eq.Game.from_arrays(
        [[3, 0], [0, 3], [1, 1]], [[1, 0], [1, 0], [0, 9]], actions=[["U", "D", "M"], ["L", "R"]]
    )
    result = eq.solve(game, "dominance")
    steps = result.details["steps"]
    assert [(step.round, step.action) for step in steps] == [(1, "M"), (2, "R"), (3, "D")]
    assert all(F(1, 3) < chance < F(2, 3) for chance in steps[0].dominated_by.values())
    assert (result.complete, result.details["survivors"]) == (True, {"1": ["U"], "2": ["L"]})
    assert profiles(result) == {((1, 0, 0), (1, 0))}


def test_weak_dominance_removes_nothing():
    result = eq.solve(eq.Game.from_arrays([[1, 0], [1, 1]], [[0, 0], [0, 0]]), "dominance")
    assert (result.status, result.details["steps"], result.solutions) == ("solved", [], ())


def test_no_equilibrium_uses_a_removed_action_and_pure_ones_are_all_found():
    for seed in range(40):
        tables = np.random.default_rng(seed).integers(0, 9, (2, 3, 5 + 6 * (seed % 8 == 0)))
        game, equilibria = eq.Game.from_arrays(*tables), extreme_equilibria(*tables)
        left = eq.solve(game, "dominance").details["survivors"]
        assert all(
            str(a + 1) in own for pair in equilibria for mix, own in zip(pair, left.values()) for a in support(mix)
        )
        pure, result = {pair for pair in equilibria if all(1 in mix for mix in pair)}, eq.solve(game, "pure-nash")
        assert (profiles(result), result.status, result.complete) == (pure, "solved" if pure else "none", True)

from fractions import Fraction as F
from itertools import combinations, product

import numpy as np
import pytest

import equipoise as eq
from references import action_values, profile, profiles

DILEMMA = eq.Game.from_arrays([[3, 0], [5, 1]], [[3, 5], [0, 1]])
STAG = eq.Game.from_arrays([[4, 0], [3, 3]], [[4, 3], [0, 3]])


def prizes(size):
    """Both get 1 for staying put. Elsewhere one of them gets a prize, so only a mixed deviation can pay."""
    return eq.Game.from_arrays(np.diag([1, size, 0]), np.diag([1, 0, size]))


def test_strong_is_not_coalition_proof():
    strong = eq.solve(DILEMMA, "strong-nash")
    assert (strong.status, strong.complete, strong.details["blocked"][0].deviation.gains) == (
        "none",
        True,
        {"1": 2, "2": 2},
    )
    assert profiles(eq.solve(DILEMMA, "coalition-proof")) == {((0, 1), (0, 1))}


def test_coalition_proof_is_not_nash():
    assert len(eq.solve(STAG, "nash").solutions) == 3
    assert profiles(eq.solve(STAG, "coalition-proof")) == {((1, 0), (1, 0))}


@pytest.mark.parametrize(
    ("size", "independent", "correlated"),
    [(2, True, True), (3, True, False), (4, True, False), ("4.000000001", False, False), (5, False, False)],
)
def test_mixed_and_correlated_deviations(size, independent, correlated):
    game, stay = prizes(eq.number(size)), ["1", "1"]
    verdict = eq.check(game, stay, "strong-nash")
    assert verdict.holds is independent
    assert independent or (verdict.deviation.players == ["1", "2"] and min(verdict.deviation.gains.values()) > 0)
    assert eq.check(game, stay, "strong-nash", correlated=True).holds is correlated


def test_a_pareto_dominated_equilibrium_can_be_the_coalition_proof_one():
    """The best equilibrium tempts the first two players to a deviation that enforces itself."""
    tables = np.zeros((3, 2, 2, 2), dtype=int)
    tables[:, 0, 0, 0], tables[:, 1, 1, 0], tables[:, 1, 1, 1] = 3, (4, 4, -1), 2
    game = eq.Game.from_arrays(*tables)
    assert eq.check(game, ["1", "1", "1"], "coalition-proof").deviation.players == ["1", "2"]
    assert eq.check(game, ["2", "2", "2"], "coalition-proof").holds
    assert eq.check(game, ["2", "2", "2"], "strong-nash").deviation.players == ["1", "2", "3"]


def test_an_infinite_set_that_survives_in_part_is_not_called_complete():
    game = eq.Game.from_arrays([[0, 2, -1], [-1, -1, 1]], [[0, 0, -1], [-1, -1, 1]])
    result = eq.solve(game, "strong-nash")
    assert (result.status, result.complete) == ("solved", False)


def payoffs(tables, mixes):
    return [np.dot(action_values(table, mixes, player), mixes[player]) for player, table in enumerate(tables)]


@pytest.mark.parametrize(
    ("shape", "spread"), [((3, 3), 4), ((3, 4), 99), ((2, 2, 2), 4), ((2, 2, 2), 99), ((2, 2, 2, 2), 99)]
)
def test_survivors_withstand_a_grid_of_deviations_and_the_concepts_nest(shape, spread, tmp_path):
    for seed in range(8):
        tables = np.random.default_rng(seed).integers(0, spread, (len(shape), *shape))
        game = eq.Game.from_arrays(*tables)
        strong, proof = eq.solve(game, "strong-nash"), eq.solve(game, "coalition-proof")
        assert "undecided" not in (strong.status, proof.status)
        assert not any(
            "failed" in note or "rejected" in note for r in (strong, proof) for note in r.notes + r.rejections
        )
        eq.save([strong, proof], tmp_path / "record.json")
        assert eq.verify(tmp_path / "record.json").holds
        grids = [[m for m in product([0, F(1, 3), F(2, 3), 1], repeat=size) if sum(m) == 1] for size in shape]
        for solution in strong.solutions:
            assert eq.check(game, solution, "coalition-proof").holds
            mixes, before = profile(solution), list(solution.payoffs.values())
            for pair in combinations(range(len(shape)), 2):
                for moved in product(*(grids[i] if i in pair else [mix] for i, mix in enumerate(mixes))):
                    after = payoffs(tables, moved)
                    assert any(after[i] <= before[i] for i in pair)

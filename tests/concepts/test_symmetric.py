import json
from fractions import Fraction as F
from math import comb
from random import Random

import numpy as np
import pytest

import equipoise as eq
from equipoise.exact.arrays import ExactArray
from equipoise.exact.bernstein import chances, degree_of, lowered, positions, spreads
from equipoise_puzzles.classics.volunteers import by_counts

CALL = {
    "kind": "symmetric",
    "players": 3,
    "actions": ["call", "wait"],
    "payoffs": [
        {"others": [2, 0], "payoffs": [3, 4]},
        {"others": [1, 1], "payoffs": [3, 4]},
        {"others": [0, 2], "payoffs": [3, 0]},
    ],
}


def mixes(result):
    assert result.complete
    return [list(solution.strategies["Everyone"].values()) for solution in result.solutions]


def volunteers(players):
    return by_counts(players, 4, 1)


def loaded(tmp_path, data):
    (tmp_path / "game.json").write_text(json.dumps(data))
    return eq.load(tmp_path / "game.json")


def test_volunteers_in_closed_form():
    assert mixes(eq.solve(volunteers(12)))[0][1] ** 11 == F(1, 4)


def test_a_thousand_volunteers_are_enclosed_and_verified(tmp_path):
    game = volunteers(1000)
    result = eq.solve(game)
    ((_, waiting),) = mixes(result)
    low, high = waiting.enclosure(100)
    assert low**999 < F(1, 4) < high**999 and result.solutions[0].payoffs == {"Everyone": 3}
    assert eq.check(game, result.solutions[0]).holds
    eq.save(result, tmp_path / "record.json")
    assert eq.verify(tmp_path / "record.json").holds
    assert [each.counts for each in eq.solve(game, "pure-nash").solutions] == [{"volunteer": 1, "wait": 999}]


@pytest.mark.parametrize("players", [10, 151])
@pytest.mark.parametrize(("nudge", "mixed"), [(0, 1), (F(1, 10**12), 0), (F(-1, 10**12), 2)])
def test_a_double_root_and_its_neighbours(players, nudge, mixed):
    others, needed = players - 1, (players - 1) // 3
    cost = comb(others, needed) * F(1, 3) ** needed * F(2, 3) ** (others - needed) + nudge

    def payoff(own, counts):
        return (counts["give"] + (own == "give") > needed) - cost * (own == "give")

    nobody, *rest = mixes(eq.solve(eq.SymmetricGame.from_function(players, ["give", "keep"], payoff)))
    assert nobody == [0, 1] and len(rest) == mixed
    assert nudge or rest == [[F(1, 3), F(2, 3)]]


def test_lowest_unique_number():
    assert mixes(eq.puzzle("lowest-unique-number").solve()) == [
        list(map(eq.number, ["2*sqrt(3) - 3", "2 - sqrt(3)", "2 - sqrt(3)"]))
    ]
    (mix,) = mixes(eq.puzzle("lowest-unique-number", players=4, numbers=4).solve())
    assert list(map(float, mix)) == pytest.approx([0.4477366, 0.4248727, 0.1256549, 0.0017358], abs=1e-7)


def test_crowded_roads_are_equally_slow():
    game = eq.SymmetricGame.from_function(300, [1, 2, 3], lambda own, others: -own * (others[own] + 1))
    (mix,) = mixes(eq.solve(game))
    assert len({road * (299 * chance + 1) for road, chance in enumerate(mix, 1)}) == 1


def test_payoffs_that_are_almost_never_paid():
    game = eq.SymmetricGame.from_function(30, [1, 2, 3], lambda own, others: own * (others[own] == 29))
    assert len(mixes(eq.solve(game))) == 7


def test_a_continuum_is_a_family(tmp_path):
    game = eq.SymmetricGame.from_function(3, ["a", "b", "c"], lambda own, others: (own == "c") * (2 * others["a"] - 3))
    result = eq.solve(game)
    assert result.complete and "Pr(b) ≥ 1/4" in str(result)
    eq.save(result, tmp_path / "record.json")
    assert eq.verify(tmp_path / "record.json").holds


def test_a_symmetric_table_whose_players_list_the_actions_differently():
    actions = [["stag", "hare"], ["hare", "stag"]]
    table = eq.Game.from_arrays([[0, 4], [3, 3]], [[3, 4], [3, 0]], actions=actions)
    assert mixes(eq.solve(table, "symmetric-nash")) == [[1, 0], [0, 1], [F(3, 4), F(1, 4)]]
    with pytest.raises(eq.NotApplicable, match="not symmetric"):
        eq.solve(eq.Game.from_arrays([[2, 0], [0, 1]], [[1, 0], [0, 2]]), "symmetric-nash")


@pytest.mark.parametrize("players", [14, 25])
def test_a_list_that_is_out_of_reach_points_to_the_symmetric_one(players):
    with pytest.raises(eq.TooLarge, match="symmetric-nash"):
        eq.solve(volunteers(players), "nash")


@pytest.mark.parametrize("profile", ["uniform", [0.5, "1/2"], {"volunteer": "1/2", "wait": 0.5}, [["1/2", "1/2"]] * 3])
def test_a_shared_strategy_in_any_form(profile):
    assert eq.check(volunteers(3), profile).holds


def test_check_names_the_deviation():
    assert eq.check(volunteers(3), "wait").deviation.gains == {"Any player": 3}
    assert "gains 1 by switching to wait" in str(eq.check(volunteers(3), {"volunteer": 2, "wait": 1}, "pure-nash"))
    assert eq.check(volunteers(3), ["wait", "volunteer", "wait"], "pure-nash").result.status == "solved"
    with pytest.raises(eq.InputError, match="strategies differ"):
        eq.check(volunteers(3), ["volunteer", "wait", "wait"])


def test_files(tmp_path):
    game = loaded(tmp_path, CALL)
    assert mixes(eq.solve(game)) == [[F(1, 2), F(1, 2)]]
    assert loaded(tmp_path, {"players": "3", "actions": CALL["actions"], "payoffs": CALL["payoffs"][::-1]}) == game
    eq.save(game, tmp_path / "copy.json")
    assert eq.load(tmp_path / "copy.json") == game


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"payoffs": CALL["payoffs"][:2]}, r"no entry with .* \[0, 2\]"),
        ({"payoffs": CALL["payoffs"] * 2}, "come before"),
        ({"players": 4}, "sum to 2, but there are 3"),
        ({"players": ["a", "b", "c"]}, "are a number"),
        ({"players": 10**9}, "limit"),
        ({"actions": ["call", "wait", "hide"]}, "2 counts for 3 actions"),
        ({"payoffs": [{"others": [3, -1], "payoffs": [1, 1]}]}, "not a whole number"),
        ({"payoffs": [[1, 2]]}, "is not like"),
    ],
)
def test_bad_files(tmp_path, change, message):
    with pytest.raises(eq.InputError, match=message):
        loaded(tmp_path, CALL | change)


@pytest.mark.parametrize("seed", range(10))
def test_lowering_the_degree_keeps_the_values(seed):
    random = Random(seed)
    parts, total, power = random.randint(2, 4), random.randint(9, 12), seed % 6
    rows = spreads(total, parts)
    assert positions(rows, total).tolist() == list(range(len(rows)))
    functions = ExactArray(np.array([(rows @ random.sample(range(-5, 5), parts)) ** power, rows[:, 0]]), 7)
    low, weights = lowered(functions, parts), random.sample(range(1, 9), parts)
    point, degree = [F(weight, sum(weights)) for weight in weights], degree_of(low.numerators, parts)
    assert degree == (total if power == 5 else max(power, 1))
    assert (np.array(low.tolist()) @ chances(degree, point) == functions.tolist() @ chances(total, point)).all()


@pytest.mark.parametrize(
    ("name", "question"),
    [("volunteers-dilemma", "symmetric"), ("lowest-unique-number", "symmetric"), ("lowest-unique-number", "pure")],
)
def test_pictures_and_rows(name, question):
    result = eq.puzzle(name).solve(question)
    assert result.plot().axes and len(result.to_pandas()) == len(result.solutions) * len(result.model.actions)


def test_a_profile_of_a_table_follows_each_players_own_actions():
    rows, columns = [[2, -2], [1, 0]], [[0, -2], [1, 2]]  # the second player lists the dove first
    table = eq.Game.from_arrays(rows, columns, actions=[["hawk", "dove"], ["dove", "hawk"]])
    assert eq.check(table, [["1/3", "2/3"], ["2/3", "1/3"]], "symmetric-nash").holds
    with pytest.raises(eq.InputError, match="differ"):
        eq.check(table, [["1/3", "2/3"], ["1/3", "2/3"]], "symmetric-nash")
    renamed = eq.Game.from_arrays([[1, 0], [0, 0]], [[1, 0], [0, 0]], actions=[["up", "down"], ["left", "right"]])
    assert eq.check(renamed, ["up", "left"], "symmetric-nash").holds


def test_a_list_of_numbered_actions_is_not_mistaken_for_counts():
    game = eq.puzzle("lowest-unique-number").build()
    assert eq.check(game, [1, 2, 3], "pure-nash").holds and not eq.check(game, [3, 0, 0], "pure-nash").holds
    with pytest.raises(eq.InputError, match="could be counts"):
        eq.check(game, [1, 1, 1], "pure-nash")


def test_the_minimum_effort_game_mixes_two_efforts_at_most():
    def payoff(own, others):
        return 2 * min(own, *(effort for effort, count in others.items() if count)) - own

    result = eq.solve(eq.SymmetricGame.from_function(8, range(1, 8), payoff))
    sizes = [len(each.strategies["Everyone"].support) for each in result.solutions]
    assert result.complete and sizes == [1] * 7 + [2] * 21

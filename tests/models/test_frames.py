"""A DataFrame's labels count wherever a table is taken."""

from fractions import Fraction as F

import pandas as pd
import pytest

import equipoise as eq

WEATHER = pd.DataFrame({"wet": [0.1, 0.5], "dry": [0.9, 0.5]}, index=["dry", "wet"])


@pytest.mark.parametrize(
    ("frame", "states", "dry"),
    [
        (WEATHER, None, "dry"),
        (WEATHER, ["wet", "dry"], "dry"),
        (WEATHER, ["sun", "rain"], "sun"),
        (WEATHER[["dry", "wet"]].reset_index(drop=True), None, "dry"),
        (WEATHER[["dry", "wet"]].reset_index(drop=True), ["wet", "dry"], "dry"),
        (pd.DataFrame({"1": [0.1, 0.5], "0": [0.9, 0.5]}), None, "0"),
    ],
)
def test_a_chain_matches_columns_to_rows(frame, states, dry):
    (distribution,) = eq.solve(eq.Chain.from_matrix(frame, states), "stationary").details["distributions"]
    assert distribution[dry] == F(5, 6)


def test_a_chain_refuses_labels_that_do_not_match():
    with pytest.raises(eq.InputError, match="labelled 'snow, dry'"):
        eq.Chain.from_matrix(WEATHER.rename(columns={"wet": "snow"}))


def test_a_tuple_of_states_is_not_taken_for_one_state():
    def step(coins):
        return {coins: 1} if coins in (0, 3) else {coins - 1: "1/2", coins + 1: "1/2"}

    with pytest.raises(eq.InputError, match=r"give a list: \[0, 3\]"):
        eq.Chain.from_step(1, step, target=(0, 3))


@pytest.mark.parametrize(
    "actions", [[["wet", "dry"], ["dry", "wet"]], {"1": ["wet", "dry"], "2": ["dry", "wet"]}, None]
)
def test_actions_that_are_the_labels_keep_their_payoffs(actions):
    game = eq.Game.from_arrays(WEATHER, WEATHER.iloc[::-1, ::-1], actions=actions)
    assert game.outcome("dry", "wet") == {"1": F(1, 10), "2": F(1, 10)}


def test_a_series_in_rules_goes_by_label():
    sides, paid = pd.Series({"tails": 0.75, "heads": 0.25}), pd.Series({"Bob": 1, "Ann": 4})

    def payoffs(side):
        return paid if side == "heads" else (0, 0)

    tree = eq.Tree.from_rules(["Ann", "Bob"], lambda moves: payoffs(*moves) if moves else eq.Chance(sides))
    assert eq.solve(tree, "nash").solutions[0].payoffs == {"Ann": 1, "Bob": F(1, 4)}
    rows = pd.DataFrame({"side": ["heads", "tails"], "chance": [0.25, 0.75]}, index=[7, 3])
    for lottery in eq.Lottery(sides), eq.Lottery(["heads", "tails"], sides), eq.Lottery(rows.side, rows.chance):
        game = eq.StateGame.from_rules(
            ["Ann", "Bob"],
            lambda state: payoffs(state) if state else eq.Turn("Ann", ["toss"]),
            after=lambda *_, lottery=lottery: lottery,
        )
        assert eq.solve(game).solutions[0].payoffs == {"Ann": 1, "Bob": F(1, 4)}


def test_a_prior_goes_by_label():
    prior = pd.DataFrame([[0.4, 0.3], [0.2, 0.1]], index=["b", "a"], columns=["y", "x"])
    for given in prior, prior.stack():
        tree = eq.Tree.bayesian(
            types={"1": ["a", "b"], "2": ["x", "y"]},
            prior=given,
            actions=["go"],
            payoffs=lambda types, _: (types == ("a", "x"), 0),
        )
        assert eq.solve(tree, "nash").solutions[0].payoffs["1"] == F(1, 10)


@pytest.mark.parametrize(("states", "value"), [(None, F(10, 3)), (["high", "low"], F(20, 3))])
def test_a_decision_process_goes_by_label(states, value):
    rewards = pd.DataFrame([[1, 0], [0, 5]], index=["low", "high"], columns=["stay", "go"])
    cells = pd.MultiIndex.from_product(rewards.axes)
    moves = pd.DataFrame({"high": [0, 1, 1, 0], "low": [1, 0, 0, 1]}, index=cells).iloc[[2, 0, 1, 3]]
    result = eq.solve(eq.StateGame.from_arrays(rewards, moves, discount=0.5, states=states))
    assert result.value == value
    assert result.solutions[0].behaviour["1"]["low"]["go"] == 1


def test_labelled_worths_are_not_read_in_binary_order():
    from equipoise_kinds.cooperative import CooperativeGame

    with pytest.raises(eq.InputError, match="from_table"):
        CooperativeGame.from_array(pd.Series({"": 0, "b": 2, "a": 1, "a, b": 4}), ["a", "b"])


def test_formulas_and_profiles_go_by_label():
    payoffs = pd.Series({"Bob": "-(y - 1)^2", "Ann": "-x^2"})
    game = eq.ContinuousGame.from_formulas({"x": (0, 1), "y": (0, 1)}, payoffs, players=["Ann", "Bob"])
    assert eq.solve(game).solutions[0].choices == {"x": 0, "y": 1}
    table = eq.Game.zero_sum([[0, 1], [-2, -1]], players=["Ann", "Bob"])
    assert eq.check(table, pd.Series({"Bob": "1", "Ann": "2"}), "nash").deviation.players == ["Ann"]


def test_a_reward_that_is_never_reached_is_noted():
    chain = eq.Chain.from_step("dry", lambda _: {"wet": 1}, "wet", rewards={"Dry": 2})
    assert "'Dry'" in eq.solve(chain).notes[0]

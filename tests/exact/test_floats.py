"""Floats mean the short numbers that they stand for, and rounding noise decides nothing."""

import json
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
import sympy

import equipoise as eq
from equipoise.exact.floats import AS_BINARY, AS_MEANT
from equipoise_kinds.cooperative import CooperativeGame

RULES = {
    "cournot": lambda x, y: x * (1 - x - y),
    "bertrand": lambda x, y: (x + 5 - 5) * (2 - x + y / 2),
    "contest": lambda x, y: (x + 1) / (x + y + 2) - x / 2,
    "guess": lambda x, y: -((x - (x + y) / 3) ** 2),
    "millions": lambda x, y: 10**6 * x * (1 - x - y),
    "millionths": lambda x, y: x * (1 - x - y) / 10**6,
}


def on_grid(rule, points):
    """The table as floats work it out, and exactly."""
    floats, exact = np.linspace(0, 1, points), [F(k, points - 1) for k in range(points)]
    return rule(floats[:, None], floats), [[rule(x, y) for y in exact] for x in exact]


def read(table, **options):
    return eq.Game.zero_sum(table, **options).payoffs[0].tolist()


@pytest.mark.parametrize("points", [4, 7, 11, 13, 30, 41])
@pytest.mark.parametrize("rule", RULES)
def test_a_grid_of_floats_gives_the_exact_grid(rule, points):
    floats, exact = on_grid(RULES[rule], points)
    assert read(floats) == exact


@pytest.mark.parametrize(
    ("given", "meant"),
    [(1e-20, F(1, 10**20)), (3 * 1.1e-20, F(33, 10**21)), (1e-20 / 3, F(1, 3 * 10**20)), (-1e18, -(10**18))],
)
def test_a_deliberate_extreme_stays_among_noise(given, meant):
    floats, exact = on_grid(RULES["cournot"], 7)
    floats[0, 0], exact[0][0] = given, meant
    assert read(floats) == exact


def test_noise_is_judged_against_the_exact_entries_too():
    assert read([[1, 0.1 + 0.2 - 0.3]]) == [[1, 0]]
    assert read([[1e18, np.pi]]) == [[10**18, F(np.pi)]]
    assert read([[1, 1 + 1e-13]]) == [[1, F(1 + 1e-13)]]


def test_arbitrary_floats_are_seldom_taken_for_short_numbers():
    values = np.random.default_rng(0).uniform(-9, 9, 3000).tolist()
    assert sum(eq.number(value) != F(value) for value in values) < 30


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        (1 / 3e6, F(1, 3 * 10**6)),
        (1234567890123456.5, F(2469135780246913, 2)),
        (np.float32(1 / 3000), F(1, 3000)),
        (np.longdouble(1) / 3, F(1, 3)),
        (np.longdouble(0.9), F(9, 10)),
        (1 + np.finfo(np.longdouble).eps * 64, 1 + F(*np.finfo(np.longdouble).eps.as_integer_ratio()) * 64),
        (1 + 32 * 2.0**-52, 1),
        (1 + 33 * 2.0**-52, 1 + F(33, 2**52)),
        (sympy.sqrt(2) / 3.0, eq.number("sqrt(2)/3")),
    ],
)
def test_the_documented_rule(given, meant):
    assert eq.number(given) == meant


def test_floats_of_two_precisions():
    assert read([[np.float32(0.9), 0.1, np.float64(0.3)]]) == [[F(9, 10), F(1, 10), F(3, 10)]]


def test_a_keyword_keeps_the_binary_values():
    assert read([[0.1, 1]], binary=True) == [[F(0.1), 1]]
    assert eq.Game.from_function({"a": [1], "b": [1]}, lambda a, b: (0.1, 0), binary=True).payoffs[0][0, 0] == F(0.1)


def test_floats_printed_in_full_in_json(tmp_path):
    floats, exact = on_grid(RULES["cournot"], 7)
    (path := tmp_path / "game.json").write_text(json.dumps({"payoffs": [floats.tolist()] * 2}))
    assert (eq.load(path).payoffs[0].tolist(), eq.load(path).notes) == (exact, (AS_MEANT,))
    for text in ('"0.30000000000000004"', "0.30000000000000001234", "0.7853981633974483"):
        path.write_text(f'{{"payoffs": [[{text}]]}}')
        assert eq.load(path).payoffs[0][0] == F(text.strip('"'))


def test_a_formula_and_its_frame():
    frame = pd.DataFrame({"l": [sympy.Symbol("t") / 3.0], "r": [np.pi]}, index=["u"])
    game = eq.ParametricGame.zero_sum(frame, parameters=[eq.Parameter("t")]).at(t=1)
    assert (game.outcome("u", "l")["1"], game.constant_sum, game.notes) == (F(1, 3), 0, (AS_BINARY,))


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_check_takes_a_profile_of_floats(kind):
    game = eq.Game.zero_sum([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    weights = np.exp([0.3, 1.1, -0.7], dtype=kind)
    for concept in ("nash", "correlated"):
        assert eq.check(game, [weights / weights.sum(), "uniform"], concept).holds is False
    assert eq.check(game, [np.ones(3, dtype=kind) / 3, [1 - 2 / 3] * 3], "nash").holds
    assert eq.check(game, [[-1e-17, np.pi / 4, 1 - np.pi / 4], "uniform"], "nash").holds is False
    with pytest.raises(eq.InputError, match="sum to"):
        eq.check(game, [[0.333] * 3, "uniform"], "nash")


def test_a_joint_distribution_keeps_its_labels():
    game = eq.Game.from_arrays([[1, 0], [0, 1]], [[1, 0], [0, 1]], actions=[["a", "b"], ["a", "b"]])
    assert eq.check(game, pd.DataFrame({"b": [0, 0.5], "a": [0.5, 0]}, index=["a", "b"]), "correlated").holds


def test_a_series_keeps_its_labels():
    series = pd.Series({"b": 1, "a": 2})
    for actions in (None, [["a", "b"]], {"1": ["a", "b"]}):
        assert eq.Game.from_arrays(series, actions=actions).outcome("a") == {"1": 2}
    assert eq.Game.from_function({"a": [0], "b": [0]}, lambda *_: series).outcome("0", "0") == {"a": 2, "b": 1}
    assert CooperativeGame.from_weights(series, 2).worth(["a"]) == 1
    assert CooperativeGame.from_weights(series, 2, ["a", "b"]).worth(["a"]) == 1


NOISE, SIXTH = 0.1 + 0.2 - 0.3, 1 / 6


@pytest.mark.parametrize("kind", [eq.Tree, eq.StateGame])
def test_noise_in_payoffs_that_are_added_up(kind):
    game = kind.from_rules(
        ["Ann"], lambda _: eq.Turn("Ann", [NOISE, -SIXTH]), start=0, after=lambda _, pay: eq.Pay(pay, eq.End(1))
    )
    assert eq.solve(game).value == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.nfg", f'NFG 1 R "" {{ "a" "b" }} {{ 2 1 }} {NOISE} {-NOISE} {-SIXTH} {SIXTH}'),
        ("a.efg", f'EFG 2 R "" {{ "a" }} p "" 1 1 "" {{ "x" "y" }} 0 t "" 1 "" {{ {NOISE} }} t "" 2 "" {{ {-SIXTH} }}'),
        (
            "a.json",
            '{"players": ["a", "b"], "states": {"s": {"actions": [["x", "y"], ["wait"]], '
            f'"outcomes": [[{{"payoffs": {NOISE}}}], [{{"payoffs": {-SIXTH}}}]]}}}}}}',
        ),
    ],
)
def test_noise_printed_into_any_model_file(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    result = eq.solve(eq.load(path))
    assert result.value == 0
    assert AS_MEANT in result.notes


def test_the_floats_of_sympy_are_read_together():
    x = sympy.Symbol("x")
    assert eq.solve(eq.Game.zero_sum(sympy.Matrix([[NOISE], [-SIXTH]]))).value == 0
    assert eq.ContinuousGame.from_formulas({"x": (0, 1)}, [NOISE * x + SIXTH]).payoffs[0].text == "1/6"
    game = eq.ParametricGame.zero_sum([[NOISE * x], [-SIXTH * x]], parameters=[eq.Parameter("x", min=0, max=1)])
    assert eq.solve(game.at(x=1), "minimax").value == 0


def test_a_chance_that_is_read_as_noise_is_noted():
    chain = eq.Chain.from_matrix([[1.0, np.exp(-40)], [0, 1]], target=1)
    assert "read as 0" in eq.solve(chain).notes[0]

import pickle
from fractions import Fraction as F

import nashpy
import numpy as np
import pandas as pd
import pytest

import equipoise as eq


@pytest.mark.parametrize(
    ("matrix", "words"),
    [
        ([], "empty"),
        ([[]], "empty"),
        ([[1, 2], [3]], "ragged: row 2"),
        ([1, 2], "dimension"),
        (5, "dimension"),
        ([[1, float("nan")]], r"\('1', '2'\).*nan"),
        (np.array([[np.inf]]), "inf"),
        ([[1, None]], "None"),
        ([[1, "x"]], "'x'"),
        ([[1j]], "1j"),
        (np.ma.masked_equal([[1, 2]], 2), "nan"),
        (np.broadcast_to(0, (10**5, 10**5)), "limit"),
    ],
)
def test_bad_tables_are_refused_by_place(matrix, words):
    with pytest.raises(eq.InputError, match=words):
        eq.Game.zero_sum(matrix)


def test_a_game_does_not_follow_its_source_array():
    source = np.array([[1, 2]])
    game = eq.Game.zero_sum(source)
    source[0, 0] = 9
    assert game.outcome("1", "1") == {"1": 1, "2": -1}
    assert pickle.loads(pickle.dumps(game)) == game


@pytest.mark.parametrize(
    "array", [np.array([[200]], np.uint8), np.array([[2**64 - 1]], np.uint64), np.array([[-(2**63)]])]
)
def test_negation_never_wraps(array):
    assert eq.Game.zero_sum(array).outcome("1", "1")["2"] == -array.item()


def test_frames_bring_labels_and_are_aligned_by_them():
    first = pd.DataFrame([[10**17 + 1, 0.5], [3, 4.0]], index=["u", "d"], columns=["l", "r"]).astype({"l": int})
    game = eq.Game.from_arrays(first, first.loc[["d", "u"], ["r", "l"]])
    assert game.outcome("u", "l") == {"1": 10**17 + 1, "2": 10**17 + 1}
    assert game.outcome("u", "r")["2"] == F(1, 2)
    with pytest.raises(eq.InputError, match="different labels"):
        eq.Game.from_arrays(first, first.T)


def test_from_function():
    game = eq.Game.from_function({"S": ["U", "D"], "E": [1, 2, 3]}, lambda s, e: (e, F(1, e) if s == "U" else "1/7"))
    assert game.outcome("U", "3") == {"S": 3, "E": F(1, 3)}
    assert eq.Game.from_function({"a": [1, 2], "b": [5]}, lambda a, b: a * b).outcome("2", "5") == {"a": 10, "b": -10}
    with pytest.raises(eq.InputError, match="one payoff for each"):
        eq.Game.from_function({"a": [1], "b": [1]}, lambda a, b: (1, 2, 3))
    with pytest.raises(eq.TooLarge):
        eq.Game.from_function({"a": range(10**12), "b": [1]}, max)


def test_empty_and_repeated_names():
    game = eq.Game.zero_sum([[1, 2, 3, 4]], actions=[[""], ["a", "a", "a (2)", None]])
    assert game.actions == (("1",), ("a", "a (3)", "a (2)", "4"))


def test_teams_must_split_the_players():
    tables = np.zeros((3, 1, 1, 1))
    assert eq.Game.from_arrays(*tables, teams=[["1", 2], ["3"]]).teams == (("1", "2"), ("3",))
    with pytest.raises(eq.InputError, match="'3' is in 0 teams"):
        eq.Game.from_arrays(*tables, teams=[["1"], ["2"]])


def test_nashpy_round_trip():
    game = eq.Game.from_arrays([["1/3", 0], [2, "0.9"]], [[1, 2], [3, 4]])
    assert eq.Game.from_nashpy(game.to_nashpy()) == game
    assert eq.Game.from_nashpy(nashpy.Game(np.eye(2))) == eq.Game.zero_sum(np.eye(2))


def test_fractions_of_numpy_integers_do_not_wrap():
    game = eq.Game.zero_sum([[F(np.int64(10**10)), F(np.int64(1), 10**10)]])
    assert game.payoffs[0].tolist() == [[10**10, F(1, 10**10)]]

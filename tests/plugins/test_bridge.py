from fractions import Fraction as F

import pytest

import equipoise as eq
from references import profile

BRIDGE = eq.puzzle("bridge")


@pytest.mark.parametrize("question", [question.name for question in BRIDGE.questions if question.known])
def test_the_known_answers(question):
    assert BRIDGE.disagreements(BRIDGE.solve(question)) == []


def test_the_strategies():
    bare = eq.number("1 - sqrt(2)/2")
    assert [profile(each) for each in BRIDGE.solve("nash").solutions] == [((F(1, 2), F(1, 2)), (bare, 1 - bare)) * 2]
    assert BRIDGE.solve("team-correlated").solutions[0].strategies["S1+E1"] == {
        "UB": 0,
        "UN": F(1, 2),
        "DB": F(1, 4),
        "DN": F(1, 4),
    }
    maxmin = BRIDGE.solve("team-maxmin")
    assert profile(maxmin.solutions[0]) == ((F(4, 7), F(3, 7)), (F(1, 4), F(3, 4)))
    assert (maxmin.details["best_replies"], maxmin.details["loss"]) == ([["UN", "DB", "DN"]], F(1, 84))
    scores = BRIDGE.solve("replies").details["scores"]
    assert (f"{float(scores['UN']):.4f}", f"{float(scores['DB']):.4f}") == ("0.5143", "0.5345")


def test_the_lodge_gains_what_outsiders_lose():
    result = BRIDGE.at(members="1/3").solve("lodge")
    assert result.value / 3 + result.details["outsider"] * 2 / 3 == F(1, 2) < result.value


def test_two_strategies_tie_at_an_irrational_prior():
    result = BRIDGE.at(r="(9 + 2*sqrt(3))/23").solve("team-maxmin")
    assert result.details["loss"] == eq.number("(17 - 9*sqrt(3))/46")
    assert sorted(round(float(each.strategies["S1"]["U"]), 3) for each in result.solutions) == [0.134, 0.634]


@pytest.mark.parametrize("r", ["0", "1/3", "1/2", "0.51", "0.99", "1"])
def test_the_whole_story_at_any_prior(cli, r):
    assert cli("solve", "bridge", "--set", f"r={r}", "--save", "record.json").code == 0
    assert cli("verify", "record.json").code == 0

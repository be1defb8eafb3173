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


def formulas(question):
    """The pieces that are intervals, with r free."""
    return [piece for piece in eq.puzzle("bridge").solve(question, free="r").pieces if not piece.is_point]


def test_the_equilibrium_for_every_prior():
    low, high = formulas("nash")
    assert (low.high, high.low, low.complete, high.complete) == (eq.number("1/2"), eq.number("1/2"), True, True)
    assert str(high.solutions[0].strategies["E1"]["B"]) == "1 - sqrt(r*(2*r - 1))/r"
    assert [piece.status for piece in formulas("team-independent")] == ["solved", "none"]


def test_the_cost_of_not_correlating_for_every_prior():
    losses = [str(piece.details["loss"]) for piece in formulas("team-maxmin")]
    assert losses == ["0", "(1 - r)*(2*r - 1)/(2*(3*r - 1))", "(1 - r)**2/(4*(5*r - 1))"]
    worst = eq.puzzle("bridge").solve("worst-prior")
    assert worst.details["edge"] == eq.number("(17 - 9*sqrt(3))/46")
    assert sorted(round(float(each.strategies["S1"]["U"]), 3) for each in worst.solutions) == [0.134, 0.634]

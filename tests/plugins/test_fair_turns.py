import pytest

import equipoise as eq
from equipoise_puzzles.fair_turns.games import ORDERS, small_boards


def test_the_known_answers():
    puzzle = eq.puzzle("fair-turns")
    assert [puzzle.disagreements(puzzle.solve(question.name)) for question in puzzle.questions] == [[]] * 5


@pytest.mark.parametrize(
    ("order", "value"), [("alternate", 1), ("tennis", 2), ("thue-morse", 8), ("baab abba", 3), ("A", 0), ("AABB", 0)]
)
def test_tallies(order, value):
    assert eq.puzzle("fair-turns", order=order, depth=8).solve("tallies").value == value


def test_tallies_count_who_leads():
    details = eq.puzzle("fair-turns", order="alternate", depth=2).solve("tallies").details
    turns = details["horizon"]
    assert [(row["A_leads"], row["B_leads"]) for row in details["tallies"]] == [(turns // 2, 0), (turns, 0)]


def test_the_horizon_covers_a_long_pattern():
    assert eq.puzzle("fair-turns", order="AB" * 5000 + "AA", depth=1).solve("tallies").value == 0


def test_a_huge_turn(cli):
    (result,) = cli("solve", "fair-turns", "--ask", "sequence", "--set", "n=2^301", "--json").results
    assert result["mover"] == "B" and result["sequence"].startswith("ABBABAAB")


def test_the_survey_agrees_with_the_generic_search():
    table = {row["board"]: row for row in eq.puzzle("fair-turns").solve("fairer-games").details["outcomes"]}
    for rules, order in ((rules, order) for rules in small_boards(3) for order in ORDERS):
        assert eq.solve(eq.BoardGame(rules, order), method="game-search").details["winner"] == table[repr(rules)][order]


def test_openings_are_drawn_on_the_board(cli):
    done = cli("solve", "fair-turns", "--ask", "openings", "--set", "order=alternate")
    assert "   1 B   B   A\n     2 A   A   A\n       3 A   B   B\n" in done.out


def test_every_answer_is_saved_and_verified(cli):
    assert cli("solve", "fair-turns", "--set", "game=connect", "--set", "survey=2", "--save", "record.json").code == 0
    assert cli("verify", "record.json").code == 0


@pytest.mark.parametrize(("setting", "words"), [("order=ABX", "'ABX'"), ("rows=0", "rows"), ("rows=50", "64 cells")])
def test_bad_settings(cli, setting, words):
    done = cli("solve", "fair-turns", "--ask", "winner", "--set", setting)
    assert done.code == 2 and words in done.err

"""Does a fairer order of turns remove the first player's advantage?"""

from __future__ import annotations

import equipoise as eq
from equipoise_puzzles.fair_turns.games import GAMES, board_game, fairer_games
from equipoise_puzzles.fair_turns.pictures import draw_outcomes, draw_sequence, draw_tallies
from equipoise_puzzles.fair_turns.tallies import tallies

STORY = """
If two players alternate, the first is never behind. Tennis does better with ABBA, and the Thue–Morse order
ABBABAAB... better still: start with A, and keep appending the opposite of everything so far.

In hex, A joins top to bottom and B left to right, with no swap rule. In in-a-row, the first to have k stones in a line
wins, diagonals included, and connect is the same with stones that fall to the bottom of their column.

The post guesses that in chess two moves running would give one side an easy early win. Here A has White and play ends
when a king is captured. There is no check or en passant, and castling ignores attacks.
"""
TURNS_SHOWN = 64


def sequence(puzzle: eq.Puzzle) -> eq.Result:
    order, n = eq.TurnOrder(puzzle.values["order"]), puzzle.values["n"]
    details = {"sequence": order.first(TURNS_SHOWN), "turn": eq.number(n), "mover": order.mover(n)}
    return eq.Result(status="solved", details=details)


@eq.hookimpl
def equipoise_puzzles() -> list[eq.Puzzle]:
    fair_turns = eq.Puzzle(
        name="fair-turns",
        summary="Does a fairer order of turns remove the first player's advantage?",
        story=STORY,
        origin='The 2010 blog post "Taking turns fairly"',
        parameters=[
            eq.Parameter("order", "thue-morse", kind="text", help="alternate, tennis, thue-morse or a pattern: ABBAAB"),
            eq.Parameter("game", "hex", kind="text", choices=GAMES),
            eq.Parameter("rows", 3, min=1, kind="integer"),
            eq.Parameter("columns", 3, min=1, kind="integer"),
            eq.Parameter("k", 3, min=1, kind="integer", help="stones in a winning line, except in hex"),
            eq.Parameter("moves", 8, min=1, max=100, kind="integer", help="in chess, play is drawn after so many"),
            eq.Parameter("depth", 6, min=1, max=20, kind="integer", help="how many tallies to keep"),
            eq.Parameter("n", 100, min=1, max="1e1000", kind="integer", help="the turn that sequence looks up"),
            eq.Parameter("survey", 4, min=2, max=6, kind="integer", help="the longest side that fairer-games tries"),
        ],
        added_parameters=["moves"],
        model=board_game,
        questions=[
            eq.Question(
                "sequence",
                "What is the order, and whose turn is number n?",
                answer=sequence,
                picture=draw_sequence,
                known={"mover": "A"},
            ),
            eq.Question(
                "tallies",
                "How many tallies does the order keep level?",
                answer=tallies,
                picture=draw_tallies,
                known={"value": 6},
            ),
            eq.Question("winner", "Who wins with best play?", concept="winner", known={"winner": "B"}),
            eq.Question("openings", "Who wins after each first move?", concept="openings", known={"winner": "B"}),
            eq.Question(
                "fairer-games",
                "Does the order turn a first-player win into a draw?",
                answer=fairer_games,
                picture=draw_outcomes,
                known={"now_drawn": ["connect 3×4 with k = 3"]},
            ),
        ],
    )
    return [fair_turns]

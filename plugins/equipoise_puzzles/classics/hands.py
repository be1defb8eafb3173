"""Zero-sum games in which both players show a hand at once."""

from __future__ import annotations

from fractions import Fraction
from itertools import product

import equipoise as eq

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def rock_paper_scissors(**prizes: Fraction) -> eq.Game:
    def winnings(mine: str, theirs: str) -> Fraction | int:
        return prizes[mine] if BEATS[mine] == theirs else -prizes[theirs] if BEATS[theirs] == mine else 0

    return eq.Game.from_function({"Row": list(BEATS), "Column": list(BEATS)}, winnings)


def morra(fingers: int) -> eq.Game:
    plans = list(product(range(1, fingers + 1), repeat=2))
    table = [
        [(shown + seen) * ((guess == seen) - (their_guess == shown)) for seen, their_guess in plans]
        for shown, guess in plans
    ]
    names = [f"show {shown} guess {guess}" for shown, guess in plans]
    return eq.Game.zero_sum(table, players=["Row", "Column"], actions=[names, names])


ROCK_PAPER_SCISSORS = eq.Puzzle(
    name="rock-paper-scissors",
    summary="How should you play when some wins pay more than others?",
    story="Rock beats scissors, scissors beat paper, and paper beats rock. The loser pays the winning hand's prize.",
    parameters=[
        eq.Parameter(hand, prize, min=0, help=f"prize for winning with {hand}") for hand, prize in zip(BEATS, (2, 1, 1))
    ],
    model=rock_paper_scissors,
    questions=[
        eq.Question(
            "minimax",
            "How often should each hand be played?",
            concept="minimax",
            known={"value": 0, "profile": [["1/4", "1/2", "1/4"]] * 2},
        )
    ],
)

MORRA = eq.Puzzle(
    name="morra",
    summary="Show some fingers, and guess how many the other shows",
    story="""
    Each player shows some fingers and at the same time guesses how many the other shows. If only one guesses right,
    the other pays them the total number of fingers shown.
    """,
    parameters=[eq.Parameter("fingers", 2, min=1, max=40, kind="integer", help="most fingers that one may show")],
    model=morra,
    questions=[
        eq.Question("minimax", "What should you show and guess?", concept="minimax", known={"value": 0}),
    ],
)

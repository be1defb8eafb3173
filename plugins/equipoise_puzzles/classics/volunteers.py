"""The volunteer's dilemma: everyone gains if anyone pays."""

from __future__ import annotations

from fractions import Fraction

import equipoise as eq

SMALL_GROUP = 14


def by_counts(players: int, benefit: Fraction, cost: Fraction) -> eq.SymmetricGame:
    def payoff(own: str, others: dict[str, int]) -> Fraction | int:
        if own == "volunteer":
            return benefit - cost
        return benefit if others["volunteer"] else 0

    return eq.SymmetricGame.from_function(players, ["volunteer", "wait"], payoff)


def bystanders(players: int, benefit: Fraction, cost: Fraction) -> eq.Game | eq.SymmetricGame:
    """A small group gets the table, in which the players can be told apart."""
    game = by_counts(players, benefit, cost)
    return game.to_table() if players <= SMALL_GROUP else game


PUZZLE = eq.Puzzle(
    name="volunteers-dilemma",
    summary="Who will pay for what everyone wants?",
    story="If anyone volunteers, everyone gets the benefit. Each volunteer pays the cost.",
    parameters=[
        eq.Parameter("players", 3, min=2, max=10_000, kind="integer", help="number of players"),
        eq.Parameter("benefit", 4, min=0, help="what each player gets if anyone volunteers"),
        eq.Parameter("cost", 1, min=0, help="what each volunteer pays"),
    ],
    model=bystanders,
    questions=[
        eq.Question(
            "nash",
            "Who volunteers, and how often?",
            concept="nash",
            known={"solutions": 7, "profile": [["1/2", "1/2"]] * 3, "complete": True},
        ),
        eq.Question(
            "symmetric",
            "How often does each volunteer, if all act alike?",
            concept="symmetric-nash",
            model=by_counts,
            known={"solutions": 1, "complete": True},
        ),
        eq.Question("pure", "How many volunteer, if nobody leaves it to chance?", concept="pure-nash", model=by_counts),
    ],
)

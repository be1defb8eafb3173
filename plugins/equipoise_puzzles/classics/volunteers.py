"""The volunteer's dilemma: everyone gains if anyone pays."""

from __future__ import annotations

from fractions import Fraction

import equipoise as eq


def bystanders(players: int, benefit: Fraction, cost: Fraction) -> eq.Game:
    helper = benefit - cost

    def payoffs(*choices: str) -> list[Fraction | int]:
        watcher = benefit if "volunteer" in choices else 0
        return [helper if choice == "volunteer" else watcher for choice in choices]

    return eq.Game.from_function({str(player + 1): ["volunteer", "wait"] for player in range(players)}, payoffs)


PUZZLE = eq.Puzzle(
    name="volunteers-dilemma",
    summary="Who will pay for what everyone wants?",
    story="If anyone volunteers, everyone gets the benefit. Each volunteer pays the cost.",
    parameters=[
        eq.Parameter("players", 3, min=2, max=14, kind="integer", help="number of players"),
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
        )
    ],
)

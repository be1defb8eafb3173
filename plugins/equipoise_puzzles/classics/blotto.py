"""Colonel Blotto: split an army over several fields."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations, pairwise
from math import comb

import equipoise as eq

STORY = """
Colonel Blotto and the enemy each split their soldiers over the same fields, unseen. On each field the larger force wins
the field and captures the smaller one, and equal forces win nothing. What one side wins, the other loses. With
captive=0, only the fields count.
"""
MOST_CELLS = 2_000_000
MOST_PLANS = 50_000


def splits(soldiers: int, fields: int) -> list[list[int]]:
    """Every way to place the soldiers: stand them in a row, and put a divider between each two fields."""
    places = soldiers + fields - 1
    return [[b - a - 1 for a, b in pairwise((-1, *cuts, places))] for cuts in combinations(range(places), fields - 1)]


def battle(soldiers: int, enemies: int, fields: int, prize: Fraction, captive: Fraction) -> eq.Game:
    import numpy as np

    rows, columns = (comb(army + fields - 1, army) for army in (soldiers, enemies))
    if rows * columns > MOST_CELLS or max(rows, columns) > MOST_PLANS:
        raise eq.TooLarge(
            f"With {soldiers} soldiers against {enemies} on {fields} fields, the table would pass the limit of "
            f"{MOST_CELLS:,} cells or {MOST_PLANS:,} plans a side. Use fewer soldiers or fields."
        )
    ours, theirs = splits(soldiers, fields), splits(enemies, fields)
    won, captured = np.zeros((2, rows, columns), dtype=int)
    for own, other in zip(np.array(ours).T, np.array(theirs).T):
        lead = np.sign(own[:, None] - other)
        won += lead
        captured += lead * np.minimum(own[:, None], other)
    # Few outcomes are distinct, so each is priced once.
    outcomes, which = np.unique(won + 1j * captured, return_inverse=True)
    worth = np.array([prize * int(each.real) + captive * int(each.imag) for each in outcomes], dtype=object)
    names = [["-".join(map(str, plan)) for plan in plans] for plans in (ours, theirs)]
    return eq.Game.zero_sum(worth[which].reshape(rows, columns), players=["Blotto", "Enemy"], actions=names)


PUZZLE = eq.Puzzle(
    name="blotto",
    summary="How should Colonel Blotto split his soldiers over the fields?",
    story=STORY,
    parameters=[
        eq.Parameter("soldiers", 4, min=0, max=10_000, kind="integer", help="Blotto's soldiers"),
        eq.Parameter("enemies", 3, min=0, max=10_000, kind="integer", help="the enemy's soldiers"),
        eq.Parameter("fields", 2, min=1, max=50, kind="integer", help="number of fields"),
        eq.Parameter("prize", 1, min=0, help="worth of a field"),
        eq.Parameter("captive", 1, min=0, help="worth of a captured soldier"),
    ],
    model=battle,
    questions=[
        eq.Question("minimax", "What can Blotto be sure of, on average?", concept="minimax", known={"value": "14/9"})
    ],
)

"""After a touchdown: go for one point, or for two?"""

from __future__ import annotations

from fractions import Fraction

import equipoise as eq

STORY = """
After a touchdown the offence goes for one point or for two, and the defence can guard against only one of them.
The offence announces its mix, the defence replies as well as it can, and the offence wants the most points on average.
"""


def conversion(one_guarded: Fraction, one_open: Fraction, two_guarded: Fraction, two_open: Fraction) -> eq.Game:
    """The offence's expected points."""
    return eq.Game.zero_sum(
        [[one_guarded, one_open], [2 * two_open, 2 * two_guarded]],
        players=["Offence", "Defence"],
        actions=[["go for one", "go for two"], ["guard one", "guard two"]],
    )


def chance(name: str, default: str, of: str) -> eq.Parameter:
    return eq.Parameter(name, default, min=0, max=1, help=f"chance that {of}")


@eq.hookimpl
def equipoise_puzzles() -> list[eq.Puzzle]:
    football = eq.Puzzle(
        name="football",
        summary="Go for one point or for two after a touchdown?",
        story=STORY,
        origin="FiveThirtyEight's Riddler, 17 January 2020",
        parameters=[
            chance("one_guarded", "9/10", "going for one succeeds when it is guarded"),
            chance("one_open", "1", "going for one succeeds when it is not"),
            chance("two_guarded", "2/5", "going for two succeeds when it is guarded"),
            chance("two_open", "3/5", "going for two succeeds when it is not"),
        ],
        model=conversion,
        questions=[
            eq.Question(
                "minimax",
                "How should each side mix, and how many points does the offence expect?",
                concept="minimax",
                known={"value": "24/25"},
            )
        ],
    )
    return [football]

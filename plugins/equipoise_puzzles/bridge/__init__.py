"""A bridge ending in which team-mates would like to share a coin."""

from __future__ import annotations

from functools import partial
from typing import Any

import equipoise as eq
from equipoise_puzzles.bridge.against_nash import lodge, replies
from equipoise_puzzles.bridge.pictures import draw_edge, draw_lodge
from equipoise_puzzles.bridge.rules import one_table, two_tables
from equipoise_puzzles.bridge.tree import one_table_tree
from equipoise_puzzles.bridge.variations import jack_signal, two_views

STORY = """
One deal is played at two tables. East holds a key king with chance r, and otherwise West does. South plans to go up (U)
or duck (D). East, when holding the king, bares it (B) or does not (N). Against a baseline, ducking wins a trick when
West has the king. When East has bared it, going up wins a trick and ducking loses one.

S1 and E1 are one team, S2 and E2 the other. S1 faces E2 and S2 faces E1, with the same cards. Team 1 scores 1, 1/2 or 0
as S1 takes more, as many or fewer tricks than S2.

In a very large pairs event everyone plays the Nash equilibrium, except that the members of a lodge secretly agree to
play D as South and B as East against outsiders. Seats are filled at random, and each table is scored against all
others.
"""


def concept(name: str, text: str, **known: object) -> eq.Question:
    return eq.Question(name, text, concept=name, known=known)


def worst_prior(puzzle: eq.Puzzle) -> eq.Result:
    maxmin: Any = puzzle.solve("team-maxmin", free="r")
    if maxmin.status == "undecided":
        return eq.Result(status="undecided", stopped=maxmin.stopped, notes=maxmin.notes)
    edges = maxmin.follow(lambda piece: piece.details["loss"])
    edge = edges.maximum()
    return eq.Result(
        status="solved",
        value=edge.at,
        value_name="The worst r",
        solutions=maxmin.at(edge.at).solutions,
        details={"edge": edge.value},
        picture=partial(draw_edge, edges),
    )


QUESTIONS = [
    eq.Question(
        "one-table", "How to play for average tricks?", concept="minimax", model=one_table, known={"value": "1/6"}
    ),
    eq.Question("tree", "And as a game tree?", concept="minimax", model=one_table_tree, known={"value": "1/6"}),
    eq.Question(
        "jack-signal",
        "What if South sees whether East throws the jack?",
        concept="minimax",
        model=jack_signal,
        known={"value": "1/7"},
    ),
    eq.Question(
        "two-views",
        "What if East does not know which prior South holds?",
        concept="minimax",
        model=two_views,
        known={"value": "7/40"},
    ),
    concept("team-correlated", "How should team-mates play if they can share a coin?", value="1/2", complete=True),
    concept("team-independent", "Can they do as well with a coin each?", status="none"),
    concept("nash", "When can no single player do better?", complete=True),
    eq.Question("replies", "What does each joint plan score against that equilibrium?", answer=replies),
    concept("strong-nash", "Does it stand up to coalitions?", status="none"),
    concept("coalition-proof", "Does it stand up to those whose agreements enforce themselves?", status="none"),
    concept("team-maxmin", "What can a team guarantee with a coin each?", value="41/84"),
    eq.Question(
        "worst-prior",
        "For which r does having a coin each cost most?",
        answer=worst_prior,
        known={"value": "(9 + 2*sqrt(3))/23"},
    ),
    eq.Question(
        "lodge",
        "What does a secret agreement earn?",
        answer=lodge,
        picture=draw_lodge,
        known={"value": "47/96 + sqrt(2)/96"},
    ),
]


@eq.hookimpl
def equipoise_puzzles() -> list[eq.Puzzle]:
    bridge = eq.Puzzle(
        name="bridge",
        summary="Should team-mates at two tables share a coin?",
        story=STORY,
        origin="a 2009 blog post by Jonathan Weinstein, and its comments",
        parameters=[
            eq.Parameter("r", "2/3", min=0, max=1, help="chance that East holds the king"),
            eq.Parameter("members", "1/2", min=0, max=1, help="share of the players who belong to the lodge"),
            eq.Parameter("view", "1/2", min=0, max=1, help="in two-views, the chance that South's prior is r"),
            eq.Parameter("other", "4/5", min=0, max=1, help="in two-views, South's prior otherwise"),
        ],
        added_parameters=["view", "other"],
        model=two_tables,
        questions=QUESTIONS,
    )
    return [bridge]

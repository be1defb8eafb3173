"""Symmetric games in which each of two players has two actions."""

from __future__ import annotations

from fractions import Fraction

import equipoise as eq


def symmetric(actions: list[str], payoffs: list[list[Fraction]]) -> eq.Game:
    """`payoffs[mine][theirs]` is what either player gets."""
    return eq.Game.from_arrays(payoffs, list(zip(*payoffs)), players=["Row", "Column"], actions=[actions, actions])


def prisoners(temptation: Fraction, reward: Fraction, punishment: Fraction, sucker: Fraction) -> eq.Game:
    return symmetric(["cooperate", "defect"], [[reward, sucker], [temptation, punishment]])


def chicken(win: Fraction, tie: Fraction, lose: Fraction, crash: Fraction) -> eq.Game:
    return symmetric(["swerve", "straight"], [[tie, lose], [win, crash]])


def stag_hunt(stag: Fraction, hare: Fraction, alone: Fraction) -> eq.Game:
    return symmetric(["stag", "hare"], [[stag, alone], [hare, hare]])


def equilibria(count: int, mix: list[str]) -> eq.Question:
    known = {"solutions": count, "profile": [mix, mix], "complete": True}
    return eq.Question("nash", "When can neither do better alone?", concept="nash", known=known)


def mediator(total: str) -> eq.Question:
    text = "What is the best total that a mediator's advice can bring?"
    return eq.Question("correlated", text, concept="correlated", known={"value": total})


PRISONERS = eq.Puzzle(
    name="prisoners-dilemma",
    summary="Why do two players defect, when both would rather cooperate?",
    story="Each of two prisoners either cooperates with the other by keeping quiet, or defects by confessing.",
    parameters=[
        eq.Parameter("temptation", 5, help="payoff for defecting alone"),
        eq.Parameter("reward", 3, help="payoff when both cooperate"),
        eq.Parameter("punishment", 1, help="payoff when both defect"),
        eq.Parameter("sucker", 0, help="payoff for cooperating alone"),
    ],
    model=prisoners,
    questions=[equilibria(1, ["0", "1"]), mediator("2")],
)

CHICKEN = eq.Puzzle(
    name="chicken",
    summary="Swerve, or drive straight on?",
    story="Two drivers head for each other. Each wants the other to swerve, and a crash is worst for both.",
    parameters=[
        eq.Parameter("win", 7, help="payoff for driving straight on alone"),
        eq.Parameter("tie", 6, help="payoff when both swerve"),
        eq.Parameter("lose", 2, help="payoff for swerving alone"),
        eq.Parameter("crash", 0, help="payoff when neither swerves"),
    ],
    model=chicken,
    questions=[equilibria(3, ["2/3", "1/3"]), mediator("21/2")],
)

STAG_HUNT = eq.Puzzle(
    name="stag-hunt",
    summary="Hunt the stag together, or settle for a hare?",
    story="It takes both hunters to catch a stag, but either can catch a hare alone.",
    parameters=[
        eq.Parameter("stag", 4, help="payoff when both hunt the stag"),
        eq.Parameter("hare", 3, help="payoff for hunting a hare"),
        eq.Parameter("alone", 0, help="payoff for hunting the stag alone"),
    ],
    model=stag_hunt,
    questions=[equilibria(3, ["3/4", "1/4"]), mediator("8")],
)

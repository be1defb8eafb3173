"""The language of rules, which trees and games on states share.

`rules(state)` says what happens at a state: a `Turn`, a `Simultaneous` move, a `Chance` move, or the final payoffs.
`after(state, move)` says where a move leads: to a state, a `Lottery`, the `End`, or one of these by way of `Pay`.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from equipoise.core.frames import by_label, series_in_order
from equipoise.core.labels import as_list, index_of, tidy
from equipoise.errors import InputError, quote
from equipoise.exact.numbers import Irrational, Printed
from equipoise.exact.reading import number

EVERYTHING = object()
"""What a player knows by default."""

T = TypeVar("T")
Rules = Callable[[Any], Any]
After = Callable[[Any, Any], Any]


@dataclass(frozen=True)
class Turn:
    """A player chooses an action. Turns at which they `know` equal things form one information set.

    By default they know all that has happened. `payoffs` are received on getting here.
    """

    player: object
    actions: Iterable[Any]
    knows: Hashable = EVERYTHING
    payoffs: object = None


@dataclass(frozen=True)
class Simultaneous:
    """Several players choose at once, from `{player: actions}`. The move is the tuple of their actions, in that order.

    `knows` is `{player: what they know}`, for those who do not know all that came before.
    """

    actions: Mapping[Any, Iterable[Any]]
    knows: Mapping[Any, Hashable] = field(default_factory=dict)
    payoffs: object = None

    def turns(self) -> list[Turn]:
        if not isinstance(self.actions, Mapping) or not self.actions:
            raise InputError(f"Simultaneous takes {{player: actions}}, not {quote(self.actions)}.")
        if not isinstance(self.knows, Mapping) or not self.knows.keys() <= self.actions.keys():
            raise InputError(f"Give knows as {{player: knowledge}} for players who move, not {quote(self.knows)}.")
        return [
            Turn(player, as_list(actions, "actions"), self.knows.get(player, EVERYTHING))
            for player, actions in self.actions.items()
        ]


@dataclass(frozen=True)
class Chance:
    """Chance moves: by a mapping from moves to probabilities, or evenly among a list of moves."""

    moves: Mapping[Any, Any] | Iterable[Any]
    payoffs: object = None


# These three compare by identity, so two that look alike stay two keys of a lottery.


@dataclass(eq=False, slots=True)
class Lottery:
    """A move leads to one of several outcomes: `{outcome: probability}`, or a list with its `chances`, by default even.

    An outcome is anything that `after` may return. One that is listed twice gets both chances.
    """

    outcomes: Mapping[Any, Any] | Iterable[Any]
    chances: Iterable[object] | None = None


@dataclass(eq=False, slots=True)
class End:
    """A move ends play, with these payoffs if any."""

    payoffs: object = None


@dataclass(eq=False, slots=True)
class Pay:
    """A move brings payoffs at once, and play goes on to `then`."""

    payoffs: object
    then: object


def require_rules(rules: Rules, start: object, after: After | None) -> None:
    if not callable(rules):
        raise InputError(f"The rules must be a function of the moves so far, or of a state, not {quote(rules)}.")
    if after is None and not isinstance(start, tuple):
        raise InputError("A start of your own needs after(state, move), which gives the next state.")
    if after is not None and not callable(after):
        raise InputError(f"after must be a function of a state and a move, not {quote(after)}.")


def odds(given: object, chances: object = None) -> tuple[list[Any], tuple[object, ...]]:
    """What a `Chance` or a `Lottery` picks among, and the probabilities as they were written."""
    if chances is None:
        given = by_label(given)
    if type(given) is not list and isinstance(given, Mapping):
        if chances is not None:
            raise InputError("The chances are given twice. Give a mapping, or a list and its chances.")
        picks, chances = list(given), given.values()
    else:
        picks = given if type(given) is list else as_list(given, "moves of chance")
    if not picks:
        raise InputError("Chance has no moves. List them.")
    if chances is None:
        return picks, _even(len(picks))
    if hasattr(chances, "axes"):
        chances = series_in_order(chances, picks)
    written = tuple(each if isinstance(each, Irrational) else hashable(each) for each in as_list(chances, "chances"))
    if len(written) != len(picks):
        raise InputError(f"There are {len(picks)} outcomes but {len(written)} chances. Give one for each.")
    return picks, written


@lru_cache(1_000)
def _even(count: int) -> tuple[Fraction, ...]:
    return (Fraction(1, count),) * count


def final_payoffs(ruling: object) -> object:
    """The payoffs of a ruling that is no move."""
    if ruling is None:
        raise InputError("The rules returned None. Return a Turn, a Chance, or the payoffs where play ends.")
    if isinstance(ruling, Lottery | Pay):
        raise InputError(
            f"The rules returned a {type(ruling).__name__}, which says where a move leads and belongs in after(). "
            "Return a Turn, a Chance, or the payoffs where play ends."
        )
    return ruling.payoffs if isinstance(ruling, End) else ruling


def shares(payoffs: object, players: Sequence[str]) -> Sequence[object]:
    """Each player's payoff, not yet read as a number. With two players, one number is paid by the second."""
    if isinstance(payoffs := by_label(payoffs), Mapping):
        by_position = {index_of(player, players, "player"): share for player, share in payoffs.items()}
        listed = [by_position[position] for position in sorted(by_position)]
    elif isinstance(payoffs, Iterable) and not isinstance(payoffs, str):
        listed = list(payoffs)
    elif len(players) == 2 and isinstance(payoffs, Printed):
        listed = [payoffs, Printed(payoffs[1:] if payoffs.startswith("-") else f"-{payoffs}")]
    elif len(players) == 2:
        # Floats wait to be read together.
        paid = payoffs if isinstance(payoffs, int | float | np.floating) else number(payoffs)
        listed = [payoffs, -paid]
    else:
        listed = [payoffs]
    if len(listed) != len(players):
        raise InputError(
            f"There are {len(listed)} payoffs in {quote(', '.join(map(str, listed)))}, "
            f"but {len(players)} players. Give one for each."
        )
    return listed


def hashable(thing: T) -> T:
    try:
        hash(thing)
    except TypeError:
        raise InputError(f"{quote(thing)} can change, so it cannot be compared. Use a tuple, text or number.") from None
    return thing


def spelled(thing: object) -> str:
    """A move, or what a player knows, as a name."""
    if isinstance(thing, frozenset):  # whose own order differs from run to run
        return " ".join(sorted(map(spelled, thing)))
    return " ".join(filter(None, map(spelled, thing))) if isinstance(thing, tuple) else tidy(thing)

"""Mixed strategies, and the many ways in which a user may write a profile of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import ceil, isfinite
from numbers import Real
from typing import Protocol

import numpy as np
from numpy.typing import DTypeLike

from equipoise.core.frames import by_label
from equipoise.core.labels import as_list, index_of, tidy
from equipoise.errors import InputError, located, quote
from equipoise.exact.arrays import Array, ExactArray, objects
from equipoise.exact.chances import read_distribution
from equipoise.exact.enclosed import Enclosed
from equipoise.exact.functions.roots import RootFunction
from equipoise.exact.numbers import Irrational, Number, brief_text, ratio
from equipoise.exact.reading import number


@dataclass(frozen=True, eq=False, repr=False)
class Strategy(Mapping[str, Number]):
    """A probability for each of one player's actions, in the game's order and with zeros included."""

    actions: tuple[str, ...]
    probabilities: ExactArray

    def __post_init__(self) -> None:
        weights = self.probabilities.numerators
        if weights.shape != (len(self.actions),):
            raise InputError(f"{weights.size} probabilities are given for {len(self.actions)} actions.")
        # Enclosed numbers and roots that move with a parameter have passed a check already, and cannot be added up.
        if weights.dtype != object or {Enclosed, RootFunction}.isdisjoint(map(type, weights)):
            require_distribution(self.probabilities, lambda index: quote(self.actions[index]))

    @classmethod
    def pure(cls, actions: tuple[str, ...], index: int) -> Strategy:
        return cls(actions, ExactArray((np.arange(len(actions)) == index).astype(int)))

    @property
    def is_enclosed(self) -> bool:
        """Whether some probability has no closed form."""
        weights = self.probabilities.numerators
        return weights.dtype.hasobject and Enclosed in set(map(type, weights))

    @cached_property
    def support(self) -> Array:
        """The positions of the actions that are played."""
        return (self.probabilities.numerators != 0).nonzero()[0]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {action: position for position, action in enumerate(self.actions)}

    @cached_property
    def _positions_by_number(self) -> dict[Number, int]:
        positions = {}
        for position, action in enumerate(self.actions):
            with suppress(InputError):
                positions[number(action)] = position
        return positions

    def rounded(self, grid: int) -> Strategy:
        """A rational strategy nearby, from each probability rounded up to a multiple of 1 / grid."""
        tops = [p.enclosure(grid.bit_length())[1] if isinstance(p, Irrational) else p for p in self.values()]
        return Strategy(self.actions, ExactArray.shares(objects([ceil(top * grid) for top in tops])))

    def __getitem__(self, action: object) -> Number:
        """An action is looked up by its name, or by the object or the number that it was named after."""
        position = self._positions.get(action if isinstance(action, str) else tidy(action))
        if position is None and isinstance(action, Real) and isfinite(action):
            position = self._positions_by_number.get(number(action))
        if position is None:
            raise KeyError(action)
        return self.probabilities[position]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        """The probabilities in the game's order, as floats unless `dtype` is `object`."""
        return objects(self.probabilities.tolist()).astype(float if dtype is None else dtype)

    def __iter__(self) -> Iterator[str]:
        return iter(self.actions)

    def __len__(self) -> int:
        return len(self.actions)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Strategy):
            return self.actions == other.actions and self.probabilities == other.probabilities
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash((self.support.tobytes(), self.probabilities[self.support[0]]))

    def __repr__(self) -> str:
        shown = [f"{self.actions[i]!r}: {brief_text(self.probabilities[i])}" for i in self.support[:20]]
        return f"Strategy({{{', '.join(shown)}{', ...' if len(self.support) > 20 else ''}}})"


Profile = tuple[Strategy, ...]


def require_distribution(chances: ExactArray, name: Callable[[int], str]) -> None:
    weights = chances.numerators.tolist()
    for index, weight in enumerate(weights):
        if weight < 0:
            raise InputError(f"The probability of {name(index)} is negative: {brief_text(chances[index])}.")
    if (total := sum(weights)) != chances.denominator:
        raise InputError(
            f"The probabilities sum to {brief_text(ratio(total, chances.denominator))}, not 1. "
            "Write them exactly: 1/3, say, and not 0.333."
        )


class HasActions(Protocol):
    """A game in which each player picks from a list of actions."""

    @property
    def players(self) -> tuple[str, ...]: ...

    @property
    def actions(self) -> tuple[tuple[str, ...], ...]: ...


def read_profile(game: HasActions, given: object) -> Profile:
    """One strategy per player, from "uniform", a solution, a list in the players' order or a mapping by player.

    A strategy is a list of probabilities, a mapping from actions to probabilities, one action's name, or "uniform".
    """
    if type(given) is tuple and len(given) == len(game.actions) and all(map(_is_ready, game.actions, given)):
        return given
    profile = []
    for player, actions, strategy in zip(game.players, game.actions, by_player(game.players, given)):
        with located(f"strategy of player {quote(player)}"):
            profile.append(read_strategy(actions, strategy))
    return tuple(profile)


def _is_ready(actions: tuple[str, ...], given: object) -> bool:
    """Whether this is a strategy as methods propose it, which needs no reading."""
    return type(given) is Strategy and given.actions == actions and not given.is_enclosed


def by_player(players: Sequence[str], given: object) -> list[object]:
    """A profile's strategies in the players' order, not yet read."""
    given = by_label(getattr(given, "strategies", given))
    if isinstance(given, str) and given.lower() == "uniform":
        given = [UNIFORM] * len(players)
    if isinstance(given, Mapping):
        by_position = {index_of(player, players, "player"): own for player, own in given.items()}
        given = [by_position[position] for position in sorted(by_position)]
    strategies = as_list(given, "profile")
    if len(strategies) != len(players):
        raise InputError(f"The profile has {len(strategies)} strategies, but the game has {len(players)} players.")
    return strategies


UNIFORM = object()


def read_strategy(actions: tuple[str, ...], given: object) -> Strategy:
    if isinstance(given, ExactArray):
        return Strategy(actions, given)
    if isinstance(given, Strategy) and given.is_enclosed:
        raise InputError("It has no closed form, so it can only be checked as a whole solution of its own game.")
    if isinstance(given, Strategy) and given.actions == actions:
        return given
    if given is UNIFORM or (isinstance(given, str) and given == "uniform" and given not in actions):
        return Strategy(actions, ExactArray(np.ones(len(actions), dtype=int), len(actions)))
    if isinstance(given, str):
        return Strategy.pure(actions, index_of(given, actions, "action"))
    if hasattr(given, "items"):
        by_position = {index_of(action, actions, "action"): chance for action, chance in given.items()}
        given = [by_position.get(position, 0) for position in range(len(actions))]
    chances = as_list(given, "probabilities")
    return Strategy(actions, read_distribution(chances, lambda index: f"entry {index + 1}")[0])

"""The rules of two kinds of tree that are usually told as tables: Bayesian games and finitely repeated games."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import log, prod
from typing import Any

import numpy as np

from equipoise.core.frames import by_label, in_order
from equipoise.core.labels import as_list, index_of, labels
from equipoise.core.rules import Chance, Rules, Simultaneous, hashable, spelled
from equipoise.errors import InputError, TooLarge, located, quote, unknown
from equipoise.exact.chances import read_chances
from equipoise.exact.numbers import Number
from equipoise.exact.reading import number
from equipoise.kinds.tables.game import Game
from equipoise.kinds.trees.building import MAX_NODES

MAX_ROUNDS = 100


@dataclass(frozen=True)
class _Named:
    """A move, or what a player knows, with a name of its own."""

    thing: tuple[object, ...]
    name: str

    def __str__(self) -> str:
        return self.name


def bayesian_rules(types: object, prior: object, actions: object, payoffs: Callable[..., object]) -> Rules:
    """Chance draws all the types at once. Then the players move together, each knowing only their own (Harsanyi)."""
    if not isinstance(types, Mapping) or not types:
        raise InputError(f"Give the types as {{player: their types}}, not {quote(types)}.")
    if not callable(payoffs):
        raise InputError(f"payoffs must be a function of the types and the actions, not {quote(payoffs)}.")
    players = labels(list(types), len(types), "players")
    chances = _prior(dict(zip(players, map(by_label, types.values()))), by_label(prior))
    draws = Chance({_Named(drawn, ", ".join(map(spelled, drawn))): p for drawn, p in chances.items() if p != 0})
    choices = _by_player(players, by_label(actions))

    def rules(history: tuple[Any, ...]) -> object:
        if not history:
            return draws
        drawn = history[0].thing
        if len(history) == 2:
            return payoffs(drawn, history[1])
        options = {who: _of_type(own, kind) for who, own, kind in zip(players, choices, drawn)}
        return Simultaneous(options, knows=dict(zip(players, drawn)))

    return rules


def _prior(types: Mapping[str, object], prior: object) -> dict[tuple[Hashable, ...], Number | int]:
    """The probability of each profile of types."""
    marginals = [_marginal(who, own) for who, own in types.items()]
    if (count := prod(map(len, marginals))) > MAX_NODES:
        raise TooLarge(f"There are {count:,} profiles of types, and a tree may have {MAX_NODES:,} nodes.")
    profiles = list(product(*marginals))
    if prior is None:
        return {drawn: prod(own[kind] for own, kind in zip(marginals, drawn)) for drawn in profiles}
    if any(isinstance(own, Mapping) for own in types.values()):
        raise InputError("The probabilities are given twice. With a prior, give each player's types as a list.")
    if callable(prior):
        prior = {drawn: prior(*drawn) for drawn in profiles}
    if not isinstance(prior, Mapping):
        prior = in_order(prior, list(map(list, marginals))) if len(marginals) == 2 else prior
        table, shape = np.array(prior, dtype=object), tuple(map(len, marginals))
        if table.shape != shape:
            raise InputError(
                "The prior must be {(each player's type): probability}, a function of the types, or a table of "
                f"{' × '.join(map(str, shape))} probabilities, not {quote(prior)}."
            )
        prior = dict(zip(profiles, table.flat))
    if strangers := prior.keys() - set(profiles):
        raise unknown("profile of types", min(map(str, strangers)), list(map(str, profiles)))
    with located("the prior"):
        return dict(zip(prior, read_chances(list(prior.values()))[0]))


def _marginal(who: str, own: object) -> dict[Hashable, Number]:
    with located(f"types of player {quote(who)}"):
        kinds = list(map(hashable, own if isinstance(own, Mapping) else as_list(own, "types")))
        if not kinds or len(set(kinds)) < len(kinds):
            raise InputError("List at least one, and each only once.")
        chances = list(own.values()) if isinstance(own, Mapping) else [f"1/{len(kinds)}"] * len(kinds)
        return dict(zip(kinds, read_chances(chances)[0]))


def _by_player(players: Sequence[str], actions: object) -> list[object]:
    if not isinstance(actions, Mapping):
        return [actions if callable(actions) else as_list(actions, "actions")] * len(players)
    given = {index_of(who, players, "player"): own for who, own in actions.items()}
    if missing := [who for position, who in enumerate(players) if position not in given]:
        raise InputError(f"Player {quote(missing[0])} has no actions. List them.")
    return [
        own if callable(own) or isinstance(own, Mapping) else as_list(own, "actions")
        for _, own in sorted(given.items())
    ]


def _of_type(actions: object, kind: object) -> Any:
    if callable(actions):
        return actions(kind)
    if isinstance(actions, Mapping) and kind not in actions:
        raise InputError(f"The type {quote(kind)} has no actions. List them.")
    return actions[kind] if isinstance(actions, Mapping) else actions


def repeated_rules(game: Game, times: int, discount: object) -> Rules:
    """Everyone sees each round's actions. The payoff is the sum over the rounds, each discounted once more."""
    if not isinstance(game, Game):
        raise InputError(f"Only a table can be repeated, and this is a {type(game).__name__}. Build an eq.Game first.")
    if isinstance(times, bool) or not hasattr(times, "__index__") or times < 1:
        raise InputError(f"times is {quote(times)}. Give a whole number of rounds, 1 or more.")
    if not 0 <= (factor := number(discount)) <= 1:
        raise InputError(f"The discount is {quote(discount)}. Give a number from 0 to 1.")
    if times > MAX_ROUNDS:
        raise TooLarge(f"{times:,} rounds are too many: the limit is {MAX_ROUNDS}.")
    if times * log(cells := prod(game.shape)) > log(MAX_NODES):
        raise TooLarge(f"{times:,} rounds of {cells:,} cells are too many: a tree may have {MAX_NODES:,} nodes.")
    positions = [{action: k for k, action in enumerate(own)} for own in game.actions]

    def rules(rounds: tuple[tuple[str, ...], ...]) -> object:
        if len(rounds) < times:
            seen = _Named(rounds, f"after {', '.join('/'.join(chosen) for chosen in rounds)}" if rounds else "start")
            return Simultaneous(dict(zip(game.players, game.actions)), knows=dict.fromkeys(game.players, seen))
        played = [tuple(own[action] for own, action in zip(positions, chosen)) for chosen in rounds]
        return [sum(factor**k * table[cell] for k, cell in enumerate(played)) for table in game.payoffs]

    return rules

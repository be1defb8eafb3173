"""Games in characteristic function form."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

import equipoise as eq
from equipoise_kinds.cooperative.coalitions import summable, totals
from equipoise_kinds.cooperative.swings import swings, total_swings

MOST_PLAYERS = 24
"""For anything that lists every coalition."""
MOST_VOTERS = 1000

Payoffs = tuple[eq.tools.Number, ...]


@dataclass(frozen=True, repr=False, eq=False)
class CooperativeGame(eq.Printable):
    """What each coalition of players can earn alone, and share among its members as it likes.

    Build one with `from_function`, `from_table`, `from_array` or `from_weights`. Where `players` is a number, they
    are called 1, 2 and so on. `notes` says how the input was read.
    """

    players: tuple[str, ...]
    table: eq.tools.ExactArray | None = field(default=None, kw_only=True)
    notes: tuple[str, ...] = field(default=(), kw_only=True)

    @staticmethod
    def from_function(players: int | Iterable[Hashable], worth: Callable[[frozenset[Any]], object]) -> CooperativeGame:
        """`worth` gets each coalition but the empty one, as a frozenset of the players as they were given."""
        if not callable(worth):
            raise eq.InputError(f"The worth must be a function of a coalition, not {eq.tools.quote(worth)}.")
        given = _listed(players, MOST_PLAYERS)
        half = len(given) // 2
        firsts, lasts = _subsets(given[:half]), _subsets(given[half:])
        cells = [0, *map(worth, firsts[1:])]
        for last in lasts[1:]:
            eq.checkpoint("working out what each coalition is worth")
            cells += map(worth, map(last.union, firsts))
        return CooperativeGame.from_array(cells, given)

    @staticmethod
    def from_table(worths: Any, players: int | Iterable[Hashable] | None = None) -> CooperativeGame:
        """From a mapping of coalitions to worths, or from such pairs. Coalitions that are not listed are worth 0.

        A coalition is a collection of players, one player, or text such as "a, b". Without `players`, they are those
        that the coalitions name, and the grand coalition must be listed.
        """
        pairs = list(worths.items()) if eq.tools.is_keyed(worths) else eq.tools.as_list(worths, "worths")
        if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
            raise eq.InputError('Give each worth with its coalition, as in {("a", "b"): 1}.')
        if players is None:
            players = _named_in([coalition for coalition, _ in pairs])
        game = CooperativeGame(_names(_listed(players, MOST_PLAYERS)))
        coalitions = []
        for members, _ in pairs:
            eq.checkpoint("reading the coalitions", work=0)
            coalitions.append(game.coalition(members))
        for coalition, times in Counter(coalitions).items():
            if times > 1:
                raise eq.InputError(f"The coalition {game.name(coalition)} is listed {times} times. Keep one.")
        return game._with_worths([value for _, value in pairs], coalitions)

    @staticmethod
    def from_array(worths: object, players: int | Iterable[Hashable] | None = None) -> CooperativeGame:
        """From all 2ⁿ worths in binary order: those of {}, {1}, {2}, {1, 2}, {3}, {1, 3} and so on."""
        if eq.tools.is_keyed(worths):
            raise eq.InputError("The worths are labelled. Use from_table, or give them as a list in binary order.")
        cells = worths if isinstance(worths, np.ndarray) and worths.ndim == 1 else eq.tools.as_list(worths, "worths")
        names = _names(_listed(max(len(cells) - 1, 1).bit_length() if players is None else players, MOST_PLAYERS))
        if len(cells) != 1 << len(names):
            raise eq.InputError(
                f"{len(names)} players have {1 << len(names):,} coalitions, but there are {len(cells):,} worths. "
                "List them in binary order, from the empty coalition: {}, {1}, {2}, {1, 2}, {3} and so on."
            )
        return CooperativeGame(names)._with_worths(cells, np.arange(len(cells)))

    @staticmethod
    def from_weights(weights: Any, quota: object, players: int | Iterable[Hashable] | None = None) -> VotingGame:
        """A coalition is worth 1 if its weights add up to at least the quota. `weights` may be a mapping by player."""
        if eq.tools.is_keyed(weights):
            players = dict(weights) if players is None else players
        else:
            weights = eq.tools.as_list(weights, "weights")
        names = _names(_listed(len(weights) if players is None else players, MOST_VOTERS))
        cells = CooperativeGame(names).by_player(weights, "weights")
        if str(quota).strip().endswith("%") and not all(str(cell).strip().endswith("%") for cell in cells if cell):
            raise eq.InputError("The quota is a percentage, but the weights are not. Give it as a number of votes.")
        places = [*(f"weight of {eq.tools.quote(name)}" for name in names), "quota"]
        numbers, reading = eq.tools.read_cells([*cells, quota], places.__getitem__)
        *votes, needed = numbers.tolist()
        if min(votes) < 0:
            raise eq.InputError(f"The {places[votes.index(min(votes))]} is negative.")
        if not 0 < needed <= sum(votes):
            raise eq.InputError(
                f"The quota is {needed}. It must be above 0, and at most the total weight, {sum(votes)}."
            )
        return VotingGame(names, tuple(votes), needed, notes=(reading,) if reading else ())

    def _with_worths(
        self, cells: Sequence[object] | eq.tools.Array, coalitions: Sequence[int] | eq.tools.Array
    ) -> CooperativeGame:
        values, reading = eq.tools.read_cells(cells, lambda cell: f"worth of {self.name(int(coalitions[cell]))}")
        table = values.spread(np.asarray(coalitions, dtype=np.int64), 1 << len(self.players))
        if table[0] != 0:
            raise eq.InputError(f"The empty coalition must be worth 0, and not {table[0]}.")
        return CooperativeGame(self.players, table=table, notes=(reading,) if reading else ())

    def worth(self, members: object) -> eq.tools.Number:
        """What these players can earn alone."""
        return self.worth_of(self.coalition(members))

    def worth_of(self, coalition: int) -> eq.tools.Number:
        return self.worths[coalition]

    @property
    def worths(self) -> eq.tools.ExactArray:
        """The worth of every coalition, in binary order."""
        assert self.table is not None
        return self.table

    @property
    def grand_coalition(self) -> int:
        return (1 << len(self.players)) - 1

    def excesses(self, payoffs: Sequence[eq.tools.Number]) -> eq.tools.ExactArray:
        """For every coalition, how much more it is worth than its members get."""
        return self.worths + totals([-payoff for payoff in payoffs])

    @cached_property
    def marginal_sums(self) -> list[list[eq.tools.Number]]:
        """For each player and each k, the sum of what the player adds to the coalitions of k others."""
        numerators, unit = summable(self.worths.numerators), Fraction(1, self.worths.denominator)
        sizes, players = np.bitwise_count(np.arange(len(numerators))), range(len(self.players))
        inside, outside = [], []  # by size and by player, the total worth of the coalitions with and without them
        for size in range(len(players) + 1):
            coalitions = np.flatnonzero(sizes == size)
            worths, own = numerators[coalitions], []
            for player in players:
                eq.checkpoint("summing marginal contributions")
                own.append(worths.sum(where=coalitions >> player & 1 == 1, initial=0, keepdims=True).item())
            total = worths.sum(keepdims=True).item()
            inside.append(own)
            outside.append([total - part for part in own])
        return [[(inside[k + 1][player] - outside[k][player]) * unit for k in players] for player in players]

    @cached_property
    def marginal_totals(self) -> list[eq.tools.Number]:
        """For each player, the sum of what the player adds to all coalitions of the others."""
        return [sum(own, Fraction(0)) for own in self.marginal_sums]

    def coalition(self, members: object) -> int:
        """The coalition of these players, as an integer with a bit for each."""
        names = [members] if isinstance(members, str) and members in self.players else _members(members)
        positions = {eq.tools.index_of(name, self.players, "player") for name in names}
        if len(positions) < len(names):
            raise eq.InputError(f"The coalition {eq.tools.quote(', '.join(names))} names a player twice.")
        return sum(1 << position for position in positions)

    def members(self, coalition: int) -> list[str]:
        return [name for position, name in enumerate(self.players) if coalition >> position & 1]

    def name(self, coalition: int) -> str:
        return "{" + ", ".join(self.members(coalition)) + "}"

    def by_player(self, given: Any, what: str) -> list[object]:
        """One entry for each player, from a list or from a mapping by name."""
        if eq.tools.is_keyed(given):
            entries = {eq.tools.index_of(name, self.players, "player"): entry for name, entry in given.items()}
            if len(entries) < len(given):
                raise eq.InputError(f"The {what} name a player twice.")
            given = [entries[position] for position in sorted(entries)]
        if len(given := eq.tools.as_list(given, what)) != len(self.players):
            raise eq.InputError(f"There are {len(self.players)} players but {len(given)} {what}. Give one for each.")
        return given

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.players)} players>"


@dataclass(frozen=True, repr=False, eq=False)
class VotingGame(CooperativeGame):
    """A coalition wins, and is worth 1, if its weights add up to at least the quota. Any other is worth 0."""

    weights: tuple[eq.tools.Number, ...]
    quota: eq.tools.Number

    def worth_of(self, coalition: int) -> eq.tools.Number:
        votes = sum(weight for position, weight in enumerate(self.weights) if coalition >> position & 1)
        return Fraction(1 if votes >= self.quota else 0)

    @cached_property
    def worths(self) -> eq.tools.ExactArray:
        if len(self.players) > MOST_PLAYERS:
            raise eq.TooLarge(
                f"This looks at every coalition, for which the limit is {MOST_PLAYERS} players, and there are "
                f"{len(self.players)}. A larger voting game can be solved for shapley, banzhaf and core."
            )
        wins = totals(self.weights).minus(self.quota).numerators >= 0
        return eq.tools.ExactArray(wins.astype(np.int64))

    @cached_property
    def marginal_sums(self) -> list[list[eq.tools.Number]]:
        return [list(map(Fraction, counts)) for counts in swings(self.weights, self.quota)]

    @cached_property
    def marginal_totals(self) -> list[eq.tools.Number]:
        return list(map(Fraction, total_swings(self.weights, self.quota)))

    @property
    def veto_players(self) -> list[int]:
        """The positions of those without whom no coalition wins."""
        spare = sum(self.weights) - self.quota
        return [position for position, weight in enumerate(self.weights) if weight > spare]


def _listed(players: int | Iterable[Hashable], limit: int) -> list[Hashable]:
    if isinstance(players, int | np.integer):
        given: Sequence[Hashable] = range(1, players + 1)
    else:
        given = list(players) if isinstance(players, Mapping) else eq.tools.as_list(players, "players")
    if given[limit:]:
        hint = f" A voting game, given by weights and a quota, may have {MOST_VOTERS:,}." if limit < MOST_VOTERS else ""
        raise eq.TooLarge(f"There are too many players: the limit is {limit:,}.{hint}")
    if not given:
        raise eq.InputError("A cooperative game needs at least one player.")
    return list(given)


def _names(players: Sequence[object]) -> tuple[str, ...]:
    names = tuple(map(eq.tools.tidy, players))
    for name in names:
        if not name or names.count(name) > 1:
            raise eq.InputError(f"Each player needs a name of their own, and {eq.tools.quote(name)} is not one.")
    return names


def _named_in(coalitions: Sequence[object]) -> list[str]:
    """The players of a table. If no coalition has them all, a name is probably mistyped, or "AB" means A and B."""
    listed = list(map(_members, coalitions))
    players = list(dict.fromkeys(name for members in listed for name in members))
    if players and all(len(members) < len(players) for members in listed):
        raise eq.InputError(
            f"The coalitions name the players {eq.tools.quote(', '.join(players))}, but none has them all. "
            'Separate members by commas, as in "a, b", and list the grand coalition or the players.'
        )
    return players


def _members(coalition: object) -> list[str]:
    if isinstance(coalition, str):
        coalition = filter(str.strip, coalition.strip().removeprefix("{").removesuffix("}").split(","))
    elif isinstance(coalition, set | frozenset):
        coalition = sorted(coalition, key=lambda name: (len(str(name)), str(name)))
    elif not isinstance(coalition, Iterable):
        coalition = [coalition]
    return list(map(eq.tools.tidy, eq.tools.as_list(coalition, "members of a coalition")))


def _subsets(players: Sequence[Hashable]) -> list[frozenset[Hashable]]:
    """In binary order."""
    subsets = [frozenset[Hashable]()]
    for player in players:
        subsets += [subset | {player} for subset in subsets]
    return subsets

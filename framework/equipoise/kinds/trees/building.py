"""Putting a tree together node by node, and checking each on the way. Rules and files all come through here."""

from bisect import bisect
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial, reduce
from itertools import accumulate, chain, pairwise
from operator import add
from typing import Any

from equipoise.budget import checkpoint
from equipoise.core.labels import as_list, labels, team_labels, tidy
from equipoise.errors import InputError, TooLarge, quote
from equipoise.exact.chances import read_chances
from equipoise.exact.functions.rational import RationalFunction
from equipoise.exact.numbers import Number
from equipoise.exact.reading import read_cells
from equipoise.kinds.trees.parts import CHANCE, InformationSet, Node, Outcome

MAX_NODES, MAX_PLAYERS = 2_000_000, 1_000


class Builder:
    """Takes the nodes depth first: each is followed by all that comes after its first action, then its second."""

    def __init__(self, players: object) -> None:
        names = as_list(players, "players")
        if not 0 < len(names) <= MAX_PLAYERS:
            raise InputError(f"A tree needs from 1 to {MAX_PLAYERS:,} players, and {len(names):,} are named.")
        self.players = labels(names, len(names), "players")
        self.missing = 1
        """How many branches have no node yet."""
        self.sets: list[InformationSet] = []
        self._nodes: list[tuple[int | None, int | None, str]] = []
        self._positions: dict[tuple[int, Hashable], int] = {}
        self._outcomes: dict[tuple[object, ...], int] = {}
        self._places: list[Any] = []
        self._notes: dict[str | None, None] = {}
        self._labels = lru_cache(10_000, typed=True)(lambda *names: labels(names, len(names), "actions"))
        self._chances = lru_cache(10_000, typed=True)(lambda *given: read_chances(given))

    def information_set(
        self, player: int, key: Hashable, name: object, actions: Sequence[object] | None, chances: Sequence[object] = ()
    ) -> int:
        """The position of a player's set with this key. One that has come before may leave out its actions."""
        position = self._positions.setdefault((player, key), len(self.sets))
        is_new = position == len(self.sets)
        if not actions:
            if is_new or actions is not None:
                raise InputError(f"The {self._called(player, name or key)} has no actions. List them.")
            return position
        odds, note = self._read_chances(chances) if player == CHANCE else ((), None)
        self._notes[note] = None
        described = InformationSet(player, tidy(name), self._labels(*map(tidy, actions)), tuple(odds))
        if is_new:
            self.sets.append(described)
        elif (before := self.sets[position])[2:] != described[2:]:
            raise InputError(
                f"The {self._called(player, before.name or key)} has the actions {_listed(described)} here, but had "
                f"{_listed(before)} before. Give all its nodes the same, in the same order."
            )
        return position

    def _read_chances(self, chances: Sequence[object]) -> tuple[list[Number], str | None]:
        return read_chances(chances) if RationalFunction in map(type, chances) else self._chances(*chances)

    def outcome(
        self, payoffs: Sequence[object], name: str, place: object, plus: Sequence[Sequence[object]] = ()
    ) -> int:
        """A number for the outcome. Its payoffs are read and added up at the end, as all floats share one reading."""
        if len(payoffs) != len(self.players):
            raise InputError(
                f"There are {len(payoffs)} payoffs in {quote(', '.join(map(str, payoffs)))}, "
                f"but {len(self.players)} players. Give one for each."
            )
        if plus:
            payoffs = list(chain(payoffs, *plus))
        if RationalFunction in map(type, payoffs):  # as text they are safe in a key, and are read all the same
            payoffs = [str(payoff) if type(payoff) is RationalFunction else payoff for payoff in payoffs]
        try:
            position = self._outcomes.setdefault((name, *payoffs), len(self._places))
        except TypeError:
            raise InputError(f"The payoffs {quote(payoffs)} are not numbers.") from None
        if position == len(self._places):
            self._places.append(place)
        return position

    def add(self, at: int | None, outcome: int | None, name: str = "") -> None:
        if not self.missing:
            raise InputError("This node comes after the tree is whole. Check the number of actions at each node.")
        self._nodes.append((at, outcome, name and tidy(name)))
        self.missing += -1 if at is None else len(self.sets[at].actions) - 1
        if len(self._nodes) + self.missing > MAX_NODES:
            raise TooLarge(f"The tree is too large: the limit is {MAX_NODES:,} nodes. Check that every play ends.")
        if not len(self._nodes) % 256:
            checkpoint(f"building the tree, {len(self._nodes):,} nodes")

    def fields(
        self, describe: Callable[[Any], str], title: object = "", description: object = "", teams: object = None
    ) -> dict[str, Any]:
        """The fields of the finished `Tree`. `describe` puts the place of an outcome into words."""
        count, given = len(self.players), [payoff for key in self._outcomes for payoff in key[1:]]
        starts = [0, *accumulate((len(key) - 1) // count for key in self._outcomes)]
        exact, reading = read_cells(given, lambda index: describe(self._places[bisect(starts, index // count) - 1]))
        rows = exact.reshape(-1, count).tolist() if given else []
        totals = (reduce(partial(map, add), rows[first:last]) for first, last in pairwise(starts))
        outcomes = [Outcome(tuple(total), tidy(key[0])) for total, key in zip(totals, self._outcomes)]
        named = [name for _, _, name in self._nodes if name]
        distinct = iter(labels(named, len(named), "nodes"))  # as Gambit requires
        return {
            "players": self.players,
            "sets": self._named_sets(),
            "nodes": tuple(
                Node(at, None if k is None else outcomes[k], name and next(distinct)) for at, k, name in self._nodes
            ),
            "teams": team_labels(teams, self.players),
            "title": tidy(title),
            "description": tidy(description),
            "notes": tuple(filter(None, [reading, *self._notes])),
        }

    def _named_sets(self) -> tuple[InformationSet, ...]:
        given: dict[int, list[str]] = {}
        for each in self.sets:
            given.setdefault(each.player, []).append(each.name)
        names = {player: iter(labels(own, len(own), "information sets")) for player, own in given.items()}
        return tuple(InformationSet(each.player, next(names[each.player]), *each[2:]) for each in self.sets)

    def _called(self, player: int, name: object) -> str:
        owner = "chance" if player == CHANCE else f"player {quote(self.players[player])}"
        return f"information set {quote(name)} of {owner}"


def _listed(at: InformationSet) -> str:
    odds = [f" {chance}" for chance in at.chances] or [""] * len(at.actions)
    return quote(", ".join(action + chance for action, chance in zip(at.actions, odds)), 100)

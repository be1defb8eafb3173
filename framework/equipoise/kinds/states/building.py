"""Gathering a game's states and cells one at a time."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import prod

import numpy as np

from equipoise.core.labels import as_list, labels
from equipoise.core.rules import shares
from equipoise.errors import InputError, TooLarge, located
from equipoise.exact.chances import ROUNDED
from equipoise.exact.floats import AS_MEANT
from equipoise.exact.numbers import Number, brief_text
from equipoise.exact.reading import number, read_cells
from equipoise.kinds.states.game import Menu, StateGame
from equipoise.kinds.states.graph import Graph, offsets
from equipoise.kinds.states.vectors import Vector

MAX_STATES, MAX_ENTRIES = 3_000_000, 50_000_000
ZERO, ONE = 0, 1
"""The codes of these two numbers."""

_PLAIN = (int, float, str, Fraction)


class Codes:
    """Numbers by their position in a table. Rules repeat the same few sums and products, so each is done once."""

    def __init__(self) -> None:
        self.table: list[Number] = [Fraction(0), Fraction(1)]
        self._known = {(0, 1): ZERO, (1, 1): ONE}
        self._read = cache(lambda given: self._enter(number(given)))
        self.sum = cache(lambda a, b: self._enter(self.table[a] + self.table[b]))
        self.product = cache(lambda a, b: self._enter(self.table[a] * self.table[b]))

    def of(self, given: object) -> int:
        return self._read(given) if type(given) in (int, float, str) else self._enter(number(given))

    def vector(self, codes: Sequence[int]) -> Vector:
        """With a table of only the numbers that it uses."""
        entries = np.asarray(codes, dtype=np.intp)
        is_used = np.bincount(entries, minlength=len(self.table)) > 0
        table = [self.table[code] for code in np.flatnonzero(is_used).tolist()]
        return Vector.coded(table, (np.cumsum(is_used) - 1)[entries])

    def _enter(self, value: Number) -> int:
        code = len(self.table)
        if isinstance(value, Fraction):
            code = self._known.setdefault((value.numerator, value.denominator), code)
        if code == len(self.table):
            self.table.append(value)
        return code


class Builder:
    """Call `add_state` for each state in order, and after each, `add_cell` for each of its cells."""

    def __init__(self, players: Iterable[object], discount: object, meanings: Mapping[object, Number]) -> None:
        named = as_list(players, "players")
        if not named:
            raise InputError("A game needs at least one player.")
        self.players = labels(named, len(named), "players")
        self.discount, self.codes = read_discount(discount), Codes()
        self.states: list[Hashable] = []
        self.notes: dict[str, None] = {}
        self.final: list[int] = []
        self.unpaid = (ZERO,) * len(self.players)
        self._menus: dict[Menu, int] = {}
        self._paid: dict[object, tuple[int, ...]] = {None: self.unpaid}
        self._meanings = meanings
        self._floats: dict[object, int] = {}
        self._exact: set[int] = set()
        self.menu_of, self.lengths, self.may_end = list[int](), list[int](), list[bool]()
        self.targets, self.chances, self.payoffs = list[int](), list[int](), list[int]()

    def menu(self, actions: Sequence[Sequence[object]]) -> int:
        """The number of a list of each player's actions."""
        for player, own in zip(self.players, actions):
            if not own:
                raise InputError(f"The player {player} has no actions. Give at least one, or end play here.")
        require_size(0, prod(map(len, actions)))
        menu = tuple(labels(own, len(own), "actions") for own in actions)
        return self._menus.setdefault(menu, len(self._menus))

    def paid(self, payoffs: object) -> tuple[int, ...]:
        """The code of each player's payoff."""
        if payoffs is None or is_plain(payoffs) or (type(payoffs) is tuple and all(map(is_plain, payoffs))):
            if payoffs not in self._paid:
                self._paid[payoffs] = tuple(map(self._payoff, shares(payoffs, self.players)))
            return self._paid[payoffs]
        return tuple(map(self._payoff, shares(payoffs, self.players)))

    def _payoff(self, given: object) -> int:
        if not isinstance(given, ROUNDED):
            self._exact.add(code := self.codes.of(given))
            return code
        if given not in self._floats:
            self._floats[given] = self.codes.of(self._meanings.get(given, given))
        return self._floats[given]

    def denoised(self) -> dict[object, Number]:
        """The floats among the payoffs that stand for another number beside the rest than they do alone."""
        if not self._floats:
            return {}
        table = self.codes.table
        largest = max((abs(table[code]) for code in self._exact if isinstance(table[code], Fraction)), default=0)
        together, reading = read_cells([*self._floats, largest], str)
        if reading != AS_MEANT:
            return {}
        pairs = zip(self._floats.items(), together.tolist())
        return {given: meant for (given, code), meant in pairs if meant != table[code]}

    def add_state(self, menu: int) -> None:
        self.menu_of.append(menu)

    def add_cell(self, payoffs: Sequence[int], targets: Sequence[int], chances: Sequence[int], may_end: bool) -> None:
        """The payoffs and chances are codes, and no chance is zero."""
        self.payoffs += payoffs
        self.targets += targets
        self.chances += chances
        self.lengths.append(len(targets))
        self.may_end.append(may_end)

    def game(self, start: int, title: object = "", description: object = "") -> StateGame:
        menus, menu_of, count = list(self._menus), np.array(self.menu_of), len(self.players)
        cells = np.array([prod(map(len, menu)) for menu in menus])[menu_of]
        graph = Graph(
            offsets(cells),
            offsets(self.lengths),
            np.array(self.targets, dtype=np.int32),
            np.array(self.may_end, dtype=bool),
        )
        payoffs = tuple(self.codes.vector(self.payoffs[player::count]) for player in range(count))
        return StateGame(
            self.players,
            self.states,
            start,
            self.discount,
            menus,
            menu_of,
            graph,
            self.codes.vector(self.chances),
            payoffs,
            title=str(title or ""),
            description=str(description or ""),
            notes=tuple(self.notes),
            final=self.final,
        )


def filled(players: Iterable[object], discount: object, fill: Callable[[Builder], None]) -> Builder:
    """Rounding noise shows only beside all the payoffs, and by then it is in their sums. If so, this starts again."""
    fill(builder := Builder(players, discount, {}))
    if meanings := builder.denoised():
        fill(builder := Builder(builder.players, discount, meanings))
        builder.notes[AS_MEANT] = None
    return builder


def is_plain(given: object) -> bool:
    """Whether it is safe as a key. A number that depends on a parameter is equal to another only at some values."""
    return type(given) in _PLAIN


def read_discount(given: object) -> Number:
    with located("discount"):
        discount = number(given)
        if discount < 0 or discount > 1:
            raise InputError(f"{brief_text(discount)} is not from 0 to 1. It is what the next step is worth today.")
    return discount


def require_size(states: int, entries: int) -> None:
    if states > MAX_STATES or entries > MAX_ENTRIES:
        raise TooLarge(
            f"The game is too large: the limit is {MAX_STATES:,} states, and {MAX_ENTRIES:,} moves and transitions."
        )

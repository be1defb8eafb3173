"""Games in strategic form: a payoff for each player at each combination of actions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import lcm
from typing import Any

import numpy as np

from equipoise.core.frames import frame_labels, is_keyed
from equipoise.core.labels import action_labels, as_list, index_of, labels, team_labels, tidy
from equipoise.core.printable import Printable
from equipoise.errors import InputError, NotApplicable, quote, unknown
from equipoise.exact.arrays import Array, ExactArray, objects, to_floats
from equipoise.exact.floats import AS_BINARY, AS_MEANT
from equipoise.exact.numbers import Number, brief_text
from equipoise.exact.reading import as_table, read_cells, require_size

_SHORT_CELLS = 256


@dataclass(frozen=True, repr=False)
class Game(Printable):
    """A finite game with exact payoffs. Build one with `zero_sum`, `from_arrays` or `from_function`.

    `payoffs[i]` is player i's table, with one axis per player. `notes` says how the input was read.
    """

    players: tuple[str, ...]
    actions: tuple[tuple[str, ...], ...]
    payoffs: tuple[ExactArray, ...] = field(hash=False)
    teams: tuple[tuple[str, ...], ...] = ()
    title: str = ""
    description: str = ""
    notes: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def zero_sum(cls, matrix: object, *, binary: bool = False, **names: Any) -> Game:
        """The two-player game in which the column player pays `matrix[row][column]` to the row player.

        Keywords are those of `from_arrays`.
        """
        (matrix,), names = frame_labels([matrix], names)
        table = _rectangular([matrix], 2)[0]
        (payoff,), notes = _read_payoffs([table], names, binary)
        return cls.from_exact([payoff, -payoff], notes=notes, **names)

    @classmethod
    def from_arrays(cls, *arrays: object, binary: bool = False, **names: Any) -> Game:
        """A game from one payoff array per player, all with the same axis order.

        Arrays may be nested lists, NumPy arrays or DataFrames. The keywords `players`, `actions`, `teams`,
        `title` and `description` are optional; unnamed players and actions are called "1", "2" and so on.
        Floats mean the short numbers that they stand for, unless `binary` asks for their binary values.
        """
        if not arrays:
            raise InputError("There are no payoffs. Give one array for each player.")
        aligned, names = frame_labels(arrays, names)
        payoffs, notes = _read_payoffs(_rectangular(aligned, len(arrays)), names, binary)
        return cls.from_exact(payoffs, notes=notes, **names)

    @classmethod
    def from_function(
        cls, actions: Mapping[str, Iterable[object]], payoff: Callable[..., object], **names: Any
    ) -> Game:
        """A game from its rules: `payoff(*chosen_actions)` returns one payoff per player.

        With two players it may return a single number, which the second player pays to the first.
        """
        if not isinstance(actions, Mapping):
            raise InputError("The actions must be a mapping such as {'Row': ['up', 'down'], 'Column': [1, 2]}.")
        players = labels(list(actions), len(actions), "players")
        require_size([len(players), *(len(own) for own in actions.values() if isinstance(own, range))])
        choices = [as_list(own, f"actions of player {quote(who)}") for who, own in actions.items()]
        shape = [len(own) for own in choices]
        require_size([len(players), *shape])
        outcomes = [payoff(*chosen) for chosen in product(*choices)]
        names |= {"players": players, "actions": choices}
        if len(players) == 2 and not any(map(_is_several, outcomes)):
            return cls.zero_sum(objects(outcomes).reshape(shape), **names)
        shares = [_shares(outcome, players, chosen) for outcome, chosen in zip(outcomes, product(*choices))]
        tables = (objects([share[i] for share in shares]).reshape(shape) for i in range(len(players)))
        return cls.from_arrays(*tables, **names)

    @classmethod
    def from_nashpy(cls, game: object, **names: Any) -> Game:
        """The game of a `nashpy.Game`. Keywords are those of `from_arrays`."""
        if not hasattr(game, "payoff_matrices"):
            raise InputError(f"This is a {type(game).__name__}, not a nashpy.Game.")
        return cls.from_arrays(*game.payoff_matrices, **names)

    @classmethod
    def from_exact(
        cls,
        payoffs: Sequence[ExactArray],
        *,
        players: Iterable[object] | None = None,
        actions: object = None,
        teams: object = None,
        title: str = "",
        description: str = "",
        notes: Sequence[str] = (),
        **mistyped: object,
    ) -> Game:
        """A game from payoff tables that are already exact."""
        if mistyped:
            raise unknown("keyword", min(mistyped), ["players", "actions", "teams", "title", "description", "binary"])
        named = labels(players, len(payoffs), "players")
        moves = action_labels(actions, named, payoffs[0].shape)
        return cls(named, moves, tuple(payoffs), team_labels(teams, named), tidy(title), tidy(description), (*notes,))

    @property
    def shape(self) -> tuple[int, ...]:
        return self.payoffs[0].shape

    @property
    def is_rational(self) -> bool:
        """Whether every payoff is a rational number."""
        return all(table.is_rational for table in self.payoffs)

    @cached_property
    def is_short_bimatrix(self) -> bool:
        """Whether two players have rational payoffs, and so few that lists are quicker than arrays."""
        first, second = self.payoffs[0], self.payoffs[-1]
        return (
            len(self.payoffs) == 2
            and first.numerators.size <= _SHORT_CELLS
            and first.is_rational
            and second.is_rational
        )

    @cached_property
    def constant_sum(self) -> Number | None:
        """The total of all payoffs, if it is the same in every cell."""
        if self.is_short_bimatrix:
            first, second = self.payoffs
            pairs = zip(first.numerators.ravel().tolist(), second.numerators.ravel().tolist())
            totals = {own * second.denominator + other * first.denominator for own, other in pairs}
            return Fraction(totals.pop(), first.denominator * second.denominator) if len(totals) == 1 else None
        total = self.total_payoff()
        return total[(0,) * len(self.shape)] if (total.numerators == total.numerators.flat[0]).all() else None

    def total_payoff(self) -> ExactArray:
        return sum(self.payoffs[1:], start=self.payoffs[0])

    def varying(self, total: ExactArray) -> str | None:
        """Two cells in which a table differs, in words, if there are any."""
        flat = total.reshape(-1)
        for other in np.flatnonzero(flat.numerators != flat.numerators[0])[:1].tolist():
            return " and to ".join(f"{brief_text(flat[cell])} at {self.cell_name(cell)}" for cell in (0, other))
        return None

    def outcome(self, *actions: str) -> dict[str, Number]:
        """Each player's payoff when these actions, one per player, are played."""
        if len(actions) != len(self.players):
            raise InputError(f"Name one action for each of the {len(self.players)} players.")
        cell = tuple(index_of(action, own, "action") for action, own in zip(actions, self.actions))
        return {player: table[cell] for player, table in zip(self.players, self.payoffs)}

    def cell_name(self, flat_index: int) -> str:
        return _cell_name(self.actions, flat_index)

    def with_teams(self, teams: object) -> Game:
        return replace(self, teams=team_labels(teams, self.players))

    def to_nashpy(self) -> Any:
        """The game as a `nashpy.Game`, which holds floats and no labels."""
        import nashpy

        if len(self.players) != 2:
            raise NotApplicable(f"Nashpy's games have two players, and this one has {len(self.players)}.")
        return nashpy.Game(*(to_floats(table.numerators, table.denominator) for table in self.payoffs))

    def over_one_denominator(self) -> Game:
        """The same game. Certificates are written in the tables' numerators, which now have one scale."""
        common = lcm(*(table.denominator for table in self.payoffs))
        return replace(self, payoffs=tuple(ExactArray(table.over(common), common) for table in self.payoffs))

    def _data_frame(self, pandas: Any) -> Any:
        """A zero-sum game is its matrix. Any other has a row for each cell and a column for each player."""
        if len(self.players) == 2 and self.constant_sum == 0:
            # In a CSV file, a corner cell that says 1 would be a payoff.
            named = [None if who.isdigit() else who for who in self.players]
            index, columns = (pandas.Index(own, name=who) for who, own in zip(named, self.actions))
            return pandas.DataFrame(self.payoffs[0].tolist(), index, columns)
        payoffs = {who: table.reshape(-1).tolist() for who, table in zip(self.players, self.payoffs)}
        return pandas.DataFrame(payoffs, pandas.MultiIndex.from_product(self.actions, names=self.players))

    def __repr__(self) -> str:
        return f"<Game {self.title!r}: {'×'.join(map(str, self.shape))}>".replace(" '':", ":")


def _rectangular(arrays: Sequence[object], players: int) -> list[Array]:
    tables = [as_table(array) for array in arrays]
    for position, table in enumerate(tables, 1):
        if not table.size:
            raise InputError(f"Payoff table {position} is empty. Give every player at least one action.")
        if table.ndim != players:
            raise InputError(
                f"Payoff table {position} has {table.ndim} dimension(s), but with {players} player(s) it needs "
                f"{players}. Give one table for each player, and each table one axis for each player. "
                "For a zero-sum game, the second table is the first with its signs changed."
            )
        if table.shape != tables[0].shape:
            raise InputError(
                f"Payoff table {position} has shape {table.shape}, but table 1 has shape {tables[0].shape}. "
                "Give all tables the same axis order."
            )
    require_size([players, *tables[0].shape])
    return tables


def _read_payoffs(
    tables: Sequence[Array], names: Mapping[str, Any], binary: bool
) -> tuple[list[ExactArray], list[str]]:
    """Exact tables, and a note on the one reading that all floats in the game share."""
    shape = tables[0].shape

    def read(player: int, binary: bool) -> tuple[ExactArray, str | None]:
        def place(index: int) -> str:
            players = labels(names.get("players"), len(shape), "players")
            cell = _cell_name(action_labels(names.get("actions"), players, shape), index)
            return f"payoff of player {quote(players[player])} at {cell}"

        return read_cells(tables[player].ravel(), place, binary)

    payoffs, notes = read_alike(read, len(tables), binary)
    return [payoff.reshape(*shape) for payoff in payoffs], notes


def read_alike(
    read: Callable[[int, bool], tuple[ExactArray, str | None]], players: int, binary: bool
) -> tuple[list[ExactArray], list[str]]:
    """`read(player, binary)` for each player, with a note. If one player's floats are binary, so are everyone's."""
    payoffs, readings = zip(*(read(player, binary) for player in range(players)))
    if AS_BINARY not in readings:
        return list(payoffs), list(set(readings) - {None})
    return [read(i, True)[0] if readings[i] == AS_MEANT else payoffs[i] for i in range(players)], [AS_BINARY]


def _cell_name(actions: Sequence[Sequence[str]], flat_index: int) -> str:
    cell = np.unravel_index(flat_index, [len(own) for own in actions])
    return f"({', '.join(quote(own[int(index)]) for own, index in zip(actions, cell))})"


def _is_several(outcome: Any) -> bool:
    return isinstance(outcome, Mapping | list | tuple) or np.ndim(outcome) > 0


def _shares(outcome: Any, players: Sequence[str], chosen: tuple[object, ...]) -> Sequence[object]:
    if is_keyed(outcome):
        by_name = {tidy(player): share for player, share in outcome.items()}
        if by_name.keys() == set(players):
            return [by_name[player] for player in players]
    elif len(shares := list(outcome) if _is_several(outcome) else [outcome]) == len(players):
        return shares
    raise InputError(f"At {chosen} the payoff function returned {quote(outcome)}. Return one payoff for each player.")

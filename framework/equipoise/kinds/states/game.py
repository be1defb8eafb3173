"""Games whose positions may repeat: Markov decision processes and stochastic games."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from equipoise.core.labels import labels, tidy
from equipoise.core.printable import Printable
from equipoise.core.rules import After, Rules
from equipoise.errors import quote, unknown
from equipoise.exact.arrays import Array
from equipoise.exact.numbers import Number
from equipoise.kinds.states.graph import Graph, offsets
from equipoise.kinds.states.naming import name_of
from equipoise.kinds.states.vectors import Vector

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Menu = tuple[tuple[str, ...], ...]
"""Each player's actions at a state."""

WAIT = ("wait",)
"""The actions of a player who does not move."""


@dataclass(frozen=True, eq=False, repr=False)
class StateGame(Printable):
    """A game in which all players see the state, and each step pays them and leads by chance to the next state.

    A player's total is the expected sum of their payoffs, each multiplied by `discount` once for every step before it.
    A *cell* is a state with one action for each player. Cells are numbered state by state, and within a state the
    last player's action changes fastest. `graph` says where each cell may lead, and `chances` how likely that is.
    """

    players: tuple[str, ...]
    states: Sequence[Hashable]
    start: int
    discount: Number
    menus: Sequence[Menu]
    menu_of: Array
    graph: Graph
    chances: Vector
    payoffs: tuple[Vector, ...]
    """For each player, the payoff in each cell."""
    title: str = ""
    description: str = ""
    notes: tuple[str, ...] = ()
    final: Sequence[int] = ()
    """The states at which the rules gave the final payoffs."""
    parent: StateGame | None = None
    """The game that this one came from, by fixing strategies."""

    @classmethod
    def from_rules(
        cls,
        players: Iterable[object],
        rules: Rules,
        *,
        start: Hashable = (),
        after: After | None = None,
        discount: object = 1,
        title: str = "",
        description: str = "",
    ) -> StateGame:
        """The game on all the states that can be reached from `start`. Equal states are one state.

        `rules(state)` gives a `Turn`, a `Simultaneous` move, a `Chance` move or the final payoffs. `after(state, move)`
        gives the next state, a `Lottery`, the `End`, or one of these by way of `Pay`. With two players, a single payoff
        is paid by the second to the first. Each state takes one step, and a lottery takes none.
        """
        from equipoise.kinds.states.building import filled
        from equipoise.kinds.states.rules import explore

        builder = filled(players, discount, lambda builder: explore(builder, rules, start, after))
        return builder.game(0, title, description)

    @classmethod
    def from_arrays(
        cls,
        rewards: object,
        transitions: object,
        *,
        discount: object = 1,
        states: object = None,
        actions: object = None,
    ) -> StateGame:
        """A game that starts at its first state, from `rewards[state][action]` for one player.

        `transitions` is a dense or sparse matrix with one row for each cell, at `state * actions + action`, or is
        indexed as `[state][action][next state]`. What a row leaves short of 1 is the chance that play ends. A reward of
        minus infinity marks an action that is not available. With `rewards[state][row][column]`, the second of two
        players pays the first. Unnamed states and actions are 0, 1, 2 and so on. A DataFrame of rewards names them, and
        one of transitions is matched to those names: its rows by state and action, and its columns by state.
        """
        from equipoise.kinds.states.arrays import from_arrays

        return from_arrays(rewards, transitions, discount, states, actions)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each state, as files and results have it."""
        return self.parent.names if self.parent else labels(map(name_of, self.states), len(self.states), "states")

    def position(self, state: object) -> int:
        """The number of a state, given as the rules have it or by its name."""
        if isinstance(state, Hashable) and state in self._by_state:
            return self._by_state[state]
        name = name_of(tuple(state)) if isinstance(state, list | tuple) else tidy(state)
        if name not in self._by_name:
            raise unknown("state", state, self.names[:1_000])
        return self._by_name[name]

    def menu(self, state: int) -> Menu:
        return self.menus[self.menu_of[state]]

    @cached_property
    def sizes(self) -> Array:
        """`sizes[player, state]` is a number of actions."""
        return np.array([[len(menu[player]) for menu in self.menus] for player in range(len(self.players))])[
            :, self.menu_of
        ]

    @cached_property
    def first_actions(self) -> list[Array]:
        """A player's actions are numbered state by state. This gives each state's first number, and then the count."""
        return [offsets(own) for own in self.sizes]

    def actions_in_cells(self, player: int) -> Array:
        """The number of the player's action in each cell."""
        owners = self.graph.owners
        within = np.arange(len(owners)) - self.graph.first_cells[owners]
        stride = self.sizes[player + 1 :].prod(axis=0)
        return self.first_actions[player][owners] + within // stride[owners] % self.sizes[player][owners]

    @cached_property
    def is_turn_based(self) -> bool:
        """Whether at most one player has a choice at each state."""
        return all(sum(len(own) > 1 for own in menu) <= 1 for menu in self.menus)

    @cached_property
    def is_rational(self) -> bool:
        return isinstance(self.discount, Fraction) and all(each.is_rational for each in (self.chances, *self.payoffs))

    @cached_property
    def is_stopping(self) -> bool:
        """Whether the far future counts for nothing: there is a discount, or play ends whatever the players do."""
        if self.discount < 1 or (self.parent and self.parent.is_stopping):
            return True
        return not self.graph.end_components()[0].any()

    @cached_property
    def constant_sum(self) -> Number | None:
        """What the totals of two players add up to, if it is the same from every state however they play."""
        from equipoise.kinds.states.cells import constant_sum

        return constant_sum(self) if len(self.players) == 2 else None

    @cached_property
    def weights(self) -> Vector:
        """The chances, multiplied by the discount."""
        return self.chances.scaled(self.discount)

    @cached_property
    def matrix(self) -> csr_array:
        """The weights as a SciPy matrix of floats, with a row for each cell."""
        return self.graph.matrix(self.weights.floats)

    @cached_property
    def largest_payoff(self) -> float:
        own = float(max(np.abs(each.floats).max() for each in self.payoffs))
        return max(own, self.parent.largest_payoff) if self.parent else own

    @cached_property
    def roundings(self) -> int:
        """A bound on the roundings behind `payoffs + matrix @ values` in floats, each of relative size 2⁻⁵³.

        Making a float of a number costs a few. Scaling a row to sum to 1 costs one for each entry, and so does the
        product. Fixing strategies adds a few for each player, and one for each cell merged.
        """
        longest = int(np.diff(self.graph.first_steps).max())
        if not self.parent:
            return 2 * longest + 16
        widest = int(self.parent.sizes.prod(axis=0).max())
        return self.parent.roundings + longest + widest + 4 * len(self.parent.players)

    @cached_property
    def _by_state(self) -> dict[Hashable, int]:
        return dict(zip(self.states, range(len(self.states))))

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return dict(zip(self.names, range(len(self.states))))

    def __repr__(self) -> str:
        players = "1 player" if len(self.players) == 1 else f"{len(self.players)} players"
        return f"<StateGame: {players}, {len(self.states):,} states, from {quote(name_of(self.states[self.start]))}>"

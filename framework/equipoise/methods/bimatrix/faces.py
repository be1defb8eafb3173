"""The exact half of the two-player search: the equilibria in a pair of faces of the best-reply polyhedra.

Every action of either player is a label, the row player's first. A strategy has the label of each own action that
it does not play, and of each of the opponent's best replies to it. A pair of strategies is an equilibrium exactly
when it has all labels, and an extreme one when both are vertices.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from equipoise.budget import attempt, checkpoint
from equipoise.concepts.dominance import Alive
from equipoise.exact.arrays import Array, ExactArray
from equipoise.exact.cones import extreme_rays
from equipoise.models.game import Game
from equipoise.models.strategy import Profile, Strategy


@dataclass
class Polyhedra:
    """The best-reply polyhedra of a game restricted to the actions in `alive`."""

    game: Game
    alive: Alive
    _faces: dict[tuple[int, bytes], list[int]] = field(default_factory=dict)
    _strategies: dict[tuple[int, int], Strategy] = field(default_factory=dict)
    _reported: set[tuple[int, int]] = field(default_factory=set)

    def __post_init__(self) -> None:
        first, second = (table.numerators[np.ix_(*self.alive)] for table in self.game.payoffs)
        # replies[p][i, j]: what the opponent's action j earns against p's action i.
        self.replies = second, first.T
        rows, columns = first.shape
        self.own = np.arange(rows), rows + np.arange(columns)

    def equilibria(self, required: Array) -> Iterator[Profile]:
        """The extreme equilibria, not reported before, in which each strategy has the labels marked in `required`."""
        for row in self._vertices(0, required[0]):
            checkpoint()
            for column in self._vertices(1, required[1]):
                if not row & column and (row, column) not in self._reported:
                    self._reported.add((row, column))
                    yield self._strategies[0, row], self._strategies[1, column]

    def list_vertices(self, required: Array, seconds: float) -> bool:
        """Try to prepare a pair of faces for `equilibria` within the time."""
        with attempt(seconds):
            for player, labels in enumerate(required):
                self._vertices(player, labels)
            return True
        return False

    def required_by(self, played: Sequence[Array], best: Sequence[Array]) -> Array:
        """The labels that say: play nothing outside `played`, and make everything in `best` a best reply."""
        return np.block([[~played[0], best[1]], [best[0], ~played[1]]])

    def _vertices(self, player: int, required: Array) -> list[int]:
        """The vertices of one face, each named by the labels that it lacks, as bits."""
        key = player, required.tobytes()
        if key not in self._faces:
            own, theirs = self.own[player], self.own[1 - player]
            free = np.flatnonzero(~required[own])
            # A vector holds a weight for each own action, and for each reply its shortfall from the best.
            basis = np.zeros((len(free) + 1, len(required)), dtype=object)
            basis[0, theirs] = 1
            basis[1 + np.arange(len(free)), own[free]] = 1
            basis[1:, theirs] = -self.replies[player][free]
            rays = {_bits(ray != 0): ray[own] for ray in extreme_rays(basis, required) if (ray[own] != 0).any()}
            for name, weights in rays.items():
                if (player, name) not in self._strategies:
                    self._strategies[player, name] = self._strategy(player, weights)
            self._faces[key] = list(rays)
        return self._faces[key]

    def _strategy(self, player: int, weights: Array) -> Strategy:
        actions = self.game.actions[player]
        return Strategy(actions, ExactArray.shares(weights).spread(np.array(self.alive[player]), len(actions)))


def _bits(flags: Array) -> int:
    return int.from_bytes(np.packbits(flags).tobytes())

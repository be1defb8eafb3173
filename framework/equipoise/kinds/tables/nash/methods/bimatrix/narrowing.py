"""Making a two-player game smaller before its equilibria are listed."""

from contextlib import suppress
from math import exp, lgamma

from equipoise.core.concept import Problem
from equipoise.errors import OutOfReach
from equipoise.kinds.tables.dominance.concept import Alive, without
from equipoise.kinds.tables.dominance.methods.elimination import rounds, survivors
from equipoise.kinds.tables.game import Game
from equipoise.kinds.tables.nash.methods.bimatrix.compatibility import playable
from equipoise.kinds.tables.nash.methods.bimatrix.faces import Polyhedra
from equipoise.kinds.tables.nash.methods.effort import within

_QUICK_WORK, _ROUND_WORK = 0.3, 2


def narrowed(problem: Problem[Game]) -> Polyhedra:
    """The polyhedra without actions that no equilibrium uses. The costlier tests run only while the game is large."""
    game = problem.model
    polyhedra = Polyhedra(game, _undominated(problem))
    if not _is_quick(*polyhedra.shape) and game.is_rational:
        polyhedra.rule_out(playable(polyhedra.replies[1].T, polyhedra.replies[0]))
    return polyhedra


def _is_quick(rows: int, columns: int) -> bool:
    return typical_seconds(rows, columns) <= _QUICK_WORK


def typical_seconds(rows: int, columns: int) -> float:
    """Fitted to random games: the tree grows like a power of the number of pairs of equal-sized supports."""
    pairs = lgamma(rows + columns + 1) - lgamma(rows + 1) - lgamma(columns + 1)
    return 5e-9 * rows * columns * exp(min(0.45 * pairs, 100))


def _undominated(problem: Problem[Game]) -> Alive:
    alive = survivors(problem.model)
    later_rounds = rounds(problem, alive)
    with suppress(OutOfReach):
        while not _is_quick(*map(len, alive)) and (found := next(within(_ROUND_WORK, later_rounds), None)):
            alive = without(found)
    return alive

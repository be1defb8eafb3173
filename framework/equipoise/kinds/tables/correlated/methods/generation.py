"""The best correlated equilibrium by column generation, from only the cells and the switches that matter.

The linear program has a variable for each cell and a row for each switch, but its optimum needs few of either.
Floats find them. The exact simplex method then solves that small program, and anything that the floats overlooked
is added until the answer holds for the whole game. An optimum that uses many cells is left to `interior_point.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress
from typing import TYPE_CHECKING, Protocol

import numpy as np

from equipoise.core.concept import Problem
from equipoise.errors import Rejected
from equipoise.exact.arrays import Array, ExactArray, compact, largest
from equipoise.exact.linear import Singular
from equipoise.exact.lp import maximize
from equipoise.exact.numbers import Number
from equipoise.kinds.tables.correlated.duals import Certified, LinearGain
from equipoise.kinds.tables.correlated.methods.vertices import Vertex, constraints
from equipoise.kinds.tables.game import Game
from equipoise.kinds.tables.objective import joint_objective

if TYPE_CHECKING:
    from equipoise.kinds.tables.correlated.methods.float_program import FloatProgram

_FLOATS_FROM = 20  # cells
_PATH_CELLS = range(400, 6401)  # past 80×80, one factorisation takes over a second
_WORK_FOR_GROWING = 0.02
_REFINEMENTS = 30
MAGNIFIED_VIOLATION = 2**14

Guess = tuple[list[int], Sequence[LinearGain], Array | None]
Gaining = Callable[[ExactArray], Iterable[LinearGain]]
"""It names the gains that are positive at a distribution."""


class FloatSearch(Protocol):
    """A program in floats, which grows by column and row generation."""

    def solve(self) -> Guess:
        """The cells and the gains that have come up, and which of them are basic if an optimum was reached."""

    def refine(self, point: ExactArray) -> bool:
        """Centre the program on an exact point, magnified to show its worst violation. False if it has none."""


def run(problem: Problem[Game]) -> Iterator[Certified]:
    game, concept, objective = problem.model, problem.concept, joint_objective(problem)[0]

    def gaining(joint: ExactArray) -> Iterator[LinearGain]:
        return (switch for switch, _ in concept.temptations(game, joint))

    if objective.numerators.size < _FLOATS_FROM:
        yield _optimum(game, objective, (list(range(objective.numerators.size)), [], None), gaining)
        return
    from equipoise.kinds.tables.correlated.methods.float_program import FloatProgram

    program = FloatProgram(game, objective, concept)
    yield _dense_optimum(problem, objective, program) or refined_optimum(game, objective, program, gaining)


def _dense_optimum(problem: Problem[Game], objective: ExactArray, program: FloatProgram) -> Certified | None:
    """If a two-player program is still growing after a share of what the central path would cost, follow that."""
    game, cells = problem.model, objective.numerators.size
    is_rational = objective.is_rational and game.is_rational
    if not (len(game.shape) == 2 and is_rational and program.fits_whole and cells in _PATH_CELLS):
        return None
    if program.grow(_WORK_FOR_GROWING * (1 + (cells / 2500) ** 2)):
        return None
    from equipoise.kinds.tables.correlated.methods.interior_point import proposed_optimum

    with suppress(Singular, Rejected):
        return problem.concept.examine(problem, proposed_optimum(game, objective))
    return None


def refined_optimum(game: Game, objective: ExactArray, program: FloatSearch, gaining: Gaining) -> Certified:
    """Iterative refinement (Gleixner, Steffy and Wolter): optimal probabilities fall far below what floats resolve."""
    with suppress(Singular):
        for _ in range(_REFINEMENTS):
            cells, gains, basis = guess = program.solve()
            if basis is None or basis[len(cells)]:  # the probabilities need not even sum to 1
                break
            tight = list(compress(gains, ~basis[len(cells) + 1 :]))
            vertex = Vertex(game, np.array(cells)[basis[: len(cells)]], tight)
            if not program.refine(vertex.joint):
                found, level = vertex.certified(objective)
                if not (found.duals.numerators < 0).any() and not _better_cells(game, objective, found, level):
                    return found
                break
    return _optimum(game, objective, guess, gaining)


def _optimum(game: Game, objective: ExactArray, guess: Guess, gaining: Gaining) -> Certified:
    """The exact optimum of the whole program, from a guess at what matters."""
    cells, switches, start = guess
    while True:
        found, level = _solve_exactly(game, objective, cells, switches, start)
        better = _better_cells(game, objective, found, level)[: len(cells)]
        tempting = [] if found.is_empty else list(gaining(found.joint))
        if not better and not tempting:
            return found
        cells, switches, start = cells + better, [*switches, *tempting], None


def _better_cells(game: Game, objective: ExactArray, found: Certified, level: Number) -> list[int]:
    """The cells at which the Lagrangian exceeds `level`, the best first."""
    above, excess = found.cells_reaching(game, objective, level)
    return above[excess > 0][np.argsort(-excess[excess > 0])].tolist()


def _solve_exactly(
    game: Game, objective: ExactArray, cells: list[int], switches: Sequence[LinearGain], start: Array | None
) -> tuple[Certified, Number]:
    """The optimum on these cells and switches, and the value of the Lagrangian that no cell may exceed if it is global.

    The objective is shifted to be positive, so "sums to at most 1" will do and the program is always feasible. Its
    optimum is all zeros exactly when no distribution on these cells is allowed.
    """
    flat = objective.numerators.ravel()
    lowest, highest = -largest(-flat), largest(flat)
    shift = (highest - lowest or 1) - lowest
    best = maximize(compact(flat[cells].astype(object) + shift), *constraints(game, cells, switches), start=start)
    joint = best.point.spread(np.array(cells), len(flat)).reshape(*game.shape)
    return Certified(joint, switches, best.duals[1:]), (best.duals[0] - shift) / objective.denominator

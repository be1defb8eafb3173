"""The optimum of any concept that is given by linear gains.

PuLP finds, in floats, the cells and gains that matter. The exact program starts from those, so the floats can cost
time but never change the answer.
"""

from collections.abc import Iterator

import numpy as np
import pulp

from equipoise.budget import checkpoint
from equipoise.concepts.concept import Problem
from equipoise.concepts.joint import Constraint, PricedJoint
from equipoise.exact.arrays import Array, ExactArray, dot, largest, to_floats
from equipoise.methods.correlated.generation import optimum
from equipoise.methods.pulp_solver import InterruptibleHighs
from equipoise.methods.scaling import unit_payoffs

_TOLERANCE = 1e-9
_AT_ONCE = 150  # cells, and gains, that one round may add


def run(problem: Problem) -> Iterator[PricedJoint]:
    game, objective = problem.model, problem.concept.objective(problem)
    constraints: list[Constraint] = list(problem.concept.constraints(game))
    gains = np.empty((len(constraints), objective.numerators.size))
    for row, constraint in zip(gains, constraints):
        checkpoint()
        row[:] = to_floats(constraint.table.ravel(), largest(np.abs(constraint.table)))
    cells, rows = _likely_to_matter(1 + unit_payoffs(objective).ravel(), gains)

    def gaining(joint: ExactArray) -> list[Constraint]:
        used = np.nonzero(joint.numerators != 0)
        totals = dot(np.array([c.table[used] for c in constraints]), joint.numerators[used]) if constraints else ()
        return [constraint for constraint, total in zip(constraints, totals) if total > 0]

    found = optimum(game, objective, cells.tolist(), [constraints[row] for row in rows], gaining)
    yield PricedJoint(found.joint, [s.position for s in found.switches if isinstance(s, Constraint)], found.prices)


def _likely_to_matter(worth: Array, gains: Array) -> tuple[Array, Array]:
    """The cells and rows of the float optimum. Building a model is slow, so it holds only those that have come up."""
    cells, rows = _most(worth, np.empty(0, dtype=int)), np.empty(0, dtype=int)
    while True:
        chances, prices, level = _solve(worth[cells], gains[np.ix_(rows, cells)])
        excess = worth - prices @ gains[rows] - level
        better, broken = _most(excess, cells), _most(gains[:, cells] @ chances, rows)
        if not len(better) and not len(broken):
            tight = np.argsort(-excess)[: 1 + np.count_nonzero(prices)]
            return np.union1d(cells[chances > 0], tight), rows[prices != 0]
        cells, rows = np.concatenate([cells, better]), np.concatenate([rows, broken])


def _most(amounts: Array, known: Array) -> Array:
    """The new places with the largest positive amounts."""
    places = np.setdiff1d(np.flatnonzero(amounts > _TOLERANCE), known)
    return places[np.argsort(-amounts[places])[: max(_AT_ONCE, len(known) // 2)]]


def _solve(worth: Array, gains: Array) -> tuple[Array, Array, float]:
    """The chances, the price of each gain and the optimum. As in the exact program, the chances may all be zero."""
    model = pulp.LpProblem("best_distribution", pulp.LpMinimize)  # PuLP's versions agree on the duals of a minimum
    chances = [model.add_variable(f"cell{cell}", 0) for cell in range(len(worth))]
    model += pulp.lpDot((-worth).tolist(), chances)
    model += pulp.lpSum(chances) <= 1, "total"
    binding = np.flatnonzero((gains > 0).any(axis=1))
    for row in binding:
        checkpoint("building the linear program")
        used = np.flatnonzero(gains[row])
        model += pulp.lpDot(gains[row, used].tolist(), [chances[cell] for cell in used]) <= 0, f"gain{row}"
    model.solve(InterruptibleHighs(msg=False))
    point, prices = np.array([chance.value() or 0.0 for chance in chances]), np.zeros(len(gains))
    prices[binding] = [-(model.get_constraint_by_name(f"gain{row}").pi or 0.0) for row in binding]
    return point, prices, worth @ point

"""Correlated equilibrium (Aumann, 1974) and its coarse form (Moulin and Vial, 1978)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from equipoise.concepts.concept import Concept, Problem
from equipoise.concepts.equilibrium import require_game
from equipoise.concepts.objective import joint_objective
from equipoise.concepts.result import Deviation, JointSolution, Result, Verdict
from equipoise.errors import InputError, Rejected
from equipoise.exact.arrays import Array, ExactArray, dot, times
from equipoise.exact.linear import rank
from equipoise.exact.numbers import Number, ratio
from equipoise.exact.storing import sparse_data, sparse_from_data
from equipoise.models.game import Game
from equipoise.models.joint import expectation, read_joint
from equipoise.models.strategy import Strategy

_UNIQUENESS_CELLS = 300


class Switch(NamedTuple):
    """A way to disobey the mediator: play `instead` when told to play `told`, or always if that is None."""

    player: int
    told: int | None
    instead: int

    def cells(self, game: Game) -> tuple[slice, ...]:
        told = slice(None) if self.told is None else slice(self.told, self.told + 1)
        return tuple(told if axis == self.player else slice(None) for axis in range(len(game.shape)))

    def gains(self, game: Game) -> Array:
        """The numerator of the player's gain in each of `cells`."""
        table = game.payoffs[self.player].numerators
        return table.take([self.instead], axis=self.player) - table[self.cells(game)]

    def gains_at(self, game: Game, cells: Sequence[Array]) -> Array:
        """The same for any cells, given by their coordinates."""
        table = game.payoffs[self.player].numerators
        switched = tuple(self.instead if axis == self.player else own for axis, own in enumerate(cells))
        return (table[switched] - table[*cells]) * (self.told is None or cells[self.player] == self.told)


@dataclass(frozen=True, eq=False)
class Certified:
    """A joint distribution, and prices on switches which prove that no equilibrium does better."""

    joint: ExactArray
    switches: Sequence[Switch]
    prices: ExactArray


class Correlated(Concept):
    """A mediator draws a cell and tells each player their action, and nobody gains by playing another."""

    name = "correlated"
    options = ("objective",)
    sees_advice = True

    def require(self, problem: Problem) -> None:
        require_game(self.name, problem.model)
        joint_objective(problem)

    def check(self, problem: Problem, profile: Any) -> Verdict:
        game = problem.model
        joint, regrets, deviations = read_joint(game, profile), dict.fromkeys(game.players, ratio(0, 1)), []
        for (player, told, instead), gain in sorted(self.temptations(game, joint), key=lambda pair: -pair[1]):
            who, names = game.players[player], game.actions[player]
            regrets[who] += gain
            when = "" if told is None else names[told]
            deviations.append(Deviation({who: Strategy.pure(names, instead)}, {who: gain}, when))
        return Verdict(self.name, not deviations, _payoffs(game, joint), regrets, tuple(deviations))

    def gains(self, game: Game, joint: ExactArray) -> Iterator[tuple[int, int | None, ExactArray]]:
        """For each player and each piece of advice that is ever given, the gain from playing each action instead."""
        flat = joint.numerators.ravel()
        used = np.flatnonzero(flat != 0)
        cells = np.unravel_index(used, game.shape)
        for player, table in enumerate(game.payoffs):
            own = np.arange(game.shape[player])[:, None]
            switched = table.numerators[tuple(own if axis == player else at for axis, at in enumerate(cells))]
            gains = switched - table.numerators[cells]
            for told in np.unique(cells[player]).tolist() if self.sees_advice else [None]:
                advised = np.flatnonzero((cells[player] == told) | (told is None))
                totals = dot(gains[:, advised], flat[used[advised]])
                yield player, told, ExactArray(totals, table.denominator * joint.denominator)

    def temptations(self, game: Game, joint: ExactArray) -> Iterator[tuple[Switch, Any]]:
        """For each player and each piece of advice, the best switch, if it gains."""
        for player, told, totals in self.gains(game, joint):
            if totals.numerators[best := int(totals.numerators.argmax())] > 0:
                yield Switch(player, told, best), totals[best]

    def examine(self, problem: Problem, candidate: Certified) -> Certified:
        try:
            verdict = self.check(problem, candidate.joint)
        except InputError as error:
            raise Rejected(str(error)) from None
        if verdict.deviation:
            raise Rejected(f"player {verdict.deviation.players[0]} gains by disobeying.")
        allowed = all(self.sees_advice or switch.told is None for switch in candidate.switches)
        if not allowed or (candidate.prices.numerators < 0).any():
            raise Rejected("the prices are not a valid certificate.")
        worth = priced(problem, candidate).reshape(-1)
        if worth[int(worth.numerators.argmax())] != expectation(joint_objective(problem)[0], candidate.joint):
            raise Rejected("the prices do not prove it optimal.")
        return candidate

    def is_settled(self, problem: Problem, findings: Sequence[Certified]) -> bool:
        return True

    def conclude(self, problem: Problem, findings: Sequence[Certified], exhaustive: bool) -> Result:
        if not findings:
            return Result(status="undecided")
        game, (objective, sign, name), found = problem.model, joint_objective(problem), findings[0]
        cells = map(tuple, np.argwhere(found.joint.numerators != 0).tolist())
        joint = {tuple(own[a] for own, a in zip(game.actions, cell)): found.joint[cell] for cell in cells}
        unique = _is_only_optimum(problem, found)
        claims = ("No player gains by disobeying.", "Dual prices show that the value cannot be bettered.")
        return Result(
            status="solved",
            complete=unique,
            value=sign * expectation(objective, found.joint),
            value_name=name,
            solutions=(JointSolution(joint, _payoffs(game, found.joint)),),
            checked=claims + ("No other distribution attains it.",) * unique,
        )

    def to_evidence(self, finding: Certified) -> Any:
        switches = list(map(list, finding.switches))
        return {"joint": sparse_data(finding.joint), "switches": switches, "prices": sparse_data(finding.prices)}

    def from_evidence(self, problem: Problem, evidence: Any) -> Certified:
        shape, switches = problem.model.shape, [Switch(*switch) for switch in evidence["switches"]]
        if any(
            who not in range(len(shape)) or not {told or 0, to} <= {*range(shape[who])} for who, told, to in switches
        ):
            raise Rejected("a price is on a switch that the game does not have.")
        joint, prices = (
            sparse_from_data(evidence["joint"], shape),
            sparse_from_data(evidence["prices"], [len(switches)]),
        )
        return Certified(joint, switches, prices)


class CoarseCorrelated(Correlated):
    """Nobody gains by ignoring the mediator and fixing one action in advance."""

    name = "coarse-correlated"
    sees_advice = False


def priced(problem: Problem, found: Certified) -> ExactArray:
    """The objective less the priced gains, by cell. No gain is positive in equilibrium, so none beats the best cell."""
    game, objective = problem.model, joint_objective(problem)[0]
    worth = times(objective.numerators, found.prices.denominator).astype(object)
    groups: dict[tuple[int, int | None], list[int]] = {}
    for position in np.flatnonzero(found.prices.numerators != 0).tolist():
        groups.setdefault(found.switches[position][:2], []).append(position)
    for positions in groups.values():
        gains = np.stack([found.switches[k].gains(game) for k in positions], axis=-1)
        worth[found.switches[positions[0]].cells(game)] -= dot(gains, found.prices.numerators[positions]).astype(object)
    return ExactArray(worth, objective.denominator * found.prices.denominator)


def _payoffs(game: Game, joint: ExactArray) -> dict[str, Number]:
    return {who: expectation(table, joint) for who, table in zip(game.players, game.payoffs)}


def _is_only_optimum(problem: Problem, found: Certified) -> bool:
    """A sufficient test. Any optimum uses only the best priced cells, and gains nothing from a priced switch."""
    worth = priced(problem, found).numerators
    cells = np.nonzero(worth == worth.max())
    if len(cells[0]) > _UNIQUENESS_CELLS:
        return False
    rows = [
        found.switches[k].gains_at(problem.model, cells) for k in np.flatnonzero(found.prices.numerators != 0).tolist()
    ]
    return rank(np.array([np.ones(len(cells[0]), dtype=int), *rows])) == len(cells[0])

"""Correlated equilibrium (Aumann, 1974) and its coarse form (Moulin and Vial, 1978)."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from equipoise.concepts.concept import Concept, Problem
from equipoise.concepts.equilibrium import require_game
from equipoise.concepts.objective import joint_objective
from equipoise.concepts.prices import Certified, Switch
from equipoise.concepts.result import Deviation, JointSolution, Result, Verdict
from equipoise.errors import InputError, Rejected
from equipoise.exact.arrays import ExactArray, dot
from equipoise.exact.numbers import Number, ratio
from equipoise.exact.storing import sparse_data, sparse_from_data
from equipoise.models.game import Game
from equipoise.models.joint import expectation, read_joint
from equipoise.models.strategy import Strategy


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
        objective = joint_objective(problem)[0]
        if (candidate.cells_reaching(problem.model, objective, expectation(objective, candidate.joint))[1] > 0).any():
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
        unique = found.is_only_optimum(game, objective, value := expectation(objective, found.joint))
        claims = ("No player gains by disobeying.", "Dual prices show that the value cannot be bettered.")
        return Result(
            status="solved",
            complete=unique,
            value=sign * value,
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


def _payoffs(game: Game, joint: ExactArray) -> dict[str, Number]:
    return {who: expectation(table, joint) for who, table in zip(game.players, game.payoffs)}

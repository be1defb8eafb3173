"""Nash equilibrium (Nash, 1950)."""

from collections.abc import Sequence

from equipoise.concepts.concept import Problem
from equipoise.concepts.equilibrium import EquilibriumConcept, solution
from equipoise.concepts.result import Result
from equipoise.models.play import Play


class Nash(EquilibriumConcept):
    """No player gains by changing their own strategy."""

    name = "nash"

    def conclude(self, problem: Problem, findings: Sequence[Play], exhaustive: bool) -> Result:
        return Result(
            status="solved" if exhaustive or (findings and problem.first) else "undecided",
            complete=exhaustive,
            solutions=tuple(map(solution, findings)),
            checked=("No player gains by deviating.",) if findings else (),
            searched=("There are no other equilibria.",) if exhaustive else (),
        )

"""Team-correlated plans are the optimal strategies of the merged game."""

from collections.abc import Iterator

from equipoise.concepts.concept import Problem
from equipoise.models.strategy import Profile
from equipoise.models.teams import Teams


def run(problem: Problem) -> Iterator[Profile]:
    yield problem.solve(Teams.of(problem.model).merged, "minimax").evidence[0].profile

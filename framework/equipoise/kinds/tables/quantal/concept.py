"""Logit quantal response equilibrium (McKelvey and Palfrey, 1995)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING, Any, Generic

from equipoise.core.concept import Concept, M, Problem
from equipoise.core.result import Result, Solution, Verdict
from equipoise.core.strategy import Strategy, read_profile
from equipoise.core.walking import Json
from equipoise.display.parts import Part
from equipoise.display.rows import Row, numbered, solution_rows, with_details
from equipoise.errors import InputError, Rejected, TooLarge, located
from equipoise.exact.arrays import Array, ExactArray, objects
from equipoise.exact.numbers import Number, decimal_text
from equipoise.exact.storing import from_data, to_data
from equipoise.kinds.tables.game import Game
from equipoise.kinds.tables.play import Play
from equipoise.kinds.tables.quantal import nearness, show
from equipoise.kinds.tables.quantal.agents import AgentForm
from equipoise.kinds.tables.quantal.counts import read_counts
from equipoise.kinds.tables.quantal.point import Guess, LogitPoint

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_PRECISION = 10**6
"""The most that the rationality times the range of the payoffs may be."""
MAX_ACTIONS, MAX_MOVES = 3000, 5_000_000

_PROVED = "A logit equilibrium with the rationality shown lies within the last digit of each number."
_BRANCH = "Numerical, not proved: that this is on the principal branch, which starts from even play. Others may exist."
_FORK = "The branch has crossed another on the way, and was followed straight on."
_EVEN = "Even play is a logit equilibrium at every rationality, so the branch never leaves it."
_FIT = "Numerical, not proved: that no other point of the branch fits the counts better."
_NO_MAXIMUM = "The fit improves all the way towards the branch's limit, so the point shown is one far along it."


class QuantalResponse(Concept[M], Generic[M]):
    """Each agent takes each action with a probability proportional to exp(rationality × its expected payoff).

    A candidate is a `Guess`, and a finding a `LogitPoint`. The check proves that each is an equilibrium. It does not
    prove which branch the point is on, or that it fits best, and the result says so.
    """

    name = "quantal-response"
    _latest: tuple[M, AgentForm] | None = None

    def agent_form(self, model: M) -> AgentForm:
        raise NotImplementedError

    def solution(self, model: M, point: LogitPoint) -> Solution:
        raise NotImplementedError

    def read(self, model: M, profile: object) -> tuple[Array, Sequence[Number]]:
        """The probability of each of the agents' actions in a user's profile, and the players' payoffs."""
        raise NotImplementedError

    def solution_rows(self, solution: Any) -> Iterable[Row]:
        return solution_rows(solution)

    def form(self, model: M) -> AgentForm:
        """The agent form, which is made once for each model."""
        latest = self._latest
        if latest is None or latest[0] is not model:
            latest = self._latest = model, self.agent_form(model)
        return latest[1]

    def counts(self, problem: Problem[M]) -> ExactArray:
        with located("fit"):
            return read_counts(self.form(problem.model), problem.options["fit"])

    def require(self, problem: Problem[M]) -> None:
        form, rationality = self.form(problem.model), problem.option("rationality")
        require_size(int(form.sizes.sum()), form.moves.nnz)
        if rationality is not None and "fit" in problem.options:
            raise InputError("--rationality fixes the rationality and --fit estimates it. Give one of them.")
        if rationality is not None and rationality * form.scale > MAX_PRECISION:
            raise TooLarge(
                f"With these payoffs the rationality can be at most {decimal_text(MAX_PRECISION / form.scale)}. "
                "Play is then all but a Nash equilibrium, which the concept nash gives exactly."
            )
        if "fit" in problem.options:
            self.counts(problem)

    def examine(self, problem: Problem[M], candidate: Guess) -> LogitPoint:
        form, asked = self.form(problem.model), problem.option("rationality")
        if asked is not None and candidate.rationality != asked:
            raise Rejected("the rationality is not the one asked for.")
        if candidate.rationality * form.scale > 2 * MAX_PRECISION:
            raise Rejected("the rationality is past the limit.")
        point = LogitPoint(form, candidate)
        if form.stays_even and not point.is_even:
            raise Rejected("the principal branch never leaves even play.")
        return point

    def check(self, problem: Problem[M], profile: object) -> Verdict:
        """Whether an equilibrium, on any branch, is `within` some distance of each probability."""
        rationality, distance = problem.option("rationality"), problem.option("within")
        if rationality is None:
            raise InputError("Say which logit equilibrium the profile should be, with --rationality.")
        form, (chances, payoffs) = self.form(problem.model), self.read(problem.model, _rounded(profile))
        near = f"within {decimal_text(distance)} of each probability"
        verdict = Verdict(self.name, None, dict(zip(form.players, payoffs)), {})
        point = nearness.equilibrium_from(form, chances, rationality)
        if point and nearness.is_within(point, chances, distance):
            return replace(verdict, holds=True, notes=(f"It is proved that a logit equilibrium lies {near}.",))
        notes = [show.farthest(point, chances)] if point else []
        if (wrong := nearness.misplayed(form, chances, rationality, distance)) is None:
            doubt = f"No logit equilibrium was found {near}, and no proof that there is none. See --within."
            return replace(verdict, notes=(doubt, *notes))
        better = show.better(form, wrong, chances, nearness.response(form, chances, rationality))
        return replace(verdict, holds=False, notes=(f"No logit equilibrium lies {near}.", better, *notes))

    def is_settled(self, problem: Problem[M], findings: Sequence[LogitPoint]) -> bool:
        return not show.is_branch(problem.options) or findings[-1].guess.is_end

    def conclude(self, problem: Problem[M], findings: Sequence[LogitPoint], exhaustive: bool) -> Result:
        if not findings:
            return Result(status="undecided")
        last, notes = findings[-1], [_EVEN if findings[-1].form.stays_even else _BRANCH]
        details: dict[str, object] = {"rationality": last.rationality}
        if show.is_branch(problem.options):
            details = {"rationalities": [point.rationality for point in findings]}
        elif last.is_past_fork:  # where the rationality first rises through a value, the determinant starts positive
            notes.append(_FORK)
        if "fit" in problem.options:
            counts = self.counts(problem)
            details |= {"log_likelihood": last.log_likelihood(counts), "observations": sum(counts.tolist())}
            if not last.form.stays_even:
                notes.append(_FIT)
            if last.guess.is_end:
                details |= {"rationality": inf, "shown_at": last.rationality}
                notes.append(_NO_MAXIMUM)
        return Result(
            status="solved" if self.is_settled(problem, findings) else "undecided",
            solutions=tuple(self.solution(problem.model, point) for point in findings),
            details=details,
            checked=(_PROVED,),
            notes=tuple(notes),
        )

    def numerical_claims(self, result: Result) -> tuple[str, ...]:
        if not result.evidence or result.evidence[-1].form.stays_even:
            return ()
        best = ", and no other point of it fits better" if "fit" in result.options else ""
        return (f"In floating point, this is on the principal branch{best}.",)

    def to_evidence(self, finding: LogitPoint) -> Json:
        guess: Any = finding.guess
        return {"rationality": to_data(guess.rationality), "scores": list(guess.scores), "is_end": guess.is_end}

    def from_evidence(self, problem: Problem[M], evidence: Json) -> Guess:
        scores = tuple(map(float, evidence["scores"]))
        return Guess(from_data(evidence["rationality"]), scores, evidence["is_end"] is True)

    def show(self, result: Result) -> Iterator[Part]:
        if result.evidence and show.is_branch(result.options):
            yield from show.branch_parts(result.evidence)
        elif result.evidence:
            yield from show.point_parts(result)

    def gist(self, result: Result) -> str:
        return show.gist(result)

    def rows(self, result: Result) -> Iterable[Row]:
        groups = [
            [{"rationality": point.rationality} | row for row in self.solution_rows(solution)]
            for point, solution in zip(result.evidence, result.solutions)
        ]
        return with_details(numbered(groups), {} if show.is_branch(result.options) else result.details)

    def draw(self, result: Result, figure: Figure) -> None:
        from equipoise.kinds.tables.quantal.pictures import draw_branch

        if result.evidence:
            draw_branch(result, figure)
        else:
            super().draw(result, figure)


class TableResponse(QuantalResponse[Game]):
    """The agents are the players."""

    kind = "table"

    def agent_form(self, model: Game) -> AgentForm:
        require_size(sum(model.shape), len(model.shape) * model.payoffs[0].numerators.size)
        return AgentForm.of(model)

    def solution(self, model: Game, point: LogitPoint) -> Solution:
        strategies = map(Strategy, model.actions, map(ExactArray.of, point.form.by_agent(point.chances)))
        return Solution(dict(zip(model.players, strategies)), dict(zip(model.players, point.payoffs)))

    def read(self, model: Game, profile: object) -> tuple[Array, Sequence[Number]]:
        play = Play(model, read_profile(model, profile))
        return objects([chance for strategy in play.profile for chance in strategy.values()]), play.payoffs


def _rounded(profile: object) -> object:
    """A solution's enclosed probabilities as fractions that sum to 1. Any other profile stays as it is."""
    if not isinstance(profile, Solution):
        return profile
    return _shares(getattr(profile, "behaviour", profile.strategies))


def _shares(named: Mapping[str, Any]) -> dict[str, object]:
    if all(isinstance(own, Mapping) for own in named.values()):
        return {name: _shares(own) for name, own in named.items()}
    weights = {action: Fraction(float(chance)) for action, chance in named.items()}
    total = sum(weights.values())
    return {action: weight / total for action, weight in weights.items()}


def require_size(actions: int, moves: int) -> None:
    if actions > MAX_ACTIONS or moves > MAX_MOVES:
        raise TooLarge(
            f"The game has {actions:,} actions, and {moves:,} moves in all its plays. "
            f"The limits for quantal response are {MAX_ACTIONS:,} and {MAX_MOVES:,}."
        )

"""The methods for payoff tables, and the problems that each accepts and suits. None is imported until it runs."""

from __future__ import annotations

from dataclasses import replace
from math import inf, prod
from typing import TYPE_CHECKING, Any

from equipoise.budget import seconds_left
from equipoise.core.concept import Problem
from equipoise.engine.hooks import Method
from equipoise.imports import lazy

if TYPE_CHECKING:
    from equipoise.kinds.tables.game import Game

_HERE = __package__


def methods() -> list[Method]:
    return [replace(method, kind="table") for method in (*_minimax_methods(), *_nash_methods(), *_other_methods())]


def _minimax_methods() -> list[Method]:
    return [
        Method(
            "saddle-point",
            "One pass over the table for a pure saddle point",
            ("minimax",),
            lazy(f"{_HERE}.minimax.methods.saddle_point:run"),
            rank=10,
        ),
        Method(
            "interior-point",
            "Supports from floats, probabilities from an exact solve",
            ("minimax",),
            lazy(f"{_HERE}.minimax.methods.interior_point:run"),
            suits=lambda problem: problem.model.payoffs[0].numerators.size > 64,
            rank=20,
        ),
        Method(
            "simplex",
            "Exact linear programming, from a basis that HiGHS suggests",
            ("minimax",),
            lazy(f"{_HERE}.minimax.methods.simplex:run"),
            rank=90,
        ),
    ]


def _nash_methods() -> list[Method]:
    def method(name: str, summary: str, function: str, **scope: Any) -> Method:
        return Method(name, summary, ("nash",), lazy(f"{_HERE}.nash.methods.{function}"), **scope)

    return [
        method("pure-cells", "The pure equilibria only", "pure:equilibria", suits=_may_take_long, rank=10),
        method(
            "constant-sum",
            "Two players with a constant sum: all pairs of optimal strategies",
            "bimatrix.constant_sum:run",
            accepts=_is_constant_sum,
            rank=15,
        ),
        method(
            "strategic-zero-sum",
            "Two players with the best replies of a zero-sum game, as in an all-pay auction",
            "bimatrix.constant_sum:run_disguised",
            accepts=_is_rational_bimatrix,
            suits=lambda problem: prod(problem.model.shape) > 150 and not problem.first,
            rank=16,
        ),
        method(
            "lemke-howson",
            "Two players: single equilibria by pivoting",
            "bimatrix.lemke_howson:run",
            accepts=_is_bimatrix,
            suits=_wants_quick_finds,
            rank=20,
        ),
        method(
            "logit",
            "Single equilibria, from the path of logit responses",
            "multiplayer.logit:run",
            accepts=lambda problem: len(problem.model.players) > 2,
            suits=_wants_quick_finds,
            rank=20,
        ),
        method(
            "best-first",
            "Two players: the best equilibrium for --objective, with proof",
            "bimatrix.best_first:run",
            accepts=lambda problem: "objective" in problem.options and _is_rational_bimatrix(problem),
            suits=lambda problem: min(problem.model.shape) > 18,
            rank=70,
        ),
        method(
            "vertex-enumeration",
            "Two players: every extreme equilibrium",
            "bimatrix.enumeration:run",
            accepts=_is_bimatrix,
            rank=80,
        ),
        method(
            "support-enumeration",
            "Other than two players: every equilibrium",
            "multiplayer.supports:run",
            accepts=lambda problem: not _is_bimatrix(problem),
            rank=80,
        ),
        method(
            "mixed-integer",
            "Two players: a good equilibrium for --objective, through PuLP",
            "bimatrix.mixed_integer:run",
            accepts=_is_bimatrix,
            suits=lambda problem: "objective" in problem.options and prod(problem.model.shape) <= 100_000,
            rank=90,
        ),
        method(
            "nashpy",
            "Two players: Nashpy's support enumeration, made exact",
            "bimatrix.nashpy:run",
            accepts=_is_bimatrix,
            suits=lambda problem: False,
        ),
    ]


def _other_methods() -> list[Method]:
    return [
        Method(
            "optimal-play",
            "Two players with a constant sum: the minimax strategies, drawn independently",
            ("correlated", "coarse-correlated"),
            lazy(f"{_HERE}.correlated.methods.constant_sum:run"),
            accepts=_is_constant_sum,
            rank=20,
        ),
        Method(
            "generation",
            "Linear programming on the cells and switches that matter",
            ("correlated", "coarse-correlated"),
            lazy(f"{_HERE}.correlated.methods.generation:run"),
        ),
        Method(
            "linear-program",
            "Any JointConcept: a linear program through PuLP, made exact",
            ("linear gains",),
            lazy(f"{_HERE}.correlated.methods.linear_gains:run"),
        ),
        Method(
            "merging",
            "Minimax on the merged game",
            ("team-correlated",),
            lazy(f"{_HERE}.teams.methods.merging:run"),
        ),
        Method(
            "product-search",
            "Search the optimal plans for a product",
            ("team-independent",),
            lazy(f"{_HERE}.teams.methods.products:run"),
        ),
        Method(
            "branch-and-bound",
            "Proved bounds, or for small games the exact optimum",
            ("team-maxmin",),
            lazy(f"{_HERE}.teams.methods.maxmin:run"),
        ),
        Method(
            "screening",
            "Put each Nash equilibrium to the coalitions",
            ("strong-nash", "coalition-proof"),
            lazy(f"{_HERE}.coalitions.methods.screening:run"),
        ),
        Method("cell-scan", "Test every cell", ("pure-nash",), lazy(f"{_HERE}.nash.methods.pure:run")),
        Method(
            "elimination",
            "Compare actions, then solve a zero-sum game for each",
            ("dominance",),
            lazy(f"{_HERE}.dominance.methods.elimination:run"),
        ),
        Method(
            "weak-elimination",
            "Compare actions, then solve a linear program for each",
            ("weak-dominance",),
            lazy(f"{_HERE}.dominance.methods.weak_elimination:run"),
        ),
        Method(
            "logit-branch",
            "Follow the principal logit branch from even play",
            ("quantal-response",),
            lazy(f"{_HERE}.quantal.methods.branch:run"),
        ),
        Method(
            "tremble-search",
            "Seek trembles for each Nash equilibrium, or a proof that there are none",
            ("perfect", "proper"),
            lazy(f"{_HERE}.perfection.methods.screening:run"),
        ),
    ]


def _is_bimatrix(problem: Problem[Game]) -> bool:
    return len(problem.model.players) == 2


def _is_rational_bimatrix(problem: Problem[Game]) -> bool:
    return _is_bimatrix(problem) and problem.model.is_rational


def _is_constant_sum(problem: Problem[Game]) -> bool:
    return _is_bimatrix(problem) and problem.model.constant_sum is not None


def _wants_quick_finds(problem: Problem[Game]) -> bool:
    """Whether one equilibrium will do, or a full search may well be cut short before it finds any."""
    return _may_take_long(problem) and (problem.first or seconds_left() < inf or "objective" in problem.options)


def _may_take_long(problem: Problem[Game]) -> bool:
    """Whether a quick look for pure equilibria pays: one will do, or Ctrl-C may end the search."""
    return problem.first or prod(problem.model.shape) > 400

"""Exact linear programming, with duals."""

from equipoise.exact.lp.program import Optimum, maximize
from equipoise.exact.lp.simplex import Infeasible, Unbounded

__all__ = ["Infeasible", "Optimum", "Unbounded", "maximize"]

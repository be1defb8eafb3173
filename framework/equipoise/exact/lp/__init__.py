"""Exact linear programming, with duals."""

from equipoise.exact.lp.program import Optimum, maximize
from equipoise.exact.lp.simplex import Infeasible, Unbounded
from equipoise.exact.lp.sparse import maximize_sparse

__all__ = ["Infeasible", "Optimum", "Unbounded", "maximize", "maximize_sparse"]

"""Deciding small systems of polynomial equations and inequalities over the positive reals, singular ones included."""

from equipoise.exact.semialgebraic.cells import Cell, System, cells
from equipoise.exact.semialgebraic.ring import Ring

__all__ = ["Cell", "Ring", "System", "cells"]

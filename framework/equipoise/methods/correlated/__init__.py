"""Optimal correlated equilibria."""

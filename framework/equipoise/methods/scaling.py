"""Payoffs in floats."""

from equipoise.exact.arrays import Array, ExactArray, to_floats


def unit_payoffs(table: ExactArray) -> Array:
    """The payoffs shifted and scaled to lie between 0 and 1, which changes no equilibrium."""
    lifted = table.numerators - table.numerators.min()
    return to_floats(lifted, lifted.max(keepdims=True).item() or 1)

"""Reading probabilities that have to sum to 1."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from equipoise.errors import InputError, quote
from equipoise.exact.arrays import Array, ExactArray, to_floats
from equipoise.exact.numbers import Number, Printed, brief_text
from equipoise.exact.reading import Place, number, read_cells

SCALED = "Floats that missed a sum of 1 by rounding alone were scaled to reach it."
DROPPED = "A probability as small as the rounding of the others was read as 0. To keep it, give it as a fraction."
ROUNDED = float | np.floating | Printed
"""The types of number that may carry rounding noise."""
_ROUNDING_BY_HAND = Fraction(1, 50)
_SLACK, _SINGLE_SLACK = 2.0**-40, 2.0**-18


def read_chances(given: Sequence[object]) -> tuple[list[Number], str | None]:
    """Exact probabilities, and a note if floats had to be scaled to sum to 1."""
    if any(isinstance(chance, ROUNDED) for chance in given):
        read, note = read_distribution(given, lambda index: f"probability {index + 1}")
        chances = read.tolist()
    else:
        chances, note = list(map(number, given)), None
    if any(chance < 0 for chance in chances):
        raise InputError(f"A probability is negative: {quote(', '.join(map(str, given)))}.")
    if (total := sum(chances)) != 1:
        raise InputError(f"Its probabilities sum to {brief_text(total)}, not 1. {_advice(total)}")
    return chances, note


def _advice(total: Number | int) -> str:
    if not (isinstance(total, Fraction) and total < 1 - _ROUNDING_BY_HAND):
        return "Write them exactly: 1/3, say, and not 0.333."
    return (
        "If they come from a dictionary in which two outcomes have the same key, only the last was kept. "
        "Add up their probabilities."
    )


def read_distribution(cells: Array | Sequence[object], place: Place) -> tuple[ExactArray, str | None]:
    """The cells as exact numbers, and a note if they were floats that needed mending to be a distribution.

    Only what rounding can explain is mended, so the caller still has to check the result.
    """
    chances, kinds = read_cells(cells, place)[0], set(map(type, cells))
    if not any(issubclass(kind, ROUNDED) for kind in kinds) or not chances.is_rational:
        return chances, None
    weights = chances.numerators
    if weights.min() >= 0 and sum(weights.tolist()) == chances.denominator:
        zeros = (cells[index] for index in np.flatnonzero(weights == 0).tolist())
        is_dropped = any(isinstance(cell, ROUNDED) and float(cell) != 0 for cell in zeros)
        return chances, DROPPED if is_dropped else None
    rough, slack = to_floats(weights, chances.denominator), _SINGLE_SLACK if np.float32 in kinds else _SLACK
    if rough.min() < -slack or rough.max() > 2 or abs(rough.sum() - 1) > slack:
        return chances, None
    return ExactArray.shares(np.maximum(weights, 0)), SCALED

"""Reading probabilities that have to sum to 1."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from equipoise.errors import InputError, quote
from equipoise.exact.floats import read_floats
from equipoise.exact.numbers import brief_text
from equipoise.exact.reading import number

SCALED = "Floats that missed a sum of 1 by rounding alone were scaled to reach it."
_ROUNDING = 2**40


def read_chances(given: Sequence[Any]) -> tuple[list[Any], str | None]:
    """Exact probabilities, and a note if floats had to be scaled to sum to 1."""
    is_rounded = all(isinstance(chance, float | np.floating) and np.isfinite(chance) for chance in given)
    chances = read_floats(np.array(given))[0].tolist() if is_rounded else list(map(number, given))
    if any(chance < 0 for chance in chances):
        raise InputError(f"A probability is negative: {quote(', '.join(map(str, given)))}.")
    if (total := sum(chances)) == 1:
        return chances, None
    if not (is_rounded and abs(total - 1) * _ROUNDING < 1):
        raise InputError(
            f"Its probabilities sum to {brief_text(total)}, not 1. Write them exactly: 1/3, say, and not 0.333."
        )
    return [chance / total for chance in chances], SCALED

"""What a float means. 0.9 is not nine tenths in binary, but whoever typed it meant nine tenths."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equipoise.exact.arrays import ExactArray

AS_MEANT = "Floats were read as the short decimals or simple fractions that they stand for."
AS_BINARY = "Floats were read at their exact binary values, because not all are short decimals or simple fractions."

ULPS = 4
# A short decimal or simple fraction uses at most this share of a float's digits, so a match is rarely by chance.
_SHARE_OF_DIGITS = 0.8


def read_floats(values: NDArray[np.floating[Any]], binary: bool = False) -> tuple[ExactArray, str | None]:
    """Exact values for finite floats, and a sentence on the reading used, unless all are whole numbers."""
    kind = np.finfo(values.dtype if values.dtype.itemsize < 8 else np.float64)
    values = values.astype(np.float64)
    whole = (values == np.rint(values)) & (np.abs(values) <= 2.0 ** (kind.nmant + 1))
    if whole.all():
        return ExactArray(values.astype(np.int64)), None
    if binary:
        return _binary(values), AS_BINARY
    digits, tolerance = int(kind.precision * _SHARE_OF_DIGITS + 0.5), ULPS * float(kind.eps)
    meant = _fixed_point(values, whole, digits, tolerance) or _one_by_one(values, whole, digits, tolerance)
    return (meant, AS_MEANT) if meant else (_binary(values), AS_BINARY)


def _fixed_point(values: NDArray[Any], whole: NDArray[Any], digits: int, tolerance: float) -> ExactArray | None:
    """The common case, at array speed: short decimals with a common number of places."""
    flat, largest = values.ravel(), float(np.abs(values).max())

    def fits(part: NDArray[Any], scale: int) -> bool:
        return bool((np.abs(part * scale - np.rint(part * scale)) <= tolerance * np.abs(part * scale)).all())

    sample = flat[~whole.ravel()][:100]
    for scale in (10**places for places in range(19)):
        if largest * scale < 10**digits and fits(sample, scale) and fits(flat, scale):
            return ExactArray(np.rint(values * scale).astype(np.int64), scale).reduced()
    return None


def _one_by_one(values: NDArray[Any], whole: NDArray[Any], digits: int, tolerance: float) -> ExactArray | None:
    if any(_meaning(value, digits, tolerance) is None for value in values[~whole][:20].tolist()):
        return None
    distinct, first, position = np.unique(values, return_index=True, return_inverse=True)
    meanings = []
    for value, is_whole in zip(distinct.tolist(), whole.ravel()[first]):
        meanings.append(Fraction(value) if is_whole else _meaning(value, digits, tolerance))
        if meanings[-1] is None:
            return None
    return ExactArray.of(meanings).take(position.reshape(values.shape))


def _meaning(value: float, digits: int, tolerance: float) -> Fraction | None:
    exact, decimal = Fraction(value), Fraction(f"{value:.{digits - 1}e}")
    # Numerator times denominator stays below 10**(digits - 1).
    simple = exact.limit_denominator(max(1, int(min(10 ** (digits - 1) / abs(value), 10.0**digits) ** 0.5)))
    close = [guess for guess in (decimal, simple) if abs(guess - exact) <= Fraction(tolerance) * abs(exact)]
    return min(close, key=lambda guess: guess.denominator, default=None)


def _binary(values: NDArray[Any]) -> ExactArray:
    significand, exponent = np.frexp(values)
    whole = np.ldexp(significand, 53).astype(np.int64)
    lowest_bit = exponent - 54 + np.frexp(whole & -whole)[1]
    places = max(0, -int(lowest_bit[whole != 0].min()))
    if exponent[whole != 0].max() + places < 62:
        return ExactArray(np.ldexp(values, places).astype(np.int64), 2**places)
    shifts = np.maximum(exponent + places, 0).astype(object)
    return ExactArray((whole.astype(object) << shifts) >> 53, 2**places)

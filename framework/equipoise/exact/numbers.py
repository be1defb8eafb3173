"""What an exact number is, and how it is written."""

from __future__ import annotations

from abc import ABC, abstractmethod
from decimal import Context, Decimal
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING, Any

# Python's own conversions between integers and text are quadratic, and refuse more than 4,300 digits.
_BUILTIN_DIGITS = 600

MAX_CELLS = 50_000_000  # payoffs in a game
FULL_DIGITS = 15  # R and spreadsheets print this many significant digits of a float, and Python up to 19


class Printed(str):
    """A long decimal in a file, which may be a float that a program printed in full."""

    __slots__ = ()


class Irrational(ABC):
    """A real number that is known exactly but is not held as a fraction."""

    is_constant = True

    if TYPE_CHECKING:  # each subclass has its own arithmetic, in which a rational result is a Fraction

        def __add__(self, other: Number | int, /) -> Number: ...
        def __radd__(self, other: Number | int, /) -> Number: ...
        def __sub__(self, other: Number | int, /) -> Number: ...
        def __rsub__(self, other: Number | int, /) -> Number: ...
        def __mul__(self, other: Number | int, /) -> Number: ...
        def __rmul__(self, other: Number | int, /) -> Number: ...
        def __truediv__(self, other: Number | int, /) -> Number: ...
        def __rtruediv__(self, other: Number | int, /) -> Number: ...
        def __pow__(self, exponent: int, /) -> Number: ...
        def __neg__(self) -> Number: ...
        def __abs__(self) -> Number: ...
        def __lt__(self, other: Number | float, /) -> bool: ...
        def __le__(self, other: Number | float, /) -> bool: ...
        def __gt__(self, other: Number | float, /) -> bool: ...
        def __ge__(self, other: Number | float, /) -> bool: ...

    @abstractmethod
    def enclosure(self, bits: int = 64) -> tuple[Fraction, Fraction]:
        """Proved lower and upper bounds that agree to about `bits` binary digits."""

    @abstractmethod
    def exact_text(self) -> str | None:
        """Text that SymPy and `equipoise.number` read back as this number, if there is any."""

    def hint(self) -> Number:
        """A stand-in to compare with where the outcome only steers a search."""
        return self

    def digits(self, count: int) -> str:
        """The number rounded to `count` significant digits."""
        return decimal_text(self, count)

    def __float__(self) -> float:
        return float(sum(self.enclosure(80)) / 2)

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)


Number = Fraction | Irrational


def ratio(top: Number | int, bottom: Number | int) -> Any:
    """Exact division, where `/` on two integers would give a float."""
    if isinstance(top, int) and isinstance(bottom, int):
        return Fraction(top, bottom)
    return top if bottom == 1 else top / bottom


def sign(value: Number | int) -> int:
    return 0 if value == 0 else 1 if value > 0 else -1


def integer_text(value: int) -> str:
    if value.bit_length() < 3 * _BUILTIN_DIGITS:
        return str(value)
    from flint import fmpz

    return str(fmpz(value))


def integer_from_digits(digits: str) -> int:
    if len(digits) < _BUILTIN_DIGITS:
        return int(digits)
    from flint import fmpz

    return int(fmpz(digits))


def number_text(value: Number | int) -> str:
    """The whole number as text, however long it is."""
    if isinstance(value, Irrational):
        return str(value)
    if value in (inf, -inf):
        return "infinity" if value > 0 else "-infinity"
    return fraction_text(value.numerator, value.denominator)


def fraction_text(top: int, bottom: int) -> str:
    if (abs(top) | bottom).bit_length() < 3 * _BUILTIN_DIGITS:
        return str(top) if bottom == 1 else f"{top}/{bottom}"
    return integer_text(top) if bottom == 1 else f"{integer_text(top)}/{integer_text(bottom)}"


def decimal_text(value: Number | int, digits: int = 6, rounding: str | None = None) -> str:
    """The number rounded to `digits` significant digits, at any magnitude."""
    if isinstance(value, Irrational):
        # Both ends round alike, unless the number lies all but on a tie. Then either way of rounding is as good.
        for spare_bits in (16, 256):
            low, high = (decimal_text(end, digits, rounding) for end in value.enclosure(4 * digits + spare_bits))
            if low == high:
                break
        return low
    context = Context(prec=digits, rounding=rounding, Emax=10**9, Emin=-(10**9))
    rounded = context.divide(Decimal(integer_text(value.numerator)), Decimal(integer_text(value.denominator)))
    rounded = rounded.normalize(context)
    return format(rounded, "f" if -5 <= rounded.adjusted() < digits else "e")


def brief_text(value: Number | int) -> str:
    """The number for a message: exact if that is short, and otherwise rounded."""
    text = number_text(value)
    return text if len(text) <= 60 else f"about {decimal_text(value, 12)}"

"""Long vectors of exact numbers, which are quick to get as floats."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from math import inf
from typing import Any, TypeAlias

import numpy as np
from flint import fmpq
from numpy.typing import ArrayLike, DTypeLike

from equipoise.exact.arrays import Array, ExactArray, objects
from equipoise.exact.balls import from_fmpq, to_fmpq
from equipoise.exact.numbers import Irrational, Number, sign

Exact: TypeAlias = Number | fmpq
"""An exact number, for which FLINT's quicker rational may stand where all are rational."""

Coded = tuple[Sequence[Exact | int], Array]
"""A table of numbers, and for each entry of a vector its position in the table."""


class Vector:
    """Games repeat the same few numbers, so each is held once. Their exact values are read only when needed.

    Whoever gives `floats` vouches for them: see `StateGame.roundings`. The table may hold FLINT's rationals.
    """

    def __init__(self, read: Callable[[], Coded], floats: Array | None = None, *, is_binary: bool = False) -> None:
        self._read, self._floats = read, floats
        self.is_from_floats = floats is not None
        """Whether the exact values may still have to be read, which costs far more than the floats did."""
        self.is_binary = is_binary
        """Whether the floats are the exact values."""

    @classmethod
    def coded(cls, table: Sequence[Exact | int], codes: ArrayLike) -> Vector:
        return cls(partial(_as_given, table, np.asarray(codes, dtype=np.intp)))

    @classmethod
    def of(cls, numbers: Sequence[Exact | int]) -> Vector:
        return cls.coded(numbers, np.arange(len(numbers)))

    @classmethod
    def binary(cls, floats: Array) -> Vector:
        """The exact values of finite floats."""
        return cls(partial(_binary, floats), floats, is_binary=True)

    @classmethod
    def of_array(cls, numbers: ExactArray) -> Vector:
        is_short = numbers.numerators.dtype != object and numbers.denominator.bit_length() < 1_000
        return cls(
            partial(_coded_array, numbers), numbers.numerators / float(numbers.denominator) if is_short else None
        )

    @cached_property
    def parts(self) -> Coded:
        return self._read()

    @cached_property
    def floats(self) -> Array:
        """Not finite where a number is too large, or depends on a parameter."""
        return self._spread(to_float, float) if self._floats is None else self._floats

    @cached_property
    def is_rational(self) -> bool:
        return self.is_from_floats or not any(isinstance(number, Irrational) for number in self.parts[0])

    @cached_property
    def signs(self) -> Array:
        return np.sign(self.floats) if self.is_binary else self._spread(sign, np.int8)

    def exact(self, quick: bool = False) -> list[Exact]:
        """All the entries. With `quick`, which needs them rational, they are FLINT's and not Python's."""
        return self._spread(_quick if quick else plain, object).tolist()

    def __len__(self) -> int:
        return len(self.parts[1] if self._floats is None else self._floats)

    def __getitem__(self, position: int) -> Number:
        if self.is_binary:
            return Fraction(self.floats[position])
        table, codes = self.parts
        return plain(table[codes[position]])

    def with_parts(self, change: Callable[[Number], Number]) -> Vector:
        """With a change to each entry."""
        return Vector.of(list(map(change, self.exact())))

    def take(self, positions: Array) -> Vector:
        floats = None if self._floats is None else self._floats[positions]
        return Vector(partial(_taken, self, positions), floats, is_binary=self.is_binary)

    def scaled(self, factor: Number | int) -> Vector:
        if isinstance(factor, int | Fraction) and factor == 1:
            return self
        floats = self.floats * to_float(factor) if self._is_deferred_with(isinstance(factor, int | Fraction)) else None
        return Vector(partial(_scaled, self, factor), floats, is_binary=self.is_binary and factor == -1)

    def times(self, other: Vector) -> Vector:
        """The product, entry by entry."""
        is_deferred = self._is_deferred_with(other.is_rational) or other._is_deferred_with(self.is_rational)
        return Vector(partial(_multiplied, self, other), self.floats * other.floats if is_deferred else None)

    def sums(self, starts: Array) -> Vector:
        """The total of each run of entries. No run may be empty."""
        floats = None if self._floats is None else np.add.reduceat(self._floats, starts)
        return Vector(partial(_summed, self, starts), floats)

    def _is_deferred_with(self, is_rational: bool) -> bool:
        """Only rational numbers are left unread, so that `is_rational` need not read them."""
        return self.is_from_floats and is_rational

    def _spread(self, change: Callable[[Any], object], dtype: DTypeLike) -> Array:
        table, codes = self.parts
        return np.fromiter(map(change, table), dtype=dtype, count=len(table))[codes]


def plain(number: Exact | int) -> Number:
    """The number as the rest of the framework knows it."""
    if isinstance(number, fmpq):
        return from_fmpq(number)
    return Fraction(number) if isinstance(number, int) else number


def _coded_array(numbers: ExactArray) -> Coded:
    if not numbers.is_rational:
        return numbers.tolist(), np.arange(len(numbers))
    distinct, codes = np.unique(numbers.numerators, return_inverse=True)
    return [fmpq(top, numbers.denominator) for top in distinct.tolist()], codes


def _quick(number: Fraction | fmpq | int) -> fmpq:
    return number if isinstance(number, fmpq) else to_fmpq(number)


def to_float(number: Exact | int) -> float:
    """The nearest float, or infinity of either sign if there is none."""
    if isinstance(number, Irrational):
        return float(number) if number.is_constant else inf
    try:
        return int(number.numerator) / int(number.denominator)
    except OverflowError:
        return inf if number > 0 else -inf


def _as_given(table: Sequence[Exact | int], codes: Array) -> Coded:
    return table, codes


def _binary(floats: Array) -> Coded:
    distinct, codes = np.unique(floats, return_inverse=True)
    return [fmpq(*number.as_integer_ratio()) for number in distinct.tolist()], codes


def _taken(vector: Vector, positions: Array) -> Coded:
    table, codes = vector.parts
    return table, codes[positions]


def _scaled(vector: Vector, factor: Number | int) -> Coded:
    table, codes = vector.parts
    return [_product(number, factor) for number in table], codes


def _multiplied(first: Vector, second: Vector) -> Coded:
    (left, left_codes), (right, right_codes) = first.parts, second.parts
    pairs, codes = np.unique(left_codes * len(right) + right_codes, return_inverse=True)
    return [_product(left[pair // len(right)], right[pair % len(right)]) for pair in pairs.tolist()], codes


def _product(first: Exact | int, second: Exact | int) -> Exact:
    if isinstance(first, Irrational) or isinstance(second, Irrational):
        return plain(first) * plain(second)
    return _quick(first) * _quick(second)


def _summed(vector: Vector, starts: Array) -> Coded:
    return np.add.reduceat(objects(vector.exact(vector.is_rational)), starts).tolist(), np.arange(len(starts))

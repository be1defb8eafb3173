"""Exact real algebraic numbers, such as 1 - sqrt(2)/2."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, reduce, total_ordering
from math import floor
from typing import Any

from flint import arb, fmpq_poly

from equipoise.budget import checkpoint
from equipoise.errors import InputError
from equipoise.exact.balls import ball_ends, from_fmpq, precisions, refined, to_fmpq
from equipoise.exact.fields import RATIONALS, Field, identify_root, in_powers_of, join, require_degree, root_fields
from equipoise.exact.numbers import Irrational, Number
from equipoise.exact.radicals import closed_form, quadratic_text, root_text


def _lifted(combine: Callable[[Field, fmpq_poly, fmpq_poly], fmpq_poly]) -> tuple[Any, Any]:
    """The forward and reflected operators for an operation on two elements of one field."""

    def forward(self: Algebraic, other: object) -> Number:
        if isinstance(other, int | Fraction):
            common, mine, theirs = self.field, self.element, fmpq_poly([to_fmpq(other)])
        elif not isinstance(other, Algebraic):
            return NotImplemented
        elif other.field == self.field:
            common, mine, theirs = self.field, self.element, other.element
        else:
            checkpoint(work=_joining_work(self.field, other.field))
            common, a, b = join(self.field, other.field)
            mine, theirs = common.substitute(self.element, a), common.substitute(other.element, b)
        checkpoint(work=_product_work(common, mine, theirs))
        return in_field(common, combine(common, mine, theirs))

    def reflected(self: Algebraic, other: Number | int) -> Number:
        if not isinstance(other, int | Fraction):
            return NotImplemented
        return in_field(self.field, combine(self.field, fmpq_poly([to_fmpq(other)]), self.element))

    return forward, reflected


def _product_work(common: Field, first: fmpq_poly, second: fmpq_poly) -> float:
    bits = common.degree * common.bits + first.numer().height_bits() + second.numer().height_bits()
    return 1e-5 + 1e-9 * (common.degree * bits) ** 1.1


def _joining_work(first: Field, second: Field) -> float:
    """Mostly the joint field is known already, and the elements only have to be rewritten in it."""
    return 1e-4 + min(0.1, 1e-9 * (first.degree * second.degree) ** 2 * (first.bits + second.bits))


def _divide(common: Field, top: fmpq_poly, bottom: fmpq_poly) -> fmpq_poly:
    if bottom.is_zero():
        raise ZeroDivisionError("division by zero")
    return top / bottom[0] if bottom.degree() == 0 else common.divide(top, bottom)


@total_ordering
class Algebraic(Irrational):
    """An irrational root of a polynomial with integer coefficients.

    Arithmetic and comparison with integers, fractions and one another are exact, and any result that is
    rational comes back as a `Fraction`. It is held as a polynomial in the generator of a number field.
    """

    def __init__(self, field: Field, element: fmpq_poly) -> None:
        self.field = field
        self.element = element

    __add__, __radd__ = _lifted(lambda _, a, b: a + b)
    __sub__, __rsub__ = _lifted(lambda _, a, b: a - b)
    __mul__, __rmul__ = _lifted(lambda _, a, b: a * b)
    __truediv__, __rtruediv__ = _lifted(_divide)

    def __neg__(self) -> Algebraic:
        return Algebraic(self.field, -self.element)

    def __abs__(self) -> Algebraic:
        return -self if self < 0 else self

    def __pow__(self, exponent: int) -> Number:
        if not isinstance(exponent, int):
            return NotImplemented
        if exponent < 2:
            return self if exponent == 1 else 1 / self**-exponent if exponent else Fraction(1)
        half = self ** (exponent // 2)
        return half * half * (self if exponent % 2 else 1)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Algebraic):
            return False if isinstance(other, int | Fraction | float) else NotImplemented
        if other.field == self.field:
            return self.element == other.element
        return self.ball(64).overlaps(other.ball(64)) and self.own_field == other.own_field

    def __lt__(self, other: Number | float) -> bool:
        if isinstance(other, float):
            return other > 0 if abs(other) == float("inf") else self < Fraction(other)
        if isinstance(other, int | Fraction):
            return refined((self - other).ball, 1) < 0
        if not isinstance(other, Algebraic):
            return NotImplemented
        return self != other and refined(lambda bits: self.ball(bits) - other.ball(bits), 1) < 0

    def __hash__(self) -> int:
        """Of its leading bits, which cost far less than its polynomial. Being irrational, it is never on a boundary."""
        ends = (self.enclosure(bits) for bits in precisions(64))
        return hash(next(floor(low * 2**40) for low, high in ends if floor(low * 2**40) == floor(high * 2**40)))

    def ball(self, bits: int) -> arb:
        return self.field.ball(self.element, bits)

    def enclosure(self, bits: int = 64) -> tuple[Fraction, Fraction]:
        return ball_ends(refined(self.ball, bits))

    @cached_property
    def own_field(self) -> Field:
        """The field generated by this very number. Its polynomial and index name the number uniquely."""
        return identify_root(self.field.multiplication(self.element).charpoly(), self.ball)

    def height_bits(self) -> int:
        return max(self.element.numer().height_bits(), self.element.denom().bit_length(), self.field.bits // 2)

    def exact_text(self) -> str:
        if self.field.degree == 2:  # numbers from one field then show the same root
            return quadratic_text(self.field, self.element)
        return closed_form(self.own_field) or root_text(self.own_field)

    def __repr__(self) -> str:
        return self.exact_text()

    def _sympy_(self) -> object:
        import sympy

        return sympy.sympify(self.exact_text())  # our own text, never a user's

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.field, [from_fmpq(coefficient) for coefficient in self.element.coeffs()])


def in_field(common: Field, element: fmpq_poly) -> Fraction | Algebraic:
    """The number that a polynomial in the field's generator stands for."""
    element %= common.modulus
    return Algebraic(common, element) if element.degree() > 0 else from_fmpq(element[0])


def in_own_field(number: Algebraic) -> Fraction | Algebraic:
    """The same number as the generator of its field, in which form polynomials in it are short."""
    return in_field(number.own_field, fmpq_poly([0, 1]))


def minimal_polynomial(number: Fraction | Algebraic) -> fmpq_poly:
    return (
        number.own_field.modulus
        if isinstance(number, Algebraic)
        else fmpq_poly([-number.numerator, number.denominator])
    )


def common_field(numbers: Iterable[object]) -> Field:
    """A field that holds all the numbers."""
    fields = sorted({number.field for number in numbers if isinstance(number, Algebraic)}, reverse=True)
    return reduce(lambda first, second: join(first, second)[0], fields) if fields else RATIONALS


def element_in(common: Field, number: Fraction | int | Algebraic) -> fmpq_poly:
    """A number of this field as a polynomial in its generator."""
    if not isinstance(number, Algebraic):
        return fmpq_poly([to_fmpq(number)])
    if number.field == common:
        return number.element
    joined, mine, theirs = join(number.field, common)
    return in_powers_of(joined, theirs, joined.substitute(number.element, mine))


def real_roots(polynomial: fmpq_poly) -> list[Fraction | Algebraic]:
    """The distinct real roots, in increasing order."""
    checkpoint(work=2e-4 + 1e-7 * polynomial.degree() ** 2 * (100 + polynomial.numer().height_bits()))
    return sorted(in_field(own, fmpq_poly([0, 1])) for own in root_fields(polynomial))


def root(value: Fraction | Algebraic, degree: int = 2) -> Fraction | Algebraic:
    """The non-negative root of a non-negative number."""
    own = minimal_polynomial(value)
    require_degree(degree * own.degree())
    if value == 0:
        return value

    def ball(bits: int) -> arb:
        return (refined(value.ball, bits) if isinstance(value, Algebraic) else arb(to_fmpq(value))).root(degree)

    x = fmpq_poly([0, 1])
    return in_field(identify_root(own(x**degree), ball), x)


def _on_polynomials(operation: Callable[[fmpq_poly, fmpq_poly], fmpq_poly]) -> tuple[Any, Any]:
    def apply(first: Fraction | Unknown, second: Fraction | Unknown) -> Unknown:
        if not all(isinstance(side, Unknown | Fraction) for side in (first, second)):
            raise InputError("CRootOf needs a polynomial in x with rational coefficients.")
        return Unknown(operation(*(s.polynomial if isinstance(s, Unknown) else to_fmpq(s) for s in (first, second))))

    return apply, lambda self, other: apply(other, self)


@dataclass(frozen=True)
class Unknown:
    """A polynomial in the `x` of `CRootOf(x**3 - x - 1, 0)`, while that text is being read."""

    polynomial: fmpq_poly = field(default_factory=lambda: fmpq_poly([0, 1]))

    __add__, __radd__ = _on_polynomials(operator.add)
    __sub__, __rsub__ = _on_polynomials(operator.sub)
    __mul__, __rmul__ = _on_polynomials(operator.mul)

    def __post_init__(self) -> None:
        require_degree(self.polynomial.degree())

    def __neg__(self) -> Unknown:
        return Unknown(-self.polynomial)

    def __pow__(self, exponent: int) -> Unknown:
        if exponent < 0:
            raise TypeError("not a polynomial")
        require_degree(self.polynomial.degree() * exponent)
        return Unknown(self.polynomial**exponent)

    def height_bits(self) -> int:
        return self.polynomial.numer().height_bits()

    def real_root(self, index: int) -> Fraction | Algebraic:
        """SymPy's numbering: real roots upwards from 0, each as often as it divides the polynomial."""
        factors = self.polynomial.factor_squarefree()[1]
        roots = sorted(value for factor, times in factors for value in real_roots(factor) * times)
        if not 0 <= index < len(roots):
            raise InputError(f"CRootOf asks for root {index}, but the polynomial has {len(roots)} real roots.")
        return roots[index]


def _unpickle(common: Field, coefficients: list[Fraction]) -> Fraction | Algebraic:
    return in_field(common, fmpq_poly([to_fmpq(coefficient) for coefficient in coefficients]))

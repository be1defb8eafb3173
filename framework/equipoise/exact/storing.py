"""Exact numbers as JSON data, for evidence.

An algebraic number is kept as a polynomial in its field's generator. Numbers that shared a field then share it again
when they are read, where combining them from their own polynomials would be far too slow.
"""

from fractions import Fraction
from functools import reduce
from typing import Any

from equipoise.exact.algebraic import Algebraic
from equipoise.exact.balls import from_fmpq
from equipoise.exact.numbers import number_text
from equipoise.exact.parsing import parse_number
from equipoise.exact.radicals import root_text


def to_data(value: Fraction | int | Algebraic) -> Any:
    if not isinstance(value, Algebraic):
        return number_text(value)
    return {"generator": root_text(value.field), "powers": [number_text(from_fmpq(c)) for c in value.element.coeffs()]}


def from_data(data: Any) -> Any:
    if isinstance(data, str):
        return parse_number(data)
    generator: Any = parse_number(data["generator"])
    return reduce(lambda total, text: total * generator + parse_number(text), reversed(data["powers"]), Fraction(0))

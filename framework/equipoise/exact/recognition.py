"""Guessing the exact numbers inside narrow balls. A guess proves nothing until it is checked."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, chain
from operator import mul
from typing import Any

from flint import arb, ctx, fmpq_poly, fmpz, fmpz_mat

from equipoise.exact.algebraic import Algebraic, in_field, real_roots
from equipoise.exact.enclosed import ball_of
from equipoise.exact.fields import Field

MAX_DEGREE = 4


def recognise(balls: Sequence[arb], bits: int) -> list[Fraction | Algebraic] | None:
    """Numbers of low degree that agree with balls of moderate size, which have `bits` correct bits after the point."""
    found: list[Fraction | Algebraic] = []
    with ctx.workprec(bits + 64):
        for ball in balls:
            # Staying in a field that is already known spares the cost of joining fields later.
            fields = dict.fromkeys(number.field for number in found if isinstance(number, Algebraic))
            guesses = (guess for field in fields for guess in _within(field, ball, bits))
            for guess in chain(guesses, _on_its_own(ball, bits)):
                if ball_of(guess, 2 * bits).overlaps(ball):
                    found.append(guess)
                    break
            else:
                return None
    return found


def _on_its_own(ball: arb, bits: int) -> Iterator[Fraction | Algebraic]:
    for degree in (1, 2, MAX_DEGREE):
        if relation := _relation(_powers(ball, degree + 1), bits):
            yield from real_roots(fmpq_poly(relation))


def _within(field: Field, ball: arb, bits: int) -> Iterator[Fraction | Algebraic]:
    """Over the derivative of the field's polynomial, its elements have small coefficients."""
    derivative = field.modulus.derivative() / max(map(abs, field.coefficients))
    powers = _powers(field.generator(2 * bits), field.degree)
    relation = _relation([*powers, -ball * field.ball(derivative, 2 * bits)], bits)
    if relation and relation[-1]:
        top: Any = in_field(field, fmpq_poly(relation[:-1]))
        yield top / in_field(field, derivative * relation[-1])


def _powers(ball: arb, count: int) -> list[arb]:
    """By multiplication, because `**` gives NaN for a ball that is centred on zero."""
    return list(accumulate([ball] * (count - 1), mul, initial=arb(1)))


def _relation(values: Sequence[arb], bits: int) -> list[fmpz] | None:
    """Integer weights that nearly cancel the values, by lattice reduction, if they are too short to be an accident."""
    scaled = [(value * 2**bits).mid().floor().unique_fmpz() for value in values]
    lattice = fmpz_mat([[int(i == k) for i in range(len(values))] + [last] for k, last in enumerate(scaled)])
    shortest = lattice.lll().tolist()[0]
    return shortest[:-1] if len(values) * max(entry.bit_length() for entry in shortest) < bits - 48 else None

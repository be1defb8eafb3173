"""Guessing the exact number inside a narrow ball. A guess proves nothing until it is checked."""

from fractions import Fraction

from flint import arb, ctx, fmpq_poly, fmpz_mat

from equipoise.exact.algebraic import Algebraic, real_roots
from equipoise.exact.enclosed import ball_of

MAX_DEGREE = 4


def recognise(ball: arb, bits: int) -> Fraction | Algebraic | None:
    """A number of low degree that agrees with a ball of moderate size and `bits` correct bits after the point.

    Lattice reduction finds a polynomial that nearly vanishes there. One with far fewer bits than were matched
    is no accident.
    """
    with ctx.workprec(bits + 64):
        powers = [(ball.mid() ** k * 2**bits).mid().floor().unique_fmpz() for k in range(MAX_DEGREE + 1)]
        for size in (2, 3, MAX_DEGREE + 1):
            lattice = fmpz_mat([[int(i == k) for i in range(size)] + [powers[k]] for k in range(size)])
            shortest = lattice.lll().tolist()[0]
            if size * max(entry.bit_length() for entry in shortest) < bits - 48:
                roots = real_roots(fmpq_poly(shortest[:-1]))
                return next((root for root in roots if ball_of(root, bits + 64).overlaps(ball)), None)
    return None

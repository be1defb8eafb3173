"""Functions on a product of simplices that are affine in each factor, and proofs that their roots are isolated.

A system of such functions is an array: one entry along axis 0 per function, holding its values at the corners.
A point is one probability vector per factor. Its coordinates are all entries but the first of each vector.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from flint import arb, arb_mat, ctx

from equipoise.budget import checkpoint
from equipoise.exact.arrays import Array, objects
from equipoise.exact.balls import ball_ends, precisions
from equipoise.exact.enclosed import Enclosed, ball_of

_BITS = 128
_CONTRACTION = 0.875


class NotIsolated(ArithmeticError):
    """No root near the guess could be proved simple."""


@np.errstate(all="ignore")
def evaluate(system: Array, point: Sequence[Array]) -> Array:
    for vector in reversed(point):
        system = system @ vector
    return system


@np.errstate(all="ignore")
def expand(system: Array, point: Sequence[Array]) -> Array:
    """Taylor coefficients. Along each axis, entry 0 is the constant term and entry k the slope in coordinate k."""
    for vector in reversed(point):
        terms = np.concatenate([(system @ vector)[..., None], system[..., 1:] - system[..., :1]], axis=-1)
        system = np.moveaxis(terms, -1, 1)
    return system


def degrees(shape: Sequence[int]) -> Array:
    """The degree of each Taylor term, in flat order."""
    return (np.indices(shape) > 0).sum(axis=0).ravel()


def linear_terms(shape: Sequence[int]) -> list[int]:
    """Where the flat Taylor terms hold the slope in each coordinate."""
    strides = np.cumprod([1, *shape[:0:-1]])[::-1].tolist()
    return [k * stride for size, stride in zip(shape, strides) for k in range(1, size)]


def to_point(coordinates: Array, shape: Sequence[int]) -> list[Array]:
    parts = np.split(coordinates, np.cumsum([size - 1 for size in shape])[:-1])
    return [np.concatenate([np.array([1 - part.sum()], dtype=part.dtype), part]) for part in parts]


def plausible_root(functions: Array, coordinates: Array) -> Array | None:
    """Newton's method in floats on the first functions, for a root in the simplices where the rest are not negative."""
    shape, system, margins = functions.shape[1:], functions[: len(coordinates)], functions[len(coordinates) :]
    slopes = linear_terms(shape)
    for _ in range(12):
        checkpoint()
        terms = expand(system, to_point(coordinates, shape)).reshape(len(system), -1)
        try:
            step = np.linalg.solve(terms[:, slopes], terms[:, 0])
        except np.linalg.LinAlgError:
            return None
        coordinates = coordinates - step
        if not np.abs(step).max() < 2:
            return None
        if np.abs(step).max() < 1e-11:
            point = to_point(coordinates, shape)
            return coordinates if np.concatenate([*point, evaluate(margins, point)]).min() > -1e-6 else None
    return None


@dataclass(eq=False)
class IsolatedRoot:
    """The one root of a square system F within `radius` of `centre`, in the maximum norm.

    With Y near the inverse Jacobian, x - Y F(x) is shown in ball arithmetic to be a contraction of that box into
    itself. So it has one fixed point, and any x in the box lies within |Y F(x)| / (1 - contraction) of it.
    """

    system: Array
    guess: Sequence[float]
    _balls: dict[int, list[Array]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.shape = self.system.shape[1:]
        with ctx.workprec(_BITS):
            centre = objects([arb(x) for x in self.guess])
            terms = self._terms(centre, _BITS)
            try:
                inverse = arb_mat(terms[:, linear_terms(self.shape)].tolist()).inv().mid()
            except ZeroDivisionError:
                raise NotIsolated from None
            # The Taylor terms of x - Y F(x), less the centre, and their absolute sums by degree.
            mapped = -np.array((inverse * arb_mat(terms.tolist())).tolist(), dtype=object)
            mapped[range(len(centre)), linear_terms(self.shape)] += 1
            sums = [np.abs(mapped[:, degrees(self.shape) == k]).sum(axis=1) for k in range(len(self.shape) + 1)]
            self.radius = _contracting_radius(sums)
        self._inverse, self._latest, self._latest_bits = inverse, centre, 32

    def point(self, bits: int) -> list[Array]:
        """Balls around the root's probability vectors, which shrink as `bits` grows."""
        if bits not in self._balls:
            for precision in (*(p for p in (64 << k for k in range(40)) if self._latest_bits < p < bits), bits):
                self._improve(precision)
            with ctx.workprec(bits + 32):
                inside = all(abs(x - centre) < self.radius for x, centre in zip(self._latest, self.guess))
                values = evaluate(_balls(self.system, bits + 32), to_point(self._latest, self.shape))
                moves = (self._inverse * arb_mat(len(values), 1, values.tolist())).entries()
                error: arb = sum(map(abs, moves)) / (1 - _CONTRACTION) if inside else arb(2 * self.radius)
                around = self._latest if inside else objects([arb(x) for x in self.guess])
                self._balls[bits] = to_point(around + arb(0, error.upper()), self.shape)
        return self._balls[bits]

    def value(self, function: Array) -> Any:
        """One function, given by its values at the corners, at the root."""
        if (function == function.flat[0]).all():
            return function.flat[0] * Fraction(1)
        return Enclosed(partial(self._ball, function))

    def contains(self, coordinates: Sequence[Any]) -> bool:
        """Whether the box of uniqueness holds these exact coordinates."""
        reach = Fraction(self.radius)
        return all(Fraction(c) - reach < x < Fraction(c) + reach for x, c in zip(coordinates, self.guess))

    def is_same(self, other: "IsolatedRoot") -> bool:
        """For two roots of one system: either one lies in the other's box, or their balls come apart."""
        for bits in precisions():
            mine, theirs = (np.concatenate([vector[1:] for vector in root.point(bits)]) for root in (self, other))
            if not all(a.overlaps(b) for a, b in zip(mine, theirs)):
                return False
            if all(map(self.contains, zip(*map(ball_ends, theirs)))):
                break
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        return IsolatedRoot, (self.system, self.guess)

    def _ball(self, function: Array, bits: int) -> arb:
        return evaluate(_balls(function[None], bits), self.point(bits))[0]

    def _terms(self, coordinates: Array, bits: int) -> Array:
        return expand(_balls(self.system, bits), to_point(coordinates, self.shape)).reshape(len(self.system), -1)

    def _improve(self, bits: int) -> None:
        """One Newton step. Nothing rests on it, since the error is bounded afterwards."""
        with ctx.workprec(max(bits, self._latest_bits) + 32):
            terms = self._terms(self._latest, ctx.prec)
            jacobian, values = arb_mat(terms[:, linear_terms(self.shape)].tolist()), arb_mat(terms[:, :1].tolist())
            steps = jacobian.solve(values, algorithm="approx").entries()
            self._latest = objects([(x - step).mid() for x, step in zip(self._latest, steps)])
        self._latest_bits = max(bits, self._latest_bits)


def _contracting_radius(sums: Sequence[Array]) -> float:
    """The largest of a few radii at which the map contracts and takes the box strictly into itself."""
    for radius in (0.75**k for k in range(1, 120)):
        slopes: Any = sum(k * row_sums * arb(radius) ** (k - 1) for k, row_sums in enumerate(sums) if k)
        if all(slope < _CONTRACTION for slope in slopes):
            if all(move < arb(radius) * (1 - _CONTRACTION) for move in sums[0]):
                return radius
            break
    raise NotIsolated


def _balls(values: Array, bits: int) -> Array:
    return objects([arb(v) if type(v) is int else ball_of(v, bits) for v in values.ravel().tolist()]).reshape(
        values.shape
    )

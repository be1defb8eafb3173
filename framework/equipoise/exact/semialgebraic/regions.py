"""Cells of sets whose variables lie in any intervals."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from math import inf
from typing import Any, NamedTuple

from equipoise.exact.numbers import Number, sign
from equipoise.exact.semialgebraic.cells import Cell, System, cells
from equipoise.exact.semialgebraic.ring import Polynomial, Ring, degree

_MAX_LINES = 3

Interval = tuple[Any, Any]
"""An open interval, with None for no end, or else a single number twice."""


class RealRing(Ring):
    """A ring whose variables may have either sign."""

    def signs(self, polynomial: Polynomial) -> set[int]:
        return {-1, 1} if max(polynomial.degrees()[1:]) > 0 else super().signs(polynomial)


class _Axis(NamedTuple):
    """A variable as `start + direction * t`, for positive t."""

    start: Number
    direction: int

    def at(self, t: Number | None) -> Number | float:
        return self.direction * inf if t is None else self.start + self.direction * t


@dataclass(frozen=True)
class Region:
    """Conditions on the variables that have `intervals`."""

    ring: Ring
    intervals: Mapping[int, Interval]
    zero: Sequence[Polynomial] = ()
    non_negative: Sequence[Polynomial] = ()
    positive: Sequence[Polynomial] = ()
    non_zero: Sequence[Polynomial] = ()

    def fixed(self, polynomial: Polynomial) -> Polynomial:
        """With its number in place of each variable that has only one."""
        return self._composed(
            polynomial, {v: _Axis(ends[0], 0) for v, ends in self.intervals.items() if is_point(ends)}
        )

    def signs(self, polynomial: Polynomial) -> set[int]:
        """The signs that it may have in the closed intervals, as far as its coefficients tell."""
        if sum(polynomial.degrees()[v] > 0 for v in self._whole_lines) > _MAX_LINES:
            return {-1, 0, 1}
        found = set()
        for axes in self._orthants(polynomial):
            shifted = self._composed(polynomial, axes)
            at_corner = self.ring.value(shifted, self.ring.origin | dict.fromkeys(self.ring.variables, 0))
            found |= self.ring.signs(shifted) | {sign(at_corner)}
        return found

    def cells(self, watched: Callable[[], Sequence[Polynomial]] = list, parameter: int | None = None) -> Iterator[Cell]:
        """As `cells` gives them, except that a stretch with no end has `inf` there."""
        for variable, equation in product(self._whole_lines, self.zero):
            if variable != parameter and degree(equation, variable) == 1:
                rest, slope = self.ring.coefficients(equation, variable)
                if slope.is_constant():
                    yield from self._cells_with(variable, -rest / slope, watched, parameter)
                    return
        for axes in self._orthants():
            for point, is_infinite, stretch in cells(self._system(axes, watched, parameter)):
                values = {v: axis.at(point.get(v, Fraction(0))) for v, axis in axes.items()}
                ends = sorted(map(axes[parameter].at, stretch)) if stretch and parameter else None
                yield Cell(self.ring.origin | values, is_infinite, (ends[0], ends[1]) if ends else None)

    @property
    def _whole_lines(self) -> list[int]:
        """Each of these variables triples the number of orthants."""
        return [v for v, (low, high) in self.intervals.items() if low is None and high is None]

    def _cells_with(
        self, variable: int, image: Polynomial, watched: Callable[[], Sequence[Polynomial]], parameter: int | None
    ) -> Iterator[Cell]:
        """The cells, given that a variable with no bounds equals a polynomial in the others."""
        images = list(self.ring.context.gens())
        images[variable] = image

        def put(polynomials: Sequence[Polynomial]) -> list[Polynomial]:
            return [self.ring.tidy(polynomial.compose(*images)) for polynomial in polynomials]

        intervals = {v: ends for v, ends in self.intervals.items() if v != variable}
        lower = Region(self.ring, intervals, *map(put, (self.zero, self.non_negative, self.positive, self.non_zero)))
        for cell in lower.cells(cache(lambda: put(watched())), parameter):
            yield cell._replace(point={**cell.point, variable: self.ring.value(image, cell.point)})

    def _system(
        self, axes: Mapping[int, _Axis], watched: Callable[[], Sequence[Polynomial]], parameter: int | None
    ) -> System:
        def shifted(polynomials: Sequence[Polynomial]) -> list[Polynomial]:
            return [self._composed(polynomial, axes) for polynomial in polynomials]

        ring, moving = self.ring, [v for v, axis in axes.items() if axis.direction]
        bounded = [v for v in moving if None not in self.intervals[v]]
        room = [ring.constant(self.intervals[v][1]) - ring.context.gen(v) for v in bounded]
        return System(
            ring,
            moving,
            ring.echelon(shifted(self.zero)),
            shifted(self.non_negative),
            shifted([*self.positive, *room]),
            shifted(self.non_zero),
            cache(lambda: shifted(watched())),
            parameter if parameter in moving else None,
        )

    def _orthants(self, within: Polynomial | None = None) -> Iterator[dict[int, _Axis]]:
        """The whole line is cut at zero. Given a polynomial, only its own variables are looked at."""
        options = {}
        for v, (low, high) in self.intervals.items():
            if within is not None and within.degrees()[v] <= 0:
                continue
            if low is not None:
                options[v] = [_Axis(low, int(low != high))]
            else:
                options[v] = [_Axis(Fraction(0), d) for d in (1, 0, -1)] if high is None else [_Axis(high, -1)]
        return (dict(zip(options, axes)) for axes in product(*options.values()))

    def _composed(self, polynomial: Polynomial, axes: Mapping[int, _Axis]) -> Polynomial:
        images = list(self.ring.context.gens())
        for v, axis in axes.items():
            if polynomial.degrees()[v] > 0:
                images[v] = self.ring.constant(axis.start) + axis.direction * images[v]
        return self.ring.tidy(polynomial.compose(*images))


def is_point(interval: Interval) -> bool:
    return interval[0] is not None and interval[0] == interval[1]

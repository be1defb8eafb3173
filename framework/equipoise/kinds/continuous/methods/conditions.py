"""A set of profiles, given by the signs of polynomials and an interval for each choice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from equipoise.budget import briefly
from equipoise.errors import OutOfReach
from equipoise.exact.numbers import number_text, sign
from equipoise.exact.semialgebraic.regions import Interval, Region, is_point
from equipoise.exact.semialgebraic.ring import Point, Polynomial, Ring
from equipoise.exact.semialgebraic.text import condition_text

ANY_SIGN = frozenset((-1, 0, 1))
_RELATIONS = {(-1,): "<", (0,): "=", (1,): ">", (-1, 0): "<=", (0, 1): ">=", (-1, 1): "!="}


class Condition(NamedTuple):
    """The polynomial has one of these signs."""

    polynomial: Polynomial
    signs: frozenset[int]

    @property
    def opposite(self) -> "Condition":
        return Condition(self.polynomial, ANY_SIGN - self.signs)

    @property
    def is_convex(self) -> bool:
        is_linear = all(sum(powers[1:]) <= 1 for powers in self.polynomial.monoms())
        return is_linear and self.signs != {-1, 1}


@dataclass(frozen=True)
class ProfileSet:
    """The profiles that meet all the conditions. There is at least one, and `member` is such."""

    ring: Ring
    member: Point
    intervals: Mapping[int, Interval]
    conditions: Sequence[Condition]

    @property
    def is_convex(self) -> bool:
        """Its closure then comes from allowing equality in every inequality."""
        return all(condition.is_convex for condition in self.conditions)

    def closure_has(self, point: Point) -> bool:
        """For a convex set."""
        return all(sign(self.ring.value(polynomial, point)) in signs for polynomial, signs in self._closure())

    def closure_covers(self, other: Self) -> bool:
        """For a convex set. False if that is not quickly proved."""
        return self.closure_has(other.member) and all(other._implies(condition) for condition in self._closure())

    def _closure(self) -> Iterator[Condition]:
        yield from (Condition(polynomial, signs | {0}) for polynomial, signs in self.conditions)
        for variable, ends in self.intervals.items():
            for end, side in zip(ends, (1, -1)):
                if end is not None:
                    yield Condition(self.ring.context.gen(variable) - self.ring.constant(end), frozenset((0, side)))

    def simplified(self) -> Self:
        """The same set, without the conditions and the ends of intervals that the rest imply."""
        kept = self
        for condition in sorted(self.conditions, key=lambda each: size(each.polynomial), reverse=True):
            wider = replace(kept, conditions=[each for each in kept.conditions if each is not condition])
            if wider._implies(condition):
                kept = wider
        for variable, (low, high) in reversed(list(self.intervals.items())):
            if is_point((low, high)):
                continue
            if high is not None and kept._misses(variable, (high, high), (high, None)):
                high = None
            if low is not None and kept._misses(variable, (low, low), (None, low)):
                low = None
            kept = replace(kept, intervals={**kept.intervals, variable: (low, high)})
        return kept

    def texts(self, names: Sequence[str]) -> tuple[str, ...]:
        """Those of its closure, if it is convex."""
        symbols = [*names, *[""] * (len(self.ring.variables) - len(names))]
        texts = []
        for polynomial, signs in self.conditions:
            relation = _RELATIONS[tuple(sorted(signs | {0} if self.is_convex else signs))]
            texts.append(condition_text(self.ring, polynomial, relation, symbols))
        texts += [_interval_text(name, ends, self.is_convex) for name, ends in zip(names, self.intervals.values())]
        return tuple(filter(None, texts))

    def _implies(self, condition: Condition) -> bool:
        return self._is_empty(self.intervals, [*self.conditions, condition.opposite])

    def _misses(self, variable: int, *intervals: Interval) -> bool:
        """Whether the conditions cannot be met with the variable in any of these intervals, in place of its own."""
        return all(self._is_empty({**self.intervals, variable: interval}, self.conditions) for interval in intervals)

    def _is_empty(self, intervals: Mapping[int, Interval], conditions: Sequence[Condition]) -> bool:
        """False if that is not quickly proved."""

        def having(*signs: int) -> list[Polynomial]:
            return [polynomial for polynomial, own in conditions if own == set(signs)]

        non_negative = [*having(0, 1), *(-polynomial for polynomial in having(-1, 0))]
        positive = [*having(1), *(-polynomial for polynomial in having(-1))]
        with suppress(OutOfReach), briefly("", 1):
            return not any(Region(self.ring, intervals, having(0), non_negative, positive, having(-1, 1)).cells())
        return False


def size(polynomial: Polynomial) -> tuple[int, int]:
    return polynomial.total_degree(), len(polynomial)


def _interval_text(name: str, interval: Interval, is_closed: bool) -> str:
    low, high = interval
    less, more = ("<=", ">=") if is_closed else ("<", ">")
    if is_point(interval):
        return f"{name} = {number_text(low)}"
    if low is None:
        return "" if high is None else f"{name} {less} {number_text(high)}"
    if high is None:
        return f"{name} {more} {number_text(low)}"
    return f"{number_text(low)} {less} {name} {less} {number_text(high)}"

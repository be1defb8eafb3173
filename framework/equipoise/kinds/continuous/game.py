"""Continuous games: each player picks a number from an interval, and payoffs are formulas."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from equipoise.budget import checkpoint
from equipoise.core.frames import is_keyed
from equipoise.core.labels import as_list, labels, tidy
from equipoise.core.printable import Printable
from equipoise.core.strategy import by_player
from equipoise.errors import InputError, TooLarge, located, quote, unknown
from equipoise.exact.numbers import Irrational, Number, number_text
from equipoise.exact.parsing import DividesByZero, Formula, named_values
from equipoise.exact.reading import formula_text, number
from equipoise.kinds.continuous.cases import FUNCTIONS, Case, Quotient, cases, functions

T = TypeVar("T")

MAX_PLAYERS = 200
_ALLOWED = (
    "A payoff is a polynomial in the choices or a quotient of two, and may use min, max and abs. For any other, "
    "put the choices on a grid and make a table, with Game.from_function."
)

Point = tuple[Number, ...]
"""One number for each player."""


@dataclass(frozen=True)
class Choice:
    """The name of a player's number, and the ends of its closed interval. None stands for no end."""

    name: str
    low: Number | None = None
    high: Number | None = None

    def __contains__(self, value: Number) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)

    @property
    def ends(self) -> list[Number]:
        return [end for end in (self.low, None if self.high == self.low else self.high) if end is not None]

    def __str__(self) -> str:
        if self.low is None:
            return f"any {self.name}" if self.high is None else f"{self.name} ≤ {number_text(self.high)}"
        if self.high is None:
            return f"{self.name} ≥ {number_text(self.low)}"
        return f"{number_text(self.low)} ≤ {self.name} ≤ {number_text(self.high)}"


@dataclass(frozen=True, repr=False)
class ContinuousGame(Printable):
    """A game in which each player picks one number. Build one with `from_formulas`.

    A profile at which some payoff divides by zero is not part of the game.
    """

    players: tuple[str, ...]
    choices: tuple[Choice, ...]
    payoffs: tuple[Formula, ...]
    constants: Mapping[str, Number] = field(default_factory=dict, hash=False)
    title: str = ""
    description: str = ""

    @classmethod
    def from_formulas(
        cls,
        choices: Mapping[object, Sequence[object]],
        payoffs: Iterable[object],
        *,
        players: Iterable[object] | None = None,
        constants: Mapping[object, object] | None = None,
        title: str = "",
        description: str = "",
    ) -> ContinuousGame:
        """A game from the name and the interval of each player's choice, and each player's payoff.

        An end of an interval may be None. A payoff is text or a SymPy expression, in the choices and the `constants`.

        >>> ContinuousGame.from_formulas({"x": (0, None), "y": (0, 1)}, ["x*(a - x - y)", "y*x"], constants={"a": 2})
        <ContinuousGame: x ≥ 0, 0 ≤ y ≤ 1>
        """
        if not isinstance(choices, Mapping) or not choices:
            raise InputError("The choices must be a mapping such as {'x': (0, 1), 'y': (0, None)}.")
        if len(choices) > MAX_PLAYERS:
            raise TooLarge(f"A continuous game has a limit of {MAX_PLAYERS} players.")
        named = labels(players, len(choices), "players")
        intervals = tuple(_choice(name, ends) for name, ends in choices.items())
        values = {_name(name): number(value) for name, value in (constants or {}).items()}
        taken = {*values, *(choice.name for choice in intervals)}
        parameters = {name: value for name, value in named_values().items() if name not in values}
        if clashes := taken & parameters.keys():
            raise InputError(f"{min(clashes)} is both a choice and a parameter. Give each its own name.")
        values |= {name: number(value) for name, value in parameters.items() if isinstance(value, Number | int)}
        names = [*(choice.name for choice in intervals), *values]
        if len(set(names)) < len(names):
            raise InputError("Two choices or constants have the same name. Give each its own.")
        given: Any = payoffs if is_keyed(payoffs) else as_list(payoffs, "payoffs")
        if len(given) != len(named):
            raise InputError(f"There are {len(given)} payoffs for {len(named)} players. Give one for each.")
        formulas = []
        for player, payoff in zip(named, by_player(named, given)):
            with located(f"payoff of player {quote(player)}"):
                formulas.append(_formula(payoff, names))
        return cls(named, intervals, tuple(formulas), values, tidy(title), tidy(description))

    def __post_init__(self) -> None:
        if not any(map(_varies, self.constants.values())):
            _ = self.cases  # a payoff of the wrong form is refused now

    @cached_property
    def cases(self) -> list[list[Case]]:
        """Each player's payoff as quotients of polynomials in all the choices."""
        values, found = self._values(map(Quotient.choice_of, range(len(self.players)))), []
        for player, formula in zip(self.players, self.payoffs):
            with located(f"payoff of player {quote(player)}"):
                try:
                    found.append(cases(formula, values))
                except TooLarge:
                    raise
                except InputError:
                    raise InputError(f"{quote(formula.text)} cannot be solved exactly. {_ALLOWED}") from None
                if not any(case.value for case in found[-1]):
                    raise InputError(f"{quote(formula.text)} always divides by zero.")
        return found

    @cached_property
    def divisors(self) -> list[list[str]]:
        """What each player's payoff divides by, as far as it depends on the choices."""
        names = {choice.name for choice in self.choices}
        return [formula.divisors(names, self.constants) for formula in self.payoffs]

    @cached_property
    def dividing(self) -> list[int]:
        """The players whose payoffs may be undefined."""
        return [player for player, own in enumerate(self.divisors) if own]

    @property
    def notes(self) -> tuple[str, ...]:
        places = " or ".join(dict.fromkeys(f"{divisor} = 0" for own in self.divisors for divisor in own))
        return (f"Any profile with {places} is not part of the game: a payoff is undefined there.",) if places else ()

    def payoff(self, player: int, point: Point) -> Number | None:
        """None if the point is not part of the game."""
        payoffs = self._evaluated([player, *(other for other in self.dividing if other != player)], point)
        return payoffs[0] if payoffs else None

    def outcome(self, point: Point) -> list[Number] | None:
        """Every player's payoff, or None if the point is not part of the game."""
        return self._evaluated(range(len(self.players)), point)

    def along(self, earner: int, mover: int, point: Point) -> list[Case]:
        """One player's payoff as a function of one player's choice, with the other choices as at the point."""
        return cases(self.payoffs[earner], self._values(moved(point, mover, Quotient.choice_of(mover))))

    def _evaluated(self, players: Iterable[int], point: Point) -> list[Number] | None:
        checkpoint()
        values = {**self._values(point), **functions()}
        try:
            return [self.payoffs[player].evaluate(values) for player in players]
        except DividesByZero:
            return None

    def _values(self, point: Iterable[Quotient | Number]) -> dict[str, Quotient | Number]:
        return {**self.constants, **{choice.name: value for choice, value in zip(self.choices, point)}}

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        return f"<ContinuousGame{title}: {', '.join(map(str, self.choices))}>"


def moved(point: Point, player: int, value: T) -> tuple[Number | T, ...]:
    return (*point[:player], value, *point[player + 1 :])


def _varies(value: Number) -> bool:
    return isinstance(value, Irrational) and not value.is_constant


def _name(given: object) -> str:
    """As a formula reads it."""
    name = unicodedata.normalize("NFKC", tidy(given))
    if not name.isidentifier() or name in (*FUNCTIONS, "sqrt", "CRootOf"):
        raise InputError(f"{quote(given)} cannot stand for a number in a formula. Use a name such as x or q1.")
    return name


def _choice(name: object, ends: object) -> Choice:
    with located(f"choice {quote(name)}"):
        pair = as_list(ends, "ends of the interval")
        if len(pair) != 2:
            raise InputError("An interval has two ends, as in (0, 1) or (0, None).")
        low, high = _end(pair[0], "-"), _end(pair[1], r"\+?")
        choice = Choice(_name(name), low, high)
        if low is not None and high is not None and low > high:
            raise InputError(f"The interval {choice} is empty.")
    return choice


def _end(given: object, sign: str) -> Number | None:
    may_be_infinite = isinstance(given, str | float) or type(given).__module__.startswith("sympy.")
    if given is None or (may_be_infinite and re.fullmatch(f"{sign}(inf|infinity|oo|∞)", tidy(given).lower())):
        return None
    return number(given)


def _formula(payoff: Any, names: Sequence[str]) -> Formula:
    if callable(payoff) and not hasattr(payoff, "atoms"):
        raise InputError('Give it as text, such as "x*(1 - x - y)", or as a SymPy expression.')
    text = formula_text(payoff) if isinstance(payoff, str) or hasattr(payoff, "atoms") else number_text(number(payoff))
    called = re.findall(r"([^\W\d]\w*)\s*\(", text)
    if refused := [name for name in called if name not in (*names, *FUNCTIONS, "sqrt", "CRootOf")]:
        raise InputError(f"The function {refused[0]} cannot be solved exactly. {_ALLOWED}")
    try:
        formula = Formula(text, FUNCTIONS)
        strangers = formula.names - set(names)
    except TooLarge:
        raise
    except InputError:
        advice = "Write every product with *, as in 2*x*(1 - y), and close every bracket."
        raise InputError(f"{quote(text)} is not a formula. {advice}") from None
    if strangers:
        raise unknown("choice or constant", min(strangers), names)
    return formula

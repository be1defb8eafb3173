"""Results as JSON data."""

from collections.abc import Callable
from fractions import Fraction
from math import inf
from operator import truediv

from equipoise.core.result import ACCOUNT, ORIGIN, Result, Verdict, Verification
from equipoise.core.strategy import Strategy
from equipoise.core.unchecked import approximation, is_expression, is_unchecked
from equipoise.core.walking import Json, as_data
from equipoise.errors import InputError
from equipoise.exact.functions.function import Function, sympy_name
from equipoise.exact.functions.piecewise import Piecewise
from equipoise.exact.functions.roots import RootFunction
from equipoise.exact.numbers import Irrational, Number, decimal_text, fraction_text, number_text
from equipoise.exact.texts import spelled
from equipoise.files.json_text import ZERO, Shared

FORMAT = 1


def to_json(*results: Result | Verdict | Verification, digits: int | None = None) -> dict[str, Json]:
    """What `--json` prints, as plain lists and dictionaries. With `digits`, numbers also have a decimal as text."""
    return {"format": FORMAT, "results": [_unshared(result_json(result, digits)) for result in results]}


def result_json(result: Result | Verdict | Verification, digits: int | None = None) -> dict[str, Json]:
    """Data to be written, not changed: equal parts may be one object."""
    if isinstance(result, Result):
        return _picked(result, *ORIGIN) | answer_json(result, digits) | _picked(result, *ACCOUNT)
    if isinstance(result, Verdict):
        status = {"status": "undecided" if result.holds is None else "solved"}
        names = ("concept", "holds", "payoffs", "regrets", "deviation", "deviations", "notes")
        return status | numbers_json({name: getattr(result, name) for name in names} | dict(result.details), digits)
    if not isinstance(result, Verification):
        raise InputError(f"Only results have this JSON form, and not a {type(result).__name__}. Save a game with save.")
    return _picked(result, "subject", "holds", "rechecked", "not_rechecked", "faults", "notes")


def answer_json(result: Result, digits: int | None = None) -> dict[str, Json]:
    """The claims that a result makes, without the account of how it was found."""
    answer = numbers_json(result.answer_fields(), digits)
    return answer | {"value": _unchecked_json(result.value)} if is_unchecked(result.value) else answer


def number_json(value: Number) -> dict[str, Json]:
    if isinstance(value, Fraction):
        return _rational_json(value.numerator, value.denominator)
    ends = list(map(number_text, value.enclosure()))
    return {"exact": value.exact_text(), "decimal": _decimal(float, value), "enclosure": ends}


def _rational_json(top: int, bottom: int) -> dict[str, Json]:
    return {"exact": fraction_text(top, bottom), "decimal": _decimal(truediv, top, bottom)}


def _unchecked_json(value: object) -> dict[str, Json]:
    near = approximation(value)
    decimal = float(near) if near and abs(float(near)) < inf else None
    return {"exact": str(value) if is_expression(value) else None, "decimal": decimal, "unchecked": True}


def _decimal(rounded: Callable[..., float], *parts: Number | int) -> float | None:
    try:
        return rounded(*parts)
    except OverflowError:
        return None


def _function_json(function: Function | Piecewise) -> dict[str, Json]:
    data: dict[str, Json] = {"exact": function.exact_text(), "decimal": None}
    if isinstance(function, RootFunction) and not function.formula:
        data |= {"polynomial": function.equation(sympy_name(function.name)), "root": function.index}
    return data


def _strategy_json(strategy: Strategy) -> Shared:
    numbers = spelled(strategy.probabilities, lambda top, bottom: _rational_json(top, bottom) if top else ZERO)
    return Shared(zip(map(str, strategy.actions), numbers.tolist()))


def _picked(thing: object, *names: str) -> dict[str, Json]:
    return numbers_json({name: getattr(thing, name) for name in names})


def numbers_json(answer: object, digits: int | None = None) -> Json:
    """Any answer as JSON data. Strategies that are equal become one object."""
    seen: dict[Strategy, Shared] = {}

    def leaf(value: object) -> object:
        if isinstance(value, Function | Piecewise):
            return _function_json(value)
        if isinstance(value, Fraction | Irrational):
            return number_json(value) | ({"digits": decimal_text(value, digits)} if digits else {})
        if isinstance(value, float) and abs(value) == inf:
            return {"exact": "oo" if value > 0 else "-oo", "decimal": None}
        if is_expression(value):
            return _unchecked_json(value)
        if isinstance(value, Strategy):
            if digits or not value.probabilities.is_rational:
                return {action: leaf(chance) for action, chance in value.items()}
            return seen.get(value) or seen.setdefault(value, _strategy_json(value))
        return value

    return as_data(answer, leaf, whole=(Strategy, Function, Piecewise))


def _unshared(data: Json) -> Json:
    """A copy in which a change to one part changes no other."""
    if isinstance(data, Shared):
        return dict(zip(data, map(dict.copy, data.values())))
    if isinstance(data, dict):
        return {key: _unshared(item) for key, item in data.items()}
    return list(map(_unshared, data)) if isinstance(data, list) else data

"""Results as JSON data."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from fractions import Fraction
from math import inf
from typing import Any

from equipoise.concepts.piecewise.pieces import Piece
from equipoise.concepts.result import Deviation, JointSolution, Result, Verdict, Verification
from equipoise.errors import InputError
from equipoise.exact.functions.function import Function, sympy_name
from equipoise.exact.functions.piecewise import Piecewise
from equipoise.exact.functions.roots import RootFunction
from equipoise.exact.numbers import Irrational, Number, number_text

FORMAT = 1


def to_json(*results: Result | Verdict | Verification) -> dict[str, Any]:
    """What `--json` prints, as plain lists and dictionaries."""
    return {"format": FORMAT, "results": [result_json(result) for result in results]}


def result_json(result: Result | Verdict | Verification) -> dict[str, Any]:
    if isinstance(result, Result):
        origin = _picked(result, "source", "question", "settings", "concept", "method")
        return origin | answer_json(result) | _picked(result, "checked", "searched", "rejections", "stopped", "notes")
    if isinstance(result, Verdict):
        status = {"status": "undecided" if result.holds is None else "solved"}
        return status | _picked(result, "concept", "holds", "payoffs", "regrets", "deviation", "deviations", "notes")
    if not isinstance(result, Verification):
        raise InputError(f"Only results have this JSON form, and not a {type(result).__name__}. Save a game with save.")
    return _picked(result, "subject", "holds", "rechecked", "not_rechecked", "faults")


def answer_json(result: Result) -> dict[str, Any]:
    """The claims that a result makes, without the account of how it was found."""
    return _picked(result, "status", "complete", "value", "bounds", "solutions") | _data(result.details)


def number_json(value: Number) -> dict[str, Any]:
    try:
        decimal = float(value)
    except OverflowError:
        decimal = None
    if isinstance(value, Fraction):
        return {"exact": number_text(value), "decimal": decimal}
    return {"exact": value.exact_text(), "decimal": decimal, "enclosure": list(map(number_text, value.enclosure()))}


def _function_json(function: Function | Piecewise) -> dict[str, Any]:
    data: dict[str, Any] = {"exact": function.exact_text(), "decimal": None}
    if isinstance(function, RootFunction) and not function.formula:
        data |= {"polynomial": function.equation(sympy_name(function.name)), "root": function.index}
    return data


def _picked(thing: object, *names: str) -> dict[str, Any]:
    data = {name: getattr(thing, name) for name in names}
    if isinstance(data.get("value"), int):
        data["value"] = Fraction(data["value"])
    return _data(data)


def _data(value: Any) -> Any:
    if isinstance(value, Function | Piecewise):
        return _function_json(value)
    if isinstance(value, Piece):
        ends = {key: None if end in (-inf, inf) else end for key, end in (("from", value.low), ("to", value.high))}
        included = {"includes_from": value.includes_low, "includes_to": value.includes_high}
        return _data(ends) | included | answer_json(value.answer())
    if isinstance(value, Fraction | Irrational):
        return number_json(value)
    if isinstance(value, float) and value == inf:
        return {"exact": "oo", "decimal": None}
    if isinstance(value, Mapping):
        return {str(key): _data(item) for key, item in value.items()}
    if isinstance(value, Deviation):
        return _picked(value, "players", "strategies", "gains", *(k for k in ("when_told", "by") if getattr(value, k)))
    if isinstance(value, JointSolution):
        cells = [{"actions": actions, "probability": chance} for actions, chance in value.joint.items()]
        return _data({"joint": cells, "payoffs": value.payoffs})
    if is_dataclass(value):
        return _picked(value, *(field.name for field in fields(value) if field.repr))
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_data(item) for item in value]
    return value

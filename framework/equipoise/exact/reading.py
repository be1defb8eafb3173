"""Turning what users hand over (lists, arrays, text, floats, SymPy numbers) into exact numbers."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import isfinite, lcm
from numbers import Rational
from typing import Any

import numpy as np

from equipoise.budget import checkpoint, paced
from equipoise.errors import InputError, TooLarge, quote
from equipoise.exact.algebraic import Algebraic
from equipoise.exact.arrays import Array, ExactArray, objects, to_floats
from equipoise.exact.floats import AS_BINARY, AS_MEANT, meant_floats, read_floats
from equipoise.exact.functions.function import Function
from equipoise.exact.numbers import FULL_DIGITS, MAX_CELLS, Number, Printed, integer_text
from equipoise.exact.parsing import parse_number, parse_plain
from equipoise.exact.texts import read_texts

MAX_AXES = 32

Place = Callable[[int], str]

_DECIMAL = re.compile(r"[-+]?([0-9]*\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")


def number(value: object) -> Any:
    """The exact number that an integer, fraction, float, text or SymPy number stands for.

    >>> number("90%"), number(3 * 0.4), number("1 - sqrt(8)/4")
    (Fraction(9, 10), Fraction(6, 5), 1 - sqrt(2)/2)
    """
    match value:
        case str():
            return parse_number(value)
        case Algebraic() | Function():
            return value
        case bool() | np.bool_():
            return Fraction(int(value))
        case Fraction() if type(value.numerator) is type(value.denominator) is int:
            return value
        case Rational():  # a Fraction may hold NumPy integers, which wrap around
            return Fraction(int(value.numerator), int(value.denominator))
        case float() | np.floating() if isfinite(value):
            return read_floats(np.array([value]))[0][0]
        case Decimal():
            return parse_number(str(value))
        case _ if type(value).__module__.startswith("sympy."):
            return parse_number(formula_text(value))
    raise _not_finite(value)


def formula_text(formula: Any) -> str:
    """The text of a formula. In a SymPy expression, each float is replaced by the number that it stands for."""
    return formula_texts([formula])[0]


def formula_texts(formulas: Sequence[Any]) -> list[str]:
    """The same for several formulas, whose floats are read together."""
    expressions = [formula for formula in formulas if hasattr(formula, "atoms")]
    if not expressions:
        return list(map(str, formulas))
    import sympy

    floats = {x for each in expressions for x in each.atoms(sympy.Float)}
    meanings = {x: number(float(x) if _is_sympy_double(x) else str(x)) for x in floats}
    if doubles := list(filter(_is_sympy_double, floats)):
        together = meant_floats(np.array(doubles, dtype=float))
        meanings |= zip(doubles, together.tolist()) if together else ()
    exact = {x: sympy.Rational(*value.as_integer_ratio()) for x, value in meanings.items()}
    return [str(formula.xreplace(exact) if hasattr(formula, "atoms") else formula) for formula in formulas]


def _is_sympy_double(value: Any) -> bool:
    """A Float with more digits than a double was asked for on purpose, and counts as written."""
    return getattr(value, "is_Float", False) and value._prec <= 53


def read_cells(
    cells: Array | Sequence[Any], place: Place, binary: bool = False, size: float = 0.0
) -> tuple[ExactArray, str | None]:
    """A flat run of cells as exact numbers, and how floats were read. `place(i)` names cell i in an error.

    `binary` and `size` are those of `read_floats`.
    """
    if not isinstance(cells, np.ndarray) or cells.dtype.kind not in "biuf":
        cells = cells.tolist() if isinstance(cells, np.ndarray) else cells
        kinds = set(map(type, cells))
        if any(kind.__module__.startswith("sympy.") for kind in kinds):
            cells = [float(cell) if _is_sympy_double(cell) else cell for cell in cells]
            kinds = set(map(type, cells))
        floats = {kind for kind in kinds if issubclass(kind, float | np.floating)}
        if Printed in kinds:
            marked = [] if binary else [index for index, cell in enumerate(cells) if type(cell) is Printed]
            return _read_printed([str(cell) if type(cell) is Printed else cell for cell in cells], marked, place)
        if kinds == {int}:
            return ExactArray.of_integers(cells), None
        if kinds == {str}:
            return _read_texts(cells, place), None
        if kinds == {int, str}:
            return _read_texts([cell if type(cell) is str else integer_text(cell) for cell in cells], place), None
        if not floats:
            return _read_each(cells, place), None
        if kinds != floats or len(floats) > 1:
            return _read_mixture(cells, place, binary)
        cells = np.array(cells)
    if cells.dtype.kind != "f":
        return ExactArray(cells.astype(np.int64) if cells.dtype == bool else cells.copy()), None
    if not np.isfinite(cells).all():
        index = int(np.isfinite(cells).argmin())
        raise InputError(f"{place(index)}: {_not_finite(cells[index])}")
    return read_floats(cells, binary, size)


def read_saved(cells: Sequence[object], place: Place, binary: bool = False) -> tuple[ExactArray, str | None]:
    """Like `read_cells`, for a table that a program may have saved, in which a long decimal is a printed float."""
    long = [] if binary else [i for i, cell in enumerate(cells) if type(cell) is str and len(cell) > FULL_DIGITS]
    return _read_printed(cells, long, place) if long else read_cells(cells, place, binary)


def as_table(data: Any) -> Array:
    """Nested sequences as a rectangular array whose cells are not yet read. Ragged input is refused by place."""
    if hasattr(data, "toarray"):  # a SciPy sparse matrix
        require_size(data.shape)
        data = data.toarray()
    if hasattr(data, "to_numpy"):  # through objects if need be, or one float column would round the integer ones
        data = data.to_numpy(dtype=object) if len(set(np.atleast_1d(data.dtypes))) > 1 else data.to_numpy()
    if isinstance(data, np.ndarray) and data.dtype != object:
        require_size(data.shape)
        return np.asarray(np.ma.filled(data.astype(object), np.nan) if np.ma.is_masked(data) else data)
    level, shape = [_unwrapped(data)], list[int]()
    while level and _is_sequence(level[0]):
        for index, item in enumerate(level):
            if not _is_sequence(item) or len(item) != len(level[0]):
                found = f"has {len(item)} entries" if _is_sequence(item) else f"is {quote(item)}"
                raise InputError(
                    f"The table is ragged: {position(index, shape)} {found}, but {position(0, shape)} has "
                    f"{len(level[0])} entries. Give every row the same length."
                )
        shape.append(len(level[0]))
        require_size(shape)
        level = [entry for item in level for entry in item]
    return objects(level).reshape(shape)


def position(index: int, shape: Sequence[int]) -> str:
    """The cell at a flat index, counted from 1."""
    coordinates = [str(axis + 1) for axis in np.unravel_index(index, shape)]
    if len(shape) <= 2:
        return ", ".join(f"{word} {coordinate}" for word, coordinate in zip(("row", "column"), coordinates))
    return f"entry ({', '.join(coordinates)})"


def require_size(shape: Sequence[int]) -> None:
    if len(shape) > MAX_AXES:
        raise TooLarge(f"The table has more than the limit of {MAX_AXES} dimensions, or {MAX_AXES - 1} players.")
    cells = 1
    for length in shape:
        cells *= length
        if cells > MAX_CELLS:
            size = " × ".join(f"{length:,}" for length in shape)
            raise TooLarge(f"A table of {size} payoffs is too large: the limit is {MAX_CELLS:,} in all.")


def _unwrapped(data: object) -> Any:
    return data.tolist() if hasattr(data, "tolist") else data


def _is_sequence(item: object) -> bool:
    return isinstance(item, list | tuple | range) or (isinstance(item, np.ndarray) and item.ndim > 0)


def _read_texts(texts: Sequence[str], place: Place) -> ExactArray:
    def parse(text: str) -> tuple[Number | int, int]:
        try:
            return parse_plain(text) or _ratio(text)
        except InputError as error:
            raise type(error)(f"{place(texts.index(text))}: {error}") from None

    return read_texts(texts, parse)


def _read_each(cells: Sequence[object], place: Place) -> ExactArray:
    ratios: list[tuple[Number | int, int]] = []
    try:
        for cell in paced(cells, "reading numbers"):
            ratios.append((cell, 1) if type(cell) is int else _ratio(cell))
    except InputError as error:
        raise type(error)(f"{place(len(ratios))}: {error}") from None
    return ExactArray.of_ratios(ratios)


def _read_mixture(cells: Sequence[object], place: Place, binary: bool) -> tuple[ExactArray, str | None]:
    """Floats among other cells. Those of one precision are read together, since they share one reading."""
    kind = next(type(cell) for cell in cells if isinstance(cell, float | np.floating))
    is_float = np.array([isinstance(cell, float if kind is np.float64 else kind) for cell in cells])
    where, others = np.flatnonzero(is_float).tolist(), np.flatnonzero(~is_float).tolist()
    run = np.array([cells[i] for i in where])
    if not others:
        return read_cells(run, place, binary)
    rest, before = read_cells([cells[i] for i in others], lambda i: place(others[i]), binary)
    floats, reading = read_cells(run, lambda i: place(where[i]), binary, _largest(rest))
    return _merged(floats, where, rest, others), AS_BINARY if before == AS_BINARY else reading or before


def _read_printed(cells: Sequence[Any], long: list[int], place: Place) -> tuple[ExactArray, str | None]:
    """The cells as written, unless those that are floats printed in full all stand for short numbers."""
    written, reading = read_cells(cells, place)
    checkpoint(work=0)
    first = [float(cells[i]) for i in long[:20] if _is_printed_float(cells[i])]
    if first and not meant_floats(np.array(first), _largest(written)):
        return written, reading
    where = [i for i in paced(long, "reading numbers") if _is_printed_float(cells[i])]
    meant = meant_floats(np.array([float(cells[i]) for i in where]), _largest(written)) if where else None
    if not meant or meant == written.take(np.array(where)):
        return written, reading
    others = np.delete(np.arange(len(cells)), where)
    return _merged(meant, where, written.take(others), others.tolist()).reduced(), AS_MEANT


def _is_printed_float(text: str) -> bool:
    """Whether a decimal has all the digits of a float, and none that the nearest float lacks."""
    match = _DECIMAL.fullmatch(text)
    digits = len(match[1].replace(".", "").lstrip("0")) if match else 0
    if digits < FULL_DIGITS or not isfinite(value := float(text)):
        return False
    return Decimal(text) in (Decimal(repr(value)), Decimal(f"{value:.{digits - 1}e}"))


def _largest(numbers: ExactArray) -> float:
    if not numbers.is_rational:
        return 0.0
    return float(to_floats(np.abs(numbers.numerators).max(keepdims=True), numbers.denominator)[0])


def _merged(some: ExactArray, places: list[int], rest: ExactArray, other_places: list[int]) -> ExactArray:
    common = lcm(some.denominator, rest.denominator)
    merged = ExactArray(np.concatenate([some.over(common), rest.over(common)]), common)
    return merged.take(np.argsort(places + other_places))


def _not_finite(value: object) -> InputError:
    return InputError(f"{quote(value)} is not a finite number. Every entry needs an exact value, such as 3 or 9/10.")


def _ratio(cell: object) -> tuple[Number | int, int]:
    value = number(cell)
    return (value, 1) if isinstance(value, Algebraic | Function) else (value.numerator, value.denominator)

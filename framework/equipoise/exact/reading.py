"""Turning what users hand over (lists, arrays, text, floats, SymPy numbers) into exact numbers."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import isfinite, lcm
from numbers import Rational
from typing import Any

import numpy as np

from equipoise.errors import InputError, TooLarge, located, quote
from equipoise.exact.algebraic import Algebraic
from equipoise.exact.arrays import Array, ExactArray, objects
from equipoise.exact.floats import read_floats
from equipoise.exact.functions.function import Function
from equipoise.exact.numbers import integer_text
from equipoise.exact.parsing import parse_number, parse_plain
from equipoise.exact.texts import read_texts

MAX_CELLS = 50_000_000
MAX_AXES = 32

Place = Callable[[int], str]


def number(value: Any) -> Any:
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
            return number(float(value)) if getattr(value, "is_Float", False) else parse_number(str(value))
    raise InputError(f"{quote(value)} is not a finite number. Every entry needs an exact value, such as 3 or 9/10.")


def read_cells(cells: Array | Sequence[Any], place: Place, binary: bool = False) -> tuple[ExactArray, str | None]:
    """A flat run of cells as exact numbers, and how floats were read. `place(i)` names cell i in an error."""
    if not isinstance(cells, np.ndarray) or cells.dtype.kind not in "biuf":
        cells = cells.tolist() if isinstance(cells, np.ndarray) else cells
        kinds = set(map(type, cells))
        floats = {kind for kind in kinds if issubclass(kind, float | np.floating)}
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
    for index in np.flatnonzero(~np.isfinite(cells))[:1]:
        with located(place(int(index))):
            number(cells[index])
    return read_floats(cells, binary)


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


def _unwrapped(data: Any) -> Any:
    return data.tolist() if hasattr(data, "tolist") else data


def _is_sequence(item: Any) -> bool:
    return isinstance(item, list | tuple | range) or (isinstance(item, np.ndarray) and item.ndim > 0)


def _read_texts(texts: Sequence[str], place: Place) -> ExactArray:
    def parse(text: str) -> tuple[Any, int]:
        try:
            return parse_plain(text) or _ratio(text)
        except InputError as error:
            raise type(error)(f"{place(texts.index(text))}: {error}") from None

    return read_texts(texts, parse)


def _read_each(cells: Sequence[Any], place: Place) -> ExactArray:
    ratios: list[tuple[Any, int]] = []
    try:
        for cell in cells:
            ratios.append((cell, 1) if type(cell) is int else _ratio(cell))
    except InputError as error:
        raise type(error)(f"{place(len(ratios))}: {error}") from None
    return ExactArray.of_ratios(ratios)


def _read_mixture(cells: Sequence[Any], place: Place, binary: bool) -> tuple[ExactArray, str | None]:
    """Floats among other cells. They are read together, since they share one reading."""
    is_float = np.array([isinstance(cell, float | np.floating) for cell in cells])
    where, others = np.flatnonzero(is_float).tolist(), np.flatnonzero(~is_float).tolist()
    floats, reading = read_cells(np.array([cells[i] for i in where]), lambda i: place(where[i]), binary)
    rest = read_cells([cells[i] for i in others], lambda i: place(others[i]))[0]
    common = lcm(floats.denominator, rest.denominator)
    merged = ExactArray(np.concatenate([floats.over(common), rest.over(common)]), common)
    return merged.take(np.argsort(where + others)), reading


def _ratio(cell: Any) -> tuple[Any, int]:
    value = number(cell)
    return (value, 1) if isinstance(value, Algebraic | Function) else (value.numerator, value.denominator)

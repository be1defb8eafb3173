"""Labels that come with pandas DataFrames. pandas itself is never imported."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from equipoise.core.labels import tidy
from equipoise.errors import InputError, quote


def frame_labels(arrays: Sequence[Any], names: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """The arrays, with labelled frames put in one order, and `names` filled in from those labels.

    Actions that are given as well set the order if they are the frame's own labels, and otherwise rename them.
    """
    if len(arrays) == 1 and is_keyed(arrays[0]) and not isinstance(arrays[0], Mapping):  # one player's Series
        series, given = arrays[0], names.get("actions") or [list(arrays[0].index)]
        order = next(iter(given.values() if isinstance(given, Mapping) else given))
        return [series_in_order(series, order)], {**names, "actions": given}
    frames = [array for array in arrays if _is_labelled(array)]
    if not frames:
        return list(arrays), dict(names)
    axes = [next((f.axes[k] for f in frames if not _is_default(f.axes[k])), frames[0].axes[k]) for k in (0, 1)]
    found = {"players": [axis.name for axis in axes], "actions": [None if _is_default(a) else list(a) for a in axes]}
    named = found | {key: value for key, value in names.items() if value is not None}
    orders = [
        wanted if not _is_default(axis) and _positions(axis, wanted) else list(axis)
        for axis, wanted in zip(axes, _given_actions(named))
    ]
    return [in_order(array, orders) for array in arrays], named


def is_keyed(values: object) -> bool:
    """Whether the values go by name, as in a mapping or a labelled Series, and not by position."""
    axes: Sequence[Any] = getattr(values, "axes", [])
    return isinstance(values, Mapping) or (len(axes) == 1 and not _is_default(axes[0]))


def by_label(values: Any) -> Any:
    """A labelled Series as a dictionary. Anything else is left as it is."""
    if not hasattr(values, "axes") or not is_keyed(values):
        return values
    if not values.index.is_unique:
        raise InputError(f"A Series has a label twice: {_listed(values.index)}. Give each entry its own.")
    return dict(values.items())


def series_in_order(series: Any, order: Iterable[object]) -> Any:
    """A Series in this order if these are its labels, and otherwise as it is."""
    places = _positions(series.index, order) if is_keyed(series) else []
    return series.iloc[places] if places else series


def axis_labels(array: Any, axis: int) -> list[Any] | None:
    """The labels of a frame's rows or columns, if it has any."""
    return list(array.axes[axis]) if _is_labelled(array) and not _is_default(array.axes[axis]) else None


def in_order(array: Any, orders: Sequence[Sequence[object]]) -> Any:
    """A frame with its labelled rows and columns in these orders. Anything else is left as it is."""
    if not _is_labelled(array):
        return array
    positions = []
    for axis, order, what in zip(array.axes, orders, ("rows", "columns")):
        found = slice(None) if _is_default(axis) else _positions(axis, order)
        if not found:
            raise InputError(
                f"The {what} of a DataFrame are labelled {_listed(axis)}, but different labels are expected: "
                f"{_listed(order)}. Relabel them, or pass frame.to_numpy() to go by position."
            )
        positions.append(found)
    return array.iloc[*positions]


def frame_states(matrix: Any, states: Sequence[object] | None) -> tuple[Any, Sequence[object] | None]:
    """A matrix from states to states with its columns in the order of its rows, and the names of the states."""
    if not _is_labelled(matrix):
        return matrix, states
    rows, columns = matrix.axes
    own = list(columns if _is_default(rows) and not _positions(rows, columns) else rows)
    order = states if states is not None and _positions(own, states) else own
    if _positions(rows, own) and _positions(columns, own):
        return matrix.iloc[_positions(rows, order), _positions(columns, order)], own if states is None else states
    if states is not None and order is own:  # the frame's labels are replaced, and say nothing about the order
        return matrix, states
    places = _positions(own, order)
    return in_order(matrix, [own, own]).iloc[places, places], order


def _given_actions(names: Mapping[str, object]) -> list[list[object]]:
    """The actions of two players, or none where they are not plain lists."""
    given = names["actions"]
    if isinstance(given, Mapping) and isinstance(names["players"], Iterable):
        by_name = {tidy(player): own for player, own in given.items()}
        given = [by_name.get(tidy(player) or str(place)) for place, player in enumerate(names["players"], 1)]
    pair = given if isinstance(given, Sequence) and len(given) == 2 else [None, None]
    return [list(own) if isinstance(own, Collection) else [] for own in pair]


def _positions(labels: Iterable[object], wanted: Iterable[object]) -> list[int]:
    """Where each wanted label stands, if they are the same labels. 1 matches "1", as a CSV file's header has it."""
    own, texts = list(map(tidy, labels)), list(map(tidy, wanted))
    if own == texts:
        return list(range(len(own)))
    places = {label: place for place, label in enumerate(own)}
    return [places[text] for text in texts] if sorted(places) == sorted(texts) and len(places) == len(own) else []


def _is_labelled(array: object) -> bool:
    return hasattr(array, "columns") and not all(map(_is_default, getattr(array, "axes", ())))


def _is_default(axis: Any) -> bool:
    return type(axis).__name__ == "RangeIndex" and (axis.start, axis.step, axis.name) == (0, 1, None)


def _listed(labels: Iterable[object]) -> str:
    return quote(", ".join(map(str, labels)))

"""What a game with parameters is made from. Each source gives the model at any values, be they numbers or functions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from equipoise.core.frames import frame_labels
from equipoise.core.walking import Json
from equipoise.engine import model_json
from equipoise.errors import InputError, NotApplicable, located, quote, unknown
from equipoise.exact.arrays import ExactArray
from equipoise.exact.functions.function import Function
from equipoise.exact.functions.piecewise import Interval
from equipoise.exact.numbers import Number, number_text
from equipoise.exact.parsing import DividesByZero, Formula, naming, parse_plain
from equipoise.exact.reading import as_table, formula_texts
from equipoise.kinds.parametric.mapping import with_functions
from equipoise.kinds.tables.files.game_json import arrays_and_names, names_data, spelled_payoffs
from equipoise.kinds.tables.game import Game

Values = Mapping[str, Any]


class Source(Protocol):
    def __call__(self, values: Values) -> Any:
        """The model."""

    def to_data(self) -> dict[str, Json]:
        """All of its file but the parameters."""


def source_of(data: dict[str, Json], names: Sequence[str]) -> Source:
    """From the JSON of a model of any kind, in whose numbers these names may stand."""
    kind = model_json.kind_of_data({key.strip().lower(): value for key, value in data.items()})
    rest = {key: value for key, value in data.items() if key.strip().lower() != "kind"}
    if kind.name != "table":
        return Written({"kind": kind.name, **rest})
    arrays, labels = arrays_and_names(rest)
    return Table.of(arrays, labels, names)


@dataclass(frozen=True)
class Written:
    """A model's JSON, which its own kind reads afresh for each value."""

    data: dict[str, Json]

    def __call__(self, values: Values) -> Any:
        with naming(values):
            return model_json.from_data(self.data)

    def to_data(self) -> dict[str, Json]:
        return self.data


@dataclass(frozen=True)
class Table:
    """A payoff table, read once. `formulas[i]` maps the cells of player i that `fixed` lacks, by flat index."""

    fixed: Game
    formulas: tuple[Mapping[int, Formula], ...]

    @classmethod
    def of(cls, arrays: Sequence[Any], labels: dict[str, Any], names: Sequence[str]) -> Table:
        aligned, labels = frame_labels(arrays, labels)
        tables = [as_table(array).copy() for array in aligned]
        given = [{i: x for i, x in enumerate(table.flat) if is_formula(x)} for table in tables]
        texts = [dict(zip(own, formula_texts(list(own.values())))) for own in given]
        for table, found in zip(tables, texts):
            table.flat[list(found)] = 0
        fixed = Game.from_arrays(*tables, **labels)

        def formula(player: int, index: int) -> Formula:
            with located(_place(fixed, player, index)):
                parsed = Formula(texts[player][index])
                if strangers := parsed.names - set(names):
                    raise unknown("parameter", min(strangers), names)
                return parsed

        return cls(fixed, tuple({k: formula(player, k) for k in found} for player, found in enumerate(texts)))

    def __call__(self, values: Values) -> Game:
        payoffs = []
        for player, (table, formulas) in enumerate(zip(self.fixed.payoffs, self.formulas)):
            cells = table.reshape(-1).tolist()
            for index, formula in formulas.items():
                try:
                    cells[index] = formula.evaluate(values)
                except InputError as error:
                    raise type(error)(f"{_place(self.fixed, player, index)}: {error}") from None
            payoffs.append(ExactArray.of(cells).reshape(*table.shape))
        return replace(self.fixed, payoffs=tuple(payoffs))

    def cell(self, player: int, cell: tuple[int, ...]) -> Any:
        """One payoff: the text of a formula, or a number."""
        formula = self.formulas[player].get(int(np.ravel_multi_index(cell, self.fixed.shape)))
        return formula.text if formula else self.fixed.payoffs[player][cell]

    def to_data(self) -> dict[str, Json]:
        tables = spelled_payoffs(self.fixed)
        for table, formulas in zip(tables, self.formulas):
            table.flat[list(formulas)] = [formula.text for formula in formulas.values()]
        return {"kind": "table", **names_data(self.fixed), "payoffs": [table.tolist() for table in tables]}


@dataclass(frozen=True)
class Evaluated:
    """A table whose payoffs are functions of the parameter `name` already."""

    name: str
    game: Game

    def __call__(self, values: Values) -> Game:
        if isinstance(value := values[self.name], Function):
            return replace(self.game)  # a copy remembers no comparisons
        return with_functions(self.game, lambda function: function(value))


@dataclass(frozen=True)
class Cases:
    """A model whose form depends on the parameter `name`, as when a move is dropped where its chance is zero."""

    name: str
    cases: Sequence[tuple[Interval, Source]]

    def __call__(self, values: Values) -> Any:
        for interval, source in self.cases:
            if values[self.name] in interval:
                return source(values)
        raise DividesByZero(f"There is no game at this value of {self.name}.")

    def to_data(self) -> dict[str, Json]:
        def written(end: Number | float) -> str | None:
            return None if isinstance(end, float) else number_text(end)

        cases = [
            {"from": written(own.low), "to": written(own.high)}
            | {"includes_from": own.includes_low, "includes_to": own.includes_high, "model": source.to_data()}
            for own, source in self.cases
        ]
        return {"by": self.name, "cases": cases}


@dataclass(frozen=True)
class Rules:
    """A function that takes the parameters as keywords, and returns a model."""

    make: Callable[..., Any]

    def __call__(self, values: Values) -> Any:
        with naming(values):
            return self.make(**values)

    def to_data(self) -> dict[str, Json]:
        raise NotApplicable("A game that a function makes can be saved once one parameter is free, or all are set.")


def is_formula(entry: Any) -> bool:
    return not parse_plain(entry) if isinstance(entry, str) else bool(getattr(entry, "free_symbols", None))


def _place(game: Game, player: int, index: int) -> str:
    return f"payoff of player {quote(game.players[player])} at {game.cell_name(index)}"

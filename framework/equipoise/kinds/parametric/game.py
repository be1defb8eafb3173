"""Games of any kind whose numbers are formulas in named parameters."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from equipoise.core.frames import frame_labels
from equipoise.core.parameters import Parameter, bind, built, freed, only_free, read_settings
from equipoise.core.printable import Printable
from equipoise.errors import InputError, quote
from equipoise.exact.arrays import objects
from equipoise.exact.reading import as_table, number
from equipoise.kinds.parametric.free import FreeGame, range_of
from equipoise.kinds.parametric.sources import Rules, Source, Table, Values, is_formula, source_of
from equipoise.kinds.parametric.writing import written_out


@dataclass(frozen=True, repr=False)
class ParametricGame(Printable):
    """A model of any kind for each value of some parameters. One without a default is free."""

    source: Source
    parameters: tuple[Parameter, ...]

    @classmethod
    def from_function(cls, make: Callable[..., Any], *, parameters: Sequence[Parameter]) -> ParametricGame:
        """The games, of any kind, that `make` returns when it is given the parameters as keywords.

        A free parameter arrives as a symbol, which may be used in +, -, *, /, whole powers and comparisons.
        """
        if not callable(make):
            raise InputError(f"{quote(make)} is not a function that makes a game.")
        return cls(Rules(make), _listed(parameters))

    @classmethod
    def from_data(cls, data: Mapping[str, Any], *, parameters: Sequence[Parameter]) -> ParametricGame:
        """From what a JSON file of any kind holds, where a number may be text such as "2*t - 1"."""
        return cls(source_of(dict(data), [each.name for each in _listed(parameters)]), tuple(parameters))

    @classmethod
    def from_arrays(cls, *arrays: Any, parameters: Sequence[Parameter], **names: Any) -> ParametricGame:
        """Like `Game.from_arrays`, but an entry may be text such as "2*t - 1", or such a SymPy expression."""
        return cls(Table.of(arrays, names, [each.name for each in _listed(parameters)]), tuple(parameters))

    @classmethod
    def zero_sum(cls, matrix: Any, *, parameters: Sequence[Parameter], **names: Any) -> ParametricGame:
        """Like `Game.zero_sum`, but an entry may be text such as "2*t - 1"."""
        (matrix,), names = frame_labels([matrix], names)
        table = as_table(matrix)
        negated = objects(list(map(_negated, table.flat))).reshape(table.shape)
        return cls.from_arrays(table, negated, parameters=parameters, **names)

    @property
    def is_free(self) -> bool:
        """Whether some parameter has no value, so that `solve` answers for every value."""
        return any(parameter.default is None for parameter in self.parameters)

    @cached_property
    def free(self) -> FreeGame:
        """The game as a function of its one free parameter."""
        if isinstance(self.source, Rules):
            return self.written_out().free
        parameter, others = self._only_free()
        return FreeGame.of(parameter, self.source, others)

    def written_out(self) -> ParametricGame:
        """The same game with formulas in its one free parameter, in place of a function that makes it."""
        if not (isinstance(self.source, Rules) and self.is_free):
            return self
        parameter, others = self._only_free()
        name = parameter.name
        source = written_out(lambda value: built(self.source({**others, name: value})), name, range_of(parameter))
        # The others are part of the formulas now. They keep their names, for profiles, but can take no other value.
        numbers = (each for each in self.parameters if each.kind == "number")
        pinned = (each if each is parameter else replace(each, min=each.default, max=each.default) for each in numbers)
        return ParametricGame(source, tuple(pinned))

    def fixing(self, /, **settings: Any) -> ParametricGame:
        """The same game with these values as the defaults."""
        values = read_settings(self.parameters, settings)
        return replace(
            self, parameters=tuple(replace(p, default=values.get(p.name, p.default)) for p in self.parameters)
        )

    def freeing(self, name: str, low: Any = None, high: Any = None) -> ParametricGame:
        """The same game with one parameter left free, on its whole range or from `low` to `high`."""
        return replace(self, parameters=freed(self.parameters, name, low, high))

    def at(self, /, **settings: Any) -> Any:
        """The game at these values of the parameters, and at the defaults of the others."""
        return self.source(bind(self.parameters, settings))

    def build(self) -> Any:
        """The game at the parameters' values or, if a parameter has none, the game in formulas."""
        return self.written_out() if self.is_free else self.at()

    def with_teams(self, teams: Any) -> ParametricGame:
        """The same game with these teams, if its kind has any."""
        if isinstance(source := self.source, Table):
            return replace(self, source=replace(source, fixed=source.fixed.with_teams(teams)))

        def make(**values: Any) -> Any:
            if not hasattr(model := source(values), "with_teams"):
                raise InputError(f"Only a table or a tree can have teams, and this is a {type(model).__name__}.")
            return model.with_teams(teams)

        return replace(self, source=Rules(make))

    def _only_free(self) -> tuple[Parameter, Values]:
        parameter = only_free(self.parameters)
        return parameter, bind([other for other in self.parameters if other is not parameter], {})

    def _data_frame(self, pandas: Any) -> Any:
        if not isinstance(table := self.source, Table):
            return super()._data_frame(pandas)
        game, cells = table.fixed, list(np.ndindex(table.fixed.shape))
        payoffs = {who: [table.cell(i, cell) for cell in cells] for i, who in enumerate(game.players)}
        return pandas.DataFrame(payoffs, pandas.MultiIndex.from_product(game.actions, names=game.players))

    def __repr__(self) -> str:
        game = repr(self.source.fixed) if isinstance(self.source, Table) else "ParametricGame"
        return f"<{game} in {', '.join(parameter.name for parameter in self.parameters)}>"


def _listed(parameters: Sequence[Parameter]) -> tuple[Parameter, ...]:
    if not isinstance(parameters, list | tuple) or not all(isinstance(each, Parameter) for each in parameters):
        raise InputError('The parameters must be a list such as [Parameter("t", min=0, max=1)].')
    return tuple(parameters)


def _negated(entry: Any) -> Any:
    """A float stays one, so that it is read with the others."""
    if isinstance(entry, float | np.floating) or hasattr(entry, "atoms"):
        return -entry
    return f"-({entry})" if is_formula(entry) else -number(entry)

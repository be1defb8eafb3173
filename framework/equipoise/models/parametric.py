"""Games whose payoffs are formulas in named parameters."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from equipoise.errors import located, quote, unknown
from equipoise.exact.arrays import ExactArray
from equipoise.exact.parsing import Formula, parse_plain
from equipoise.exact.reading import as_table
from equipoise.models.game import Game
from equipoise.models.parameters import Parameter, bind
from equipoise.models.printable import Printable


@dataclass(frozen=True, repr=False)
class ParametricGame(Printable):
    """`fixed` holds the labels and the plain payoffs. `formulas[i]` maps player i's other cells, by flat index."""

    fixed: Game
    formulas: tuple[Mapping[int, Formula], ...]
    parameters: tuple[Parameter, ...]

    @classmethod
    def from_arrays(cls, *arrays: Any, parameters: Sequence[Parameter], **names: Any) -> ParametricGame:
        """Like `Game.from_arrays`, but an entry may be text such as "2*t - 1"."""
        tables = [as_table(array).astype(object) for array in arrays]
        texts = [{i: x for i, x in enumerate(t.flat) if isinstance(x, str) and not parse_plain(x)} for t in tables]
        for table, found in zip(tables, texts):
            table.flat[list(found)] = 0
        fixed, declared = Game.from_arrays(*tables, **names), [parameter.name for parameter in parameters]

        def formula(player: int, index: int) -> Formula:
            with located(_place(fixed, player, index)):
                parsed = Formula(texts[player][index])
                for name in parsed.names - set(declared):
                    raise unknown("parameter", name, declared)
                return parsed

        formulas = tuple({index: formula(player, index) for index in found} for player, found in enumerate(texts))
        return cls(fixed, formulas, tuple(parameters))

    def at(self, /, **settings: Any) -> Game:
        """The game at these values of the parameters, and at the defaults of the others."""
        values, payoffs = bind(self.parameters, settings), []
        for player, (table, formulas) in enumerate(zip(self.fixed.payoffs, self.formulas)):
            cells = table.reshape(-1).tolist()
            for index, formula in formulas.items():
                with located(_place(self.fixed, player, index)):
                    cells[index] = formula.evaluate(values)
            payoffs.append(ExactArray.of(cells).reshape(*table.shape))
        return replace(self.fixed, payoffs=tuple(payoffs))

    def cell(self, player: int, cell: tuple[int, ...]) -> Any:
        """One payoff: the text of a formula, or a number."""
        formula = self.formulas[player].get(int(np.ravel_multi_index(cell, self.fixed.shape)))
        return formula.text if formula else self.fixed.payoffs[player][cell]

    def __repr__(self) -> str:
        return f"<{self.fixed!r} in {', '.join(parameter.name for parameter in self.parameters)}>"


def _place(game: Game, player: int, index: int) -> str:
    return f"payoff of player {quote(game.players[player])} at {game.cell_name(index)}"

"""Payoff tables as the entries that a file holds."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from equipoise.errors import NotApplicable
from equipoise.exact.arrays import Array, ExactArray, objects
from equipoise.exact.numbers import Number, number_text, ratio
from equipoise.models.game import Game
from equipoise.models.parametric import ParametricGame
from equipoise.models.trees.tree import Tree


def spelled(table: ExactArray, spell: Callable[[Number], Any]) -> Array:
    """`spell` of every entry. Each distinct value is spelled once."""
    cells = table.numerators.ravel().tolist()
    spellings = {entry: spell(ratio(entry, table.denominator)) for entry in set(cells)}
    return objects(list(map(spellings.__getitem__, cells))).reshape(table.shape)


def readable_text(value: Number) -> str:
    """A short decimal where there is one, because spreadsheets take 1/2 for a date."""
    return np.format_float_positional(float(value), trim="-") if is_short_decimal(value) else number_text(value)


def is_short_decimal(value: Number) -> bool:
    return isinstance(value, Fraction) and 10**6 % value.denominator == 0 and abs(value.numerator) < 10**6


def plain_game(model: Any, suffix: str) -> Game:
    """The model, if it is a game that a format without teams or parameters can hold whole."""
    if isinstance(model, Tree):
        raise NotApplicable(f"A {suffix} file would lose the order of moves. Write .efg, or save tree.normal_form().")
    if not isinstance(model, Game | ParametricGame):
        raise NotApplicable(f"A {suffix} file holds a game, not a {type(model).__name__}.")
    if isinstance(model, ParametricGame):
        raise NotApplicable(f"A {suffix} file would lose the parameters. Write .json, or fix them with --set.")
    if model.teams:
        raise NotApplicable(f"A {suffix} file would lose the teams. Write .json instead.")
    return model

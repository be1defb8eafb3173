"""Strategies, with the actions that are never played left out."""

from collections.abc import Iterator, Mapping
from itertools import islice

from rich.console import RenderableType

from equipoise.concepts.result import Solution
from equipoise.display.text import decimal, exact, grid, text
from equipoise.exact.numbers import Number
from equipoise.models.labels import player_name
from equipoise.models.strategy import Strategy

_ACTIONS = 50


def solution_table(solution: Solution, with_payoffs: bool) -> RenderableType:
    """One line for each action that is played."""
    rows: list[tuple[object, ...]] = []
    for who, strategy in solution.strategies.items():
        lines: list[tuple[object, ...]] = [(action, exact(p), decimal(p)) for action, p in _played(strategy)]
        if len(strategy.support) > _ACTIONS:
            lines.append((text(f"{len(strategy.support) - _ACTIONS} more", "dim"), text("see --json", "dim")))
        if with_payoffs:
            lines.append((text("(payoff)", "dim"), exact(solution.payoffs[who]), decimal(solution.payoffs[who])))
        rows += [(text("" if i else subject(who), "bold"), *line) for i, line in enumerate(lines)]
    return grid(rows)


def mix(strategy: Mapping[str, Number]) -> str:
    """The strategy on one line."""
    played = list(_played(strategy))
    if len(played) == 1:
        return played[0][0]
    parts = [f"{action}: {exact(p)} {decimal(p)}".strip() for action, p in played]
    return ",  ".join(parts) + ", ..." * (len(played) == _ACTIONS)


def subject(player: str) -> str:
    """A player's name at the start of a line."""
    return player_name(player).capitalize() if player.isdigit() else player


def _played(strategy: Mapping[str, Number]) -> Iterator[tuple[str, Number]]:
    actions = (strategy.actions[index] for index in strategy.support) if isinstance(strategy, Strategy) else strategy
    return ((action, strategy[action]) for action in islice(actions, _ACTIONS))

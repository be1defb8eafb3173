"""Lists of equilibria, in which an infinite set reads as a set and not as a few points."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from rich.console import Group, RenderableType

from equipoise.concepts.nash.families import Family
from equipoise.concepts.result import Result, Solution
from equipoise.display.strategies import mix, solution_table, subject
from equipoise.display.text import grid, text, with_decimal

_SHOWN = 100


def equilibrium_parts(result: Result) -> Iterator[RenderableType]:
    solutions, families = result.solutions, result.details.get("families", [])
    components = result.details.get("components", [[k] for k in range(len(solutions))])
    convex_sets = result.details.get("convex_sets", components)
    if len(solutions) == 1 and not families:
        yield solution_table(solutions[0], with_payoffs=result.value is None or "objective" in result.options)
        return
    if not solutions and not families:
        return
    yield text(_headline(len(solutions), len(components), len(families)))
    numbers = {k: number for number, component in enumerate(components, 1) for k in component}
    ordered = sorted(convex_sets, key=lambda members: numbers[members[0]])
    blocks = chain(
        (_convex_set(numbers[members[0]], [solutions[k] for k in members]) for members in ordered),
        (_family(number, family) for number, family in enumerate(families, 1)),
    )
    yield from islice(blocks, _SHOWN)
    if (hidden := len(convex_sets) + len(families) - _SHOWN) > 0:
        yield text(f"{hidden:,} more are in --json.", "dim")


def _headline(points: int, components: int, families: int) -> str:
    if families:
        return f"Infinitely many equilibria: {points:,} single and {families:,} {'families' if families > 1 else 'family'}."
    if components < points:
        return f"Infinitely many equilibria: {components:,} connected set(s), with {points:,} extreme equilibria."
    return f"{points:,} equilibria."


def _convex_set(number: int, members: Sequence[Solution]) -> RenderableType:
    title = f"Equilibrium {number}" if len(members) == 1 else f"Connected set {number}: all of these are equilibria"
    return Group(text(title, "bold"), _profiles(members))


def _profiles(members: Sequence[Solution]) -> RenderableType:
    rows = []
    for who in members[0].strategies:
        mixes = list(dict.fromkeys(member.strategies[who] for member in members))
        payoffs: list[Any] = sorted({member.payoffs[who] for member in members})
        payoff = " to ".join(map(with_decimal, payoffs[:: max(1, len(payoffs) - 1)]))
        lines = ["any mix of", *(f"- {mix(each)}" for each in mixes[:_SHOWN])] if len(mixes) > 1 else [mix(mixes[0])]
        lines += [f"- {len(mixes) - _SHOWN:,} more, in --json"] * (len(mixes) > _SHOWN)
        rows += [(subject(who), lines[0], text(f"payoff {payoff}", "dim")), *(("", line) for line in lines[1:])]
    return grid(rows)


def _family(number: int, family: Family) -> RenderableType:
    rows = []
    for who, (first, *others) in family.support.items():
        symbols = [symbol for symbol, (player, _) in family.variables.items() if player == who]
        chances = [f"{action}: {symbol}" for action, symbol in zip(others, symbols)]
        rows.append(
            (subject(who), ",  ".join([f"{first}: {' - '.join(['1', *symbols])}", *chances]) if others else first)
        )
    return Group(
        text(f"Family {number}: all of these are equilibria", "bold"),
        grid([*rows, ("where", ",  ".join(family.conditions))]),
        text("  For example:"),
        _profiles([family.member]),
    )

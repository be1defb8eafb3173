"""Trials of the team and coalition concepts, in the shapes for which there is a simple reference."""

from fractions import Fraction as F
from itertools import combinations, pairwise

import numpy as np

import equipoise as eq
from references import extreme_equilibria, fraction, game_value, is_only_mix, profile, profiles, real_roots
from soundness.awkward import game, sizes, solve, tables
from soundness.many_players import CLOSE


def _best_near(table, level):
    """A guarantee of a 2×2 team against the last axis, which reaches the level if any does, and passes it if any does.

    For a chance p of the first member, each reply is a line in the second's chance. Which side of the level the best
    guarantee lies on can change only where a line meets the level at an end, or two lines meet at the level.
    """

    def lines(p):
        return (1 - p) * table[0] + p * table[1] - level

    marks = {
        F(0),
        F(1),
        *(p for low, high in zip(lines(0).flat, lines(1).flat) for p in real_roots(0, high - low, low)),
    }
    for j, k in combinations(range(table.shape[-1]), 2):
        low, middle, high = (at[0, j] * at[1, k] - at[0, k] * at[1, j] for at in map(lines, (-1, 0, 1)))
        marks.update(real_roots((low + high) / 2 - middle, (high - low) / 2, middle))
    marks = sorted(p for p in marks if 0 <= p <= 1)
    return level + max(game_value(lines(p)) for p in [*marks, *((a + b) / 2 for a, b in pairwise(marks))])


def _against_one(random):
    (table,) = tables(random, 1, (2, 2, random.randint(1, 4)))
    return table, game([table, table, -table], teams=[["1", "2"], ["3"]])


def team_correlated(random):
    (table,) = tables(random, 1, sizes(random, 4, 3))
    result = solve(game([table, -table, table, -table], teams=[["1", "3"], ["2", "4"]]), "team-correlated")
    merged = table.transpose(0, 2, 1, 3).reshape(table.shape[0] * table.shape[2], -1)
    (x, y), value = profile(result.solutions[0]), game_value(merged)
    assert result.value == value == min(x @ merged) == max(merged @ y)
    assert result.complete == (is_only_mix(x, value - merged.T) and is_only_mix(y, merged - value))


def team_independent(random):
    table, model = _against_one(random)
    result, value = solve(model, "team-independent"), game_value(table.reshape(4, -1))
    assert (result.status == "solved") == (_best_near(table, value) > value - CLOSE)
    assert result.value in (None, value)


def team_maxmin(random):
    table, model = _against_one(random)
    if random.random() < 0.3:  # copies of the replies make the game too large for the exact search, and change nothing
        wide = np.tile(table, 40)
        model = game([wide, wide, -wide], teams=[["1", "2"], ["3"]])
    result = solve(model, "team-maxmin")
    low, high = map(fraction, result.bounds or [result.value] * 2)
    x, y = ([*map(fraction, own)] for own in profile(result.solutions[0]))
    assert abs(min(y @ np.tensordot(x, table, 1)) - low) < CLOSE and _best_near(table, high + CLOSE) <= high + CLOSE


def _gains(stack, pair):
    return np.stack([table - pair[0] @ table @ pair[1] for table in stack], axis=-1)


def _compare_survivors(result, expected):
    assert profiles(result) == expected and (result.status == "none") == (not expected)


def strong_nash(random):
    stack = tables(random, 2, (2, 2))
    expected = {pair for pair in extreme_equilibria(*stack) if _best_near(_gains(stack, pair), 0) <= 0}
    _compare_survivors(solve(game(stack), "strong-nash"), expected)


def strong_nash_correlated(random):
    stack = tables(random, 2, sizes(random, 2, 4))
    expected = {pair for pair in extreme_equilibria(*stack) if game_value(_gains(stack, pair).reshape(-1, 2)) <= 0}
    _compare_survivors(solve(game(stack), "strong-nash", correlated=True), expected)


def strong_nash_of_three(random):
    """Every cell is checked, and a list that is called complete must hold just the cells that pass."""
    stack, expected = tables(random, 3, (2, 2, 2)), set()
    model = game(stack)
    for cell in np.ndindex(2, 2, 2):
        coalitions = [own for size in (1, 2, 3) for own in combinations(range(3), size)]
        moves = [tuple(slice(None) if i in own else a for i, a in enumerate(cell)) for own in coalitions]
        gains = [[(stack[i][move] - stack[i][cell]).ravel() for i in own] for own, move in zip(coalitions, moves)]
        pure, holds = tuple((1 - a, a) for a in cell), all(game_value(np.array(each).T) <= 0 for each in gains)
        assert eq.check(model, pure, "strong-nash", correlated=True).holds == holds
        expected |= {pure} if holds else set()
    result = solve(model, "strong-nash", correlated=True)
    assert {own for own in profiles(result) if all(0 in mix for mix in own)} == expected


def coalition_proof(random):
    stack = tables(random, 2, sizes(random, 2, 4))
    payoffs = {(x, y): x @ stack @ y for x, y in extreme_equilibria(*stack)}
    expected = {pair for pair, own in payoffs.items() if not any((other > own).all() for other in payoffs.values())}
    _compare_survivors(solve(game(stack), "coalition-proof"), expected)


TRIALS = {
    team_correlated: 3,
    team_independent: 4,
    team_maxmin: 4,
    strong_nash: 3,
    strong_nash_correlated: 3,
    strong_nash_of_three: 2,
    coalition_proof: 3,
}

"""Trials of two-player tables. Each draws a game, and asserts that the product says what the reference does."""

from fractions import Fraction as F
from itertools import combinations

import numpy as np

import equipoise as eq
from references import (
    best_mix,
    extreme_equilibria,
    game_value,
    is_nash,
    is_only_mix,
    profile,
    profiles,
    solve_square,
    support,
)
from soundness.awkward import game, mix, padded, sizes, solve, tables, tiny


def minimax(random, shape=None, build=game):
    (table,) = tables(random, 1, shape or sizes(random, 2, 6))
    result, value = solve(build([table, -table]), "minimax"), game_value(table)
    x, y = profile(result.solutions[0])
    assert result.value == value and is_nash([table, -table], (x, y))
    assert result.complete == (is_only_mix(x, value - table.T) and is_only_mix(y, table - value))


def minimax_in_floats(random):
    """Past 64 cells the interior-point method goes first, and past 100 HiGHS starts the simplex method."""
    minimax(random, random.choice([(9, 9), (8, 13), (12, 11), (2, 40), (25, 4)]))


def minimax_by_lifting(random):
    """A heavy diagonal makes every action count. A copy of a row is a second optimum, unless it is nudged."""
    size, nudge = random.randint(64, 70), random.choice([-1, 0, 1]) * tiny(random)
    table = np.array([[F(random.randint(0, 3) + 10**4 * (i == j)) for j in range(size)] for i in range(size)])
    table = np.vstack([table, table[0] + nudge * (np.arange(size) == 1)])
    result = solve(game([table, -table]), "minimax")
    assert is_nash([table, -table], profile(result.solutions[0])) and result.complete == bool(nudge)


def nash(random):
    first, second = stack = tables(random, 2, sizes(random, 2, random.choice([3, 4, 5])))
    stack[1] = random.choice([second] * 4 + [7 - first, first])
    _compare_equilibria(random, stack, extreme_equilibria(*stack))


def nash_padded(random):
    """Large enough for the compiled search, and at times for the best-first one."""
    core, size = tables(random, 2, (4, 4)), random.choice([8, 10, 12, 19])
    expected = {tuple(own + (0,) * (size - 4) for own in pair) for pair in extreme_equilibria(*core)}
    _compare_equilibria(random, padded(random, core, (size, size)), expected)


def nash_irrational(random):
    stack = tables(random, 2, sizes(random, 2, 4))
    scaled = stack * eq.number("sqrt(2)") + eq.number(random.choice(["0", "1/3"]))
    assert profiles(solve(eq.Game.from_arrays(*scaled), "nash")) == extreme_equilibria(*stack)


def _compare_equilibria(random, stack, expected):
    result = solve(game(stack), "nash")
    listed = list(map(profile, result.solutions))
    assert result.complete and set(listed) == expected and len(listed) == len(expected)
    assert {frozenset(listed[k] for k in part) for part in result.details["components"]} == _components(expected)
    objective, table = random.choice([("welfare", stack.sum(axis=0)), ("1", stack[0]), ("2", stack[1])])
    scores, best = {(x, y): x @ table @ y for x, y in expected}, solve(game(stack), "nash", objective=objective)
    optima = {pair for pair in expected if scores[pair] == best.value}
    assert best.value == max(scores.values()) and (not best.complete or profiles(best) == optima)


def _components(pairs):
    parts = set()
    for x, y in pairs:
        touching = {part for part in parts if any(x == a or y == b for a, b in part)}
        parts = parts - touching | {frozenset({(x, y)}).union(*touching)}
    return parts


def stackelberg(random):
    stack, leader = tables(random, 2, random.choice([sizes(random, 2, 5)] * 9 + [(12, 14)])), random.randrange(2)
    leads, follows = (stack[1].T, stack[0].T) if leader else stack
    gains = [follows.T - column for column in follows.T]
    values = list(map(best_mix, leads.T, gains))
    result = solve(model := game(stack), "stackelberg", leader=leader + 1)
    x, y = profile(result.solutions[0])[:: -1 if leader else 1]
    (reply,), value = support(y), max(each for each in values if each is not None)
    assert result.value == value == x @ leads @ y and max(gains[reply] @ x) == 0
    if result.complete:
        assert values.count(value) == 1 and is_only_mix(x, [*gains[reply], value - leads[:, reply]])
    x, y = mix(random, len(leads)), mix(random, len(follows.T))
    verdict = eq.check(model, [y, x] if leader else [x, y], "stackelberg", leader=leader + 1)
    assert verdict.holds == (x @ follows @ y == max(x @ follows) and x @ leads @ y == value)


def ess(random):
    (table,) = tables(random, 1, sizes(random, 1, 5) * 2)
    table = random.choice([table, table, table + table.T, table - table.T - np.diag(table.diagonal() ** 2)])
    candidates = set(_level_mixes(table, range(len(table))))
    expected = {x for x in candidates if _is_stable(table, x)}
    result = solve(model := game([table, table.T]), "ess")
    assert result.complete and profiles(result) == {(x, x) for x in expected}
    assert (result.status == "none") == (not expected)
    x = random.choice([*sorted(candidates), mix(random, len(table))])
    verdict = eq.check(model, [x, x], "ess")
    assert verdict.holds == (x in expected)
    if not verdict.holds:
        y = tuple(verdict.deviation.strategies["1"].values())
        assert y != x and (y @ table @ x, y @ table @ y) >= (x @ table @ x, x @ table @ y)


def _level_mixes(table, actions):
    """For each set of the actions, the mix on it against which all of the set earn the same, if there is just one."""
    for own in (own for size in range(len(actions)) for own in combinations(actions, size + 1)):
        solved = solve_square([[*table[i, list(own)], -1, 0] for i in own] + [[1] * len(own) + [0, 1]])
        if solved and min(solved[:-1]) >= 0:
            yield tuple(dict(zip(own, solved)).get(i, 0) for i in range(len(table)))


def _is_stable(table, x):
    """(y - x)·A(y - x) must be negative on each face of the best replies that misses x. It peaks at a level mix."""
    earned, steps = table @ x, np.eye(len(x), dtype=int) - np.array(x)
    best, form = {i for i in range(len(x)) if earned[i] == max(earned)}, steps @ (table + table.T) @ steps.T
    return support(x) <= best and all(
        y @ form @ y < 0 for dropped in support(x) for y in _level_mixes(form, sorted(best - {dropped}))
    )


TRIALS = {
    minimax: 20,
    minimax_in_floats: 4,
    minimax_by_lifting: 0.3,
    nash: 20,
    nash_padded: 1.5,
    nash_irrational: 2,
    stackelberg: 12,
    ess: 12,
}

"""Slow, plain references in fractions. They share no code with the product."""

from fractions import Fraction
from itertools import combinations, product
from math import isqrt, prod

import numpy as np


def solve_square(rows):
    """Gauss-Jordan on an augmented matrix; None if it is singular."""
    rows = [[Fraction(entry) for entry in row] for row in rows]
    for k in range(len(rows)):
        pivot = next((i for i in range(k, len(rows)) if rows[i][k]), None)
        if pivot is None:
            return None
        rows[k], rows[pivot] = rows[pivot], rows[k]
        rows[k] = [entry / rows[k][k] for entry in rows[k]]
        rows = [row if i == k else [a - row[k] * b for a, b in zip(row, rows[k])] for i, row in enumerate(rows)]
    return [row[-1] for row in rows]


def simplex(objective, rows, limits):
    """The most of objective·x with rows·x <= limits and x >= 0, by Bland's rule. No limit may be negative."""
    table = [[*map(Fraction, row), Fraction(limit)] for row, limit in zip(rows, limits)]
    table.append([*(-Fraction(worth) for worth in objective), Fraction(0)])
    outside, inside = list(range(len(objective))), [len(objective) + i for i in range(len(rows))]
    while gaining := [j for j, cost in enumerate(table[-1][:-1]) if cost < 0]:
        j = min(gaining, key=outside.__getitem__)
        _, _, i = min((row[-1] / row[j], inside[i], i) for i, row in enumerate(table[:-1]) if row[j] > 0)
        pivot, table[i][j] = table[i][j], 1
        table[i] = [entry / pivot for entry in table[i]]
        for k, row in enumerate(table):
            if k != i and (factor := row[j]):
                row[j] = 0
                table[k] = [a - factor * b for a, b in zip(row, table[i])]
        inside[i], outside[j] = outside[j], inside[i]
    return table[-1][-1]


def best_mix(objective, gains):
    """The most of objective·p over distributions p at which no row of gains is positive; None if there are none."""
    shift = 1 - min(objective)
    most = simplex([worth + shift for worth in objective], [[1] * len(objective), *gains], [1] + [0] * len(gains))
    return most - shift if most else None


def game_value(table):
    """The most that a mix of rows guarantees."""
    shift = 1 - min(map(min, table))
    return 1 / simplex([1] * len(table[0]), [[x + shift for x in row] for row in table], [1] * len(table)) - shift


def is_only_mix(mix, gains):
    """Whether no other distribution keeps every gain from being positive. Another would have more of something."""
    used = sorted(support(mix))
    units, within = np.eye(len(used), dtype=int).tolist(), [[row[k] for k in used] for row in gains]
    return best_mix([int(chance == 0) for chance in mix], gains) == 0 and all(
        best_mix(unit, within) == mix[k] for unit, k in zip(units, used)
    )


def real_roots(a, b, c):
    """Those of a·x² + b·x + c: exact if rational, and otherwise to 400 digits."""
    if not a:
        return [Fraction(-c) / b] if b else []
    b, c = Fraction(b) / a, Fraction(c) / a
    if (square := b * b - 4 * c) < 0:
        return []
    root = Fraction(isqrt(square.numerator * square.denominator * 10**800), square.denominator * 10**400)
    return [(-b - root) / 2, (-b + root) / 2]


def fraction(number):
    """A number of the product's as a fraction: exact if rational, and otherwise to 400 digits."""
    return number.enclosure(1400)[0] if hasattr(number, "enclosure") else Fraction(number)


def vertices(replies):
    """Every mix of rows that is a vertex of the best-reply polyhedron, with its best replies."""
    height, width = len(replies), len(replies[0])
    found = {}
    for size in range(1, min(height, width) + 1):
        for rows, columns in product(combinations(range(height), size), combinations(range(width), size)):
            solved = solve_square([[*(replies[i][j] for i in rows), -1, 0] for j in columns] + [[1] * size + [0, 1]])
            if solved and min(solved[:-1]) >= 0:
                mix = tuple(dict(zip(rows, solved)).get(i, 0) for i in range(height))
                values = [sum(p * row[j] for p, row in zip(mix, replies)) for j in range(width)]
                if max(values) == solved[-1]:
                    found[mix] = {j for j in range(width) if values[j] == solved[-1]}
    return found


def extreme_equilibria(first, second):
    rows, columns = vertices(np.asarray(second).tolist()), vertices(np.asarray(first).T.tolist())
    return {(x, y) for x in rows for y in columns if support(x) <= columns[y] and support(y) <= rows[x]}


def support(mix):
    return {action for action, chance in enumerate(mix) if chance != 0}


def action_values(table, profile, player):
    values = [0] * table.shape[player]
    for cell in np.ndindex(table.shape):
        values[cell[player]] += table.item(cell) * prod(
            mix[a] for i, (mix, a) in enumerate(zip(profile, cell)) if i != player
        )
    return values


def is_nash(tables, profile):
    values = [action_values(table, profile, player) for player, table in enumerate(tables)]
    return all(own[action] == max(own) for own, mix in zip(values, profile) for action in support(mix))


def profile(solution):
    return tuple(tuple(strategy.values()) for strategy in solution.strategies.values())


def profiles(result):
    return {profile(solution) for solution in result.solutions}

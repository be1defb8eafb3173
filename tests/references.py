"""Slow, plain references in fractions. They share no code with the product."""

from fractions import Fraction
from itertools import combinations, product
from math import prod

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

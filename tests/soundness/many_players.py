"""Trials of the concepts of tables that take any number of players."""

from fractions import Fraction as F
from functools import cache
from itertools import pairwise, permutations, product

import numpy as np

import equipoise as eq
from references import (
    action_values,
    best_mix,
    fraction,
    game_value,
    is_nash,
    is_only_mix,
    profile,
    profiles,
    real_roots,
    support,
)
from soundness.awkward import game, mix, padded, sizes, solve, tables

CLOSE = F(1, 10**200)  # far below any gap that the payoffs can make, and far above the error of an irrational root


def _any_game(random, most):
    shape = sizes(random, *random.choice([(1, most), (2, most), (2, most), (2, most), (3, 2), (3, 2), (3, most - 1)]))
    return tables(random, len(shape), shape)


def pure_nash(random):
    stack = _any_game(random, 5)
    cells = product(*(map(tuple, np.eye(size, dtype=int).tolist()) for size in stack.shape[1:]))
    expected, result = {cell for cell in cells if is_nash(stack, cell)}, solve(model := game(stack), "pure-nash")
    assert result.complete and profiles(result) == expected and (result.status == "none") == (not expected)
    mixes = [mix(random, size) for size in stack.shape[1:]]
    values = [action_values(table, mixes, player) for player, table in enumerate(stack)]
    regrets = [max(own) - np.dot(own, chances) for own, chances in zip(values, mixes)]
    assert list(eq.check(model, mixes, "nash").regrets.values()) == regrets


def dominance(random):
    stack = _any_game(random, 5)
    if random.random() < 0.3:
        stack = padded(random, stack, [size + 2 for size in stack.shape[1:]])
    alive, before = [list(range(size)) for size in stack.shape[1:]], None
    while alive != before:
        before = alive
        own = [np.moveaxis(t[np.ix_(*alive)], i, 0).reshape(len(alive[i]), -1) for i, t in enumerate(stack)]
        alive = [[a for a, row in zip(left, rows) if game_value(rows - row) == 0] for left, rows in zip(alive, own)]
    survivors = solve(game(stack), "dominance").details["survivors"]
    assert [[int(name) - 1 for name in names] for names in survivors.values()] == alive


def _switches(stack, sees_advice):
    for player, table in enumerate(stack):
        advice = np.indices(table.shape)[player]
        for instead in range(table.shape[player]):
            gain = table.take([instead], axis=player) - table
            yield from (gain * (advice == told) for told in np.unique(advice)) if sees_advice else [gain]


def _compare_optimum(random, stack, concept, gains):
    total, gains = stack.sum(axis=0), [gain.ravel() for gain in gains]
    objective, sign, table = random.choice(
        [("welfare", 1, total), ("worst", -1, total), ("1", 1, stack[0]), (f"worst:{len(stack)}", -1, stack[-1])]
    )
    result, best = solve(model := game(stack), concept, objective=objective), best_mix(sign * table.ravel(), gains)
    assert (result.status == "none") == (best is None)
    if best is not None:
        joint = [result.solutions[0].joint.get(cell, 0) for cell in product(*model.actions)]
        assert result.value == sign * best == table.ravel() @ joint and max(np.array(gains) @ joint) <= 0
        assert result.complete == is_only_mix(joint, [*gains, best - sign * table.ravel()])
    joint = mix(random, total.size)
    verdict = eq.check(model, dict(zip(product(*model.actions), joint)), concept)
    assert verdict.holds == (max(np.array(gains) @ joint) <= 0)


def _mediated_game(random):
    if random.random() < 0.2:
        (table,) = tables(random, 1, sizes(random, 2, 4))
        return np.array([table, random.choice([0, F(1, 3)]) - table])
    return tables(random, 2, (4, 4)) if random.random() < 0.05 else _any_game(random, 3)


def correlated(random):
    stack = _mediated_game(random)
    _compare_optimum(random, stack, "correlated", _switches(stack, sees_advice=True))


def coarse_correlated(random):
    stack = tables(random, 2, (6, 6)) if random.random() < 0.05 else _mediated_game(random)
    _compare_optimum(random, stack, "coarse-correlated", _switches(stack, sees_advice=False))


class Demanding(eq.JointConcept):
    """Coarse correlation, in which each player could also walk away with the payoff of the first cell."""

    name = "demanding"

    def gains(self, game, play):
        for player, table in zip(game.players, game.payoffs):
            yield eq.Gain(player, "walking away", table.reshape(-1)[0] - play.payoff(player))
            for action in play.actions(player):
                yield eq.Gain(player, action, play.switched(player, action).payoff(player) - play.payoff(player))

    @eq.hookimpl
    def equipoise_concepts(self):
        return [self]


def linear_gains(random):
    """It needs `Demanding` to be registered."""
    stack = _mediated_game(random)
    gains = [*_switches(stack, sees_advice=False), *(table.flat[0] - table for table in stack)]
    _compare_optimum(random, stack, Demanding.name, gains)


def three_player_nash(random, shape=(2, 2, 2)):
    """A point is each player's chance of their second action."""
    core = tables(random, 3, (2, 2, 2))
    result, cube = solve(game(padded(random, core, shape)), "nash"), _Cube(core)
    families = result.details["families"]
    listed, members = (list(map(_point, each)) for each in (result.solutions, [f.member for f in families]))
    assert result.complete and all(map(cube.is_equilibrium, listed + members)) and len(set(listed)) == len(listed)
    for point in cube.telling_points():
        is_in_family = any(_is_in(family, point) for family in families)
        if cube.is_equilibrium(point):
            assert is_in_family or any(max(abs(np.subtract(point, own))) < CLOSE for own in listed), point
        else:
            assert not is_in_family, point
    for member in members:
        moved = (
            cube.completions(member, k, member[k] + step) for k in range(3) for step in (F(1, 10**150), -F(1, 10**150))
        )
        assert any(cube.is_equilibrium(p) and _supports(p) == _supports(member) for own in moved for p in own)


def three_player_nash_padded(random):
    """Past eight cells, subdivision in floats goes before exact algebra."""
    three_player_nash(random, random.choice([(3, 2, 2), (2, 3, 3)]))


def _point(solution):
    assert all(chance == 0 for own in profile(solution) for chance in own[2:])
    return tuple(fraction(own[1]) for own in profile(solution))


def _supports(point):
    return [support((1 - p, p)) for p in point]


def _is_in(family, point):
    if [{int(name) - 1 for name in own} for own in family.support.values()] != _supports(point):
        return False
    values = {name: point[int(who) - 1] for name, (who, _) in family.variables.items()}
    for left, relation, right in (condition.rsplit(" ", 2) for condition in family.conditions):
        excess = eval(left, {}, values) - int(right)
        if (excess > CLOSE and relation != ">=") or (excess < -CLOSE and relation != "<="):
            return False
    return True


class _Cube:
    """A 2×2×2 game, as each player's advantage of their second action, which is bilinear in the others' chances."""

    def __init__(self, stack):
        self.corners = [table.take(1, axis=i) - table.take(0, axis=i) for i, table in enumerate(stack)]
        self.advantage = cache(self._advantage)

    def _advantage(self, player, p, q):
        (a, b), (c, d) = self.corners[player]
        return (1 - p) * (a + q * (b - a)) + p * (c + q * (d - c))

    def at(self, player, point):
        return self.advantage(player, *point[:player], *point[player + 1 :])

    def is_equilibrium(self, point):
        return all(0 <= p <= 1 for p in point) and all(
            (p == 1 or self.at(i, point) < CLOSE) and (p == 0 or self.at(i, point) > -CLOSE)
            for i, p in enumerate(point)
        )

    def line(self, player, point, free):
        """The player's advantage where the free player's chance is 0, and its slope in that chance."""
        low, high = (self.at(player, _with(point, free, end)) for end in (0, 1))
        return low, high - low

    def completions(self, point, fixed, chance):
        """With one chance set, each other is kept, or made to leave one of the other players indifferent."""
        points = {_with(point, fixed, chance)}
        for free in [k for k in range(3) if k != fixed] * 2:
            lines = [(own, self.line(player, own, free)) for own in points for player in range(3) if player != free]
            points |= {
                _with(own, free, -low / slope) for own, (low, slope) in lines if slope and 0 <= -low / slope <= 1
            }
        return points

    def telling_points(self):
        """Every isolated equilibrium is among these, and so are points on and off the families."""
        marks = [{F(0), F(1)} for _ in range(3)]
        for (player, free), corner in product(permutations(range(3), 2), product((0, 1), repeat=3)):
            marks[free] |= {p for p in real_roots(0, *self.line(player, corner, free)[::-1]) if 0 < p < 1}
        grids = [own | {(a + b) / 2 for a, b in pairwise(sorted(own))} for own in marks]
        points = set(product(*grids))
        for fixed in range(3):
            low, middle, high = (self._mismatch(fixed, p) for p in (-1, 0, 1))
            for p in real_roots((low + high) / 2 - middle, (high - low) / 2, middle):
                points |= self.completions((F(1, 2),) * 3, fixed, p) if 0 < p < 1 else set()
        return points

    def _mismatch(self, fixed, chance):
        """The fixed player's advantage where both others are indifferent, cleared of fractions: a quadratic."""
        one, other = (k for k in range(3) if k != fixed)
        (a, b), (c, d) = (self.line(*pair) for pair in [(other, (chance,) * 3, one), (one, (chance,) * 3, other)])
        return np.array([b + a, -a]) @ self.corners[fixed] @ [d + c, -c]


def _with(point, place, chance):
    return (*point[:place], chance, *point[place + 1 :])


TRIALS = {
    pure_nash: 6,
    dominance: 8,
    correlated: 10,
    coarse_correlated: 8,
    linear_gains: 8,
    three_player_nash: 8,
    three_player_nash_padded: 4,
}

"""Payoffs that are meant to trip a solver, as arrays of fractions."""

from fractions import Fraction as F
from math import prod

import numpy as np

import equipoise as eq

SECONDS = 60


class Undecided(Exception):
    """The product claimed nothing, which is not false."""


def solve(model, concept, **options):
    result = eq.solve(model, concept, time_limit=SECONDS, **options)
    assert not [note for note in result.notes if " failed: " in note], result.notes
    if result.status == "undecided":
        assert not result.complete
        raise Undecided(" ".join(result.notes))
    return result


def tiny(random):
    return F(1, 10 ** random.choice([7, 9, 12, 14, 16, 18, 21, 25]))


def style(random):
    """A function that draws payoffs of one awkward kind."""
    spread, nudge = random.choice([1, 1, 2, 5]), tiny(random)

    def tied():
        return F(random.randint(-spread, spread))

    def nearly_tied():
        return tied() + random.randint(-1, 1) * nudge

    return random.choice(
        [
            tied,
            tied,
            nearly_tied,
            nearly_tied,
            lambda: F(random.randint(0, 1)),
            lambda: F(random.randint(-999, 999)),
            lambda: tied() + random.randint(-1, 1) * tiny(random),
            lambda: tied() * 10**30,
            lambda: tied() / 10**30,
            lambda: tied() + 10**30,
            lambda: tied() * F(10) ** random.choice([-30, 0, 0, 30]),
            lambda: F(
                random.choice([-1, 0, 1]) * (2 ** random.choice([30, 31, 60, 61, 62, 63]) - random.randint(0, 2))
            ),
            lambda: F(random.randint(-9, 9), 10),
            lambda: F(random.gauss(0, 1)),
            lambda: F(random.randint(-50, 50), random.randint(1, 97)),
        ]
    )


def tables(random, count, shape):
    """One table for each of `count` players, at times with a repeated action or one huge outlier."""
    draw = style(random)
    stack = np.array([draw() for _ in range(count * prod(shape))], dtype=object).reshape(count, *shape)
    for axis, size in enumerate(shape):
        if random.random() < 0.15:
            along = np.moveaxis(stack, axis + 1, 0)
            along[random.randrange(size)] = along[random.randrange(size)]
    if random.random() < 0.1:
        stack.flat[random.randrange(stack.size)] = F(random.choice([-1, 1]) * 10**30)
    return stack


def sizes(random, players, most):
    return [1 if random.random() < 0.07 else random.randint(2, most) for _ in range(players)]


def padded(random, stack, shape):
    """The game with further actions, each a shade worse than a mix of two others, so no equilibrium plays them."""
    for player, size in enumerate(shape):
        actions, core = list(np.moveaxis(stack, player + 1, 0)), stack.shape[player + 1]
        while len(actions) < size:
            added, share = random.choice(actions[:core]).copy(), F(random.randint(1, 3), 4)
            one, other = (random.choice(actions[:core])[player] for _ in range(2))
            added[player] = share * one + (1 - share) * other - random.choice([F(1, 8), tiny(random)])
            actions.append(added)
        stack = np.moveaxis(np.array(actions), 0, player + 1)
    return stack


def as_typed(stack):
    """Floats where a user would have floats: short decimals, or numbers that are too long to be anything else."""
    numbers = set(stack.flat)
    is_decimal = all(10 % x.denominator == 0 and abs(x) < 1000 for x in numbers)
    is_binary = all(F(float(x)) == x for x in numbers) and len({abs(x) for x in numbers if x.denominator > 2**40}) > 3
    return stack.astype(float) if is_decimal or is_binary else stack


def game(stack, **names):
    return eq.Game.from_arrays(*as_typed(np.array(stack)), **names)


def mix(random, size):
    weights = [random.choice([0, 0, 1, 2]) for _ in range(size)]
    weights[random.randrange(size)] += 1
    return tuple(F(weight, sum(weights)) for weight in weights)

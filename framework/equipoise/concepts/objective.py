"""What `--objective` asks to maximise: the total payoff, or one player's."""

from collections.abc import Sequence

import numpy as np

from equipoise.errors import unknown
from equipoise.exact.numbers import Number
from equipoise.models.game import Game
from equipoise.models.labels import player_name, tidy


def counted_players(game: Game, objective: object) -> Sequence[int]:
    """The players whose payoffs add up to the objective."""
    if tidy(objective) in game.players:
        return [game.players.index(tidy(objective))]
    if tidy(objective).lower() != "welfare":
        raise unknown("objective", objective, ["welfare", *game.players])
    return range(len(game.players))


def objective_name(game: Game, objective: object) -> str:
    return f"payoff to {player_name(tidy(objective))}" if tidy(objective) in game.players else "total payoff"


def best_cell_value(game: Game, objective: object) -> Number:
    """No profile does better than the best single cell."""
    first, *others = (game.payoffs[player] for player in counted_players(game, objective))
    total = sum(others, start=first).reshape(-1)
    return total[int(np.argmax(total.numerators))]

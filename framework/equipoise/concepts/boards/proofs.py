"""Checking a strategy against every reply, with nothing taken from the search but its moves.

The check asks for the player's moves in a fixed order, so the list of its answers is the whole strategy. That list is
the proof that a record holds.
"""

from collections.abc import Callable, Sequence
from functools import cache

from equipoise.budget import checkpoint
from equipoise.errors import Rejected, quote
from equipoise.models.boards.game import DRAW, BoardGame, State
from equipoise.models.boards.order import OPPONENT, PLAYERS
from equipoise.models.boards.placement import Placement, Stones, is_placement

Choose = Callable[[State], str]


def guarantors(outcome: str) -> tuple[str, ...]:
    """Who needs a strategy to prove an outcome."""
    return PLAYERS if outcome == DRAW else (outcome,)


def check_proof(game: BoardGame, player: str, outcome: str, moves: Sequence[str]) -> None:
    remaining = iter(moves)

    def choose(state: State) -> str:
        if (move := next(remaining, None)) is None:
            raise Rejected(f"The strategy of {player} has too few moves.")
        return move

    check_strategy(game, player, outcome, choose)
    if next(remaining, None) is not None:
        raise Rejected(f"The strategy of {player} has moves left over.")


def check_strategy(game: BoardGame, player: str, outcome: str, choose: Choose) -> None:
    """Raise `Rejected` unless the player, moving as `choose` says, gets at least this outcome."""
    if is_placement(game.rules) and not game.rules.gravity:
        _check_by_zones(game, game.rules, player, outcome, choose)
    else:
        _check_every_reply(game, player, outcome, choose)


def _check_every_reply(game: BoardGame, player: str, outcome: str, choose: Choose) -> None:
    is_open: dict[State, bool] = {}
    stack = [(game.start, True)]
    while stack:
        state, is_entered = stack.pop()
        if not is_entered:
            is_open[state] = False
        elif state in is_open:
            if is_open[state] and outcome != DRAW:
                raise Rejected(f"The strategy of {player} lets play go round in a circle.")
        elif ending := game.outcome(state):
            if ending not in (player, outcome):
                raise _beaten(player)
            is_open[state] = False
        else:
            checkpoint("checking a strategy")
            options, is_open[state] = game.options(state), True
            moves = [_legal(choose(state), list(options))] if game.mover(state) == player else options
            stack += [(state, False), *((options[move], True) for move in moves)]


def _check_by_zones(game: BoardGame, rules: Placement, player: str, outcome: str, choose: Choose) -> None:
    """An extra stone never does its owner harm, so replies on cells that a strategy does not need are all alike."""
    own, rival = PLAYERS.index(player), OPPONENT[player]

    @cache
    def zone(stones: Stones, turn: int) -> int:
        """Empty cells such that the strategy would succeed even if the rival were given all the others."""
        checkpoint("checking a strategy")
        empty = rules.full & ~(stones[0] | stones[1])
        dangers = [line & empty for line in rules.lines[1 - own] if not line & stones[own]]
        has_won = any(line & stones[own] == line for line in rules.lines[own])
        if not all(dangers) or not (empty or has_won or outcome == DRAW):
            raise _beaten(player)
        needed = 0
        if has_won or (outcome == DRAW and not dangers):
            for danger in dangers:
                needed |= 0 if danger & needed else danger & -danger
            return needed
        state, later = State(stones, turn), game.order.following(turn)
        if game.mover(state) == player:
            move = _legal(choose(state), rules.names(empty))
            return zone(rules.play(stones, move, player), later) | rules.bits[move]
        while empty:
            answer = zone(rules.play(stones, rules.cells[empty.bit_length() - 1], rival), later)
            needed, empty = needed | answer, empty & answer
        return needed

    zone(*game.start)


def _legal(move: str, moves: Sequence[str]) -> str:
    if move not in moves:
        raise Rejected(f"The strategy makes the illegal move {quote(move)}.")
    return move


def _beaten(player: str) -> Rejected:
    return Rejected(f"The strategy of {player} can be made to fall short.")

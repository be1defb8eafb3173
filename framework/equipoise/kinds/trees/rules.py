"""Trees from plain Python rules."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from equipoise.core.labels import as_list, index_of
from equipoise.core.rules import (
    EVERYTHING,
    After,
    Chance,
    End,
    Lottery,
    Pay,
    Rules,
    Simultaneous,
    Turn,
    final_payoffs,
    hashable,
    odds,
    shares,
    spelled,
)
from equipoise.errors import InputError, TooLarge, quote
from equipoise.kinds.trees.building import Builder
from equipoise.kinds.trees.parts import CHANCE

MAX_DEPTH = 20_000
_NAMED_DEPTH, _LAST_MOVES, _LONGEST_NAME = 12, 4, 80


@dataclass(frozen=True)
class _PartlyChosen:
    """A simultaneous move at which the first players have chosen. The others do not see that."""

    state: object
    movers: list[tuple[int, list[object]]]
    """Each mover's information set and actions."""
    chosen: tuple[object, ...] = ()


def unfold(builder: Builder, rules: Rules, start: object, after: After | None) -> None:
    """Add every node that the rules lead to. Without `after`, a state is `start` followed by the moves so far."""
    _Unfolding(builder, rules, start, after).run()


def place(path: Sequence[object]) -> str:
    shown = list(map(spelled, path[-_NAMED_DEPTH:]))
    if len(path) > _NAMED_DEPTH:
        shown.insert(0, "...")
    return f"after the moves {quote(', '.join(shown), 200)}" if path else "at the start"


class _Unfolding:
    """Walks the rules depth first, without recursion."""

    def __init__(self, builder: Builder, rules: Rules, start: Any, after: After | None) -> None:
        self.builder, self.rules, self.start, self.after = builder, rules, start, after
        self.path: list[object] = []
        self.pending: list[tuple[int, object, object]] = []  # the path's length, where a move is made, and the move
        self.visits = 0
        self.state_hashes: set[int] = set()

    def run(self) -> None:
        try:
            self._arrive(self.start)
            while self.pending:
                depth, source, move = self.pending.pop()
                del self.path[depth:]
                self._follow(source, move)
        except TooLarge as error:
            raise TooLarge(f"{place(self.path)}: {error}{self._advice()}") from None
        except InputError as error:
            raise type(error)(f"{place(self.path)}: {error}") from None

    def _follow(self, source: object, move: object) -> None:
        if isinstance(source, Lottery):
            self.path.append(_outcome_name(move))
            self._arrive(move)
        elif not isinstance(source, _PartlyChosen):
            self._move(source, move)
        elif len(chosen := (*source.chosen, move)) == len(source.movers):
            self._move(source.state, chosen)
        else:
            self._add(*source.movers[len(chosen)], _PartlyChosen(source.state, source.movers, chosen), [])

    def _move(self, state: object, move: object) -> None:
        self.path.append(move)
        self._arrive(self.after(state, move) if self.after else (*self.start, *self.path))

    def _arrive(self, outcome: object) -> None:
        if len(self.path) > MAX_DEPTH:
            raise TooLarge(f"A play goes on past the limit of {MAX_DEPTH:,} moves. Check that every play ends.")
        paid = []
        while isinstance(outcome, Pay):
            paid.append(outcome.payoffs)
            outcome = outcome.then
        if isinstance(outcome, End):
            self._add(None, [], None, [*paid, outcome.payoffs])
        elif isinstance(outcome, Lottery):
            picks, chances = odds(outcome.outcomes, outcome.chances)
            self._add(self._chance_set(list(map(_outcome_name, picks)), chances), picks, outcome, paid)
        else:
            self._rule(outcome, paid)

    def _rule(self, state: object, paid: list[object]) -> None:
        ruling, source = self.rules(state), None  # a history is made again from the path, which saves memory
        if self.after:
            source = state
            with suppress(TypeError):  # the states of a tree need not be hashable
                self.state_hashes.add(hash(state))
                self.visits += 1
        if isinstance(ruling, Turn):
            self._add(*self._player_set(ruling, state), source, [*paid, ruling.payoffs])
        elif isinstance(ruling, Simultaneous):
            movers = [self._player_set(turn, state) for turn in ruling.turns()]
            self._add(*movers[0], _PartlyChosen(source, movers), [*paid, ruling.payoffs])
        elif isinstance(ruling, Chance):
            moves, chances = odds(ruling.moves)
            self._add(self._chance_set(list(map(spelled, moves)), chances), moves, source, [*paid, ruling.payoffs])
        else:
            self._add(None, [], None, [*paid, final_payoffs(ruling)])

    def _player_set(self, turn: Turn, state: object) -> tuple[int, list[object]]:
        player, moves = index_of(turn.player, self.builder.players, "player"), as_list(turn.actions, "actions")
        key: Hashable
        if turn.knows is EVERYTHING:
            key, name = object(), self._name(state)
        else:
            key, name = hashable(turn.knows), spelled(turn.knows)
        return self.builder.information_set(player, key, name, list(map(spelled, moves))), moves

    def _name(self, state: object) -> str:
        """A set whose player sees everything is named after the author's state, or else after the latest moves."""
        if self.after and 0 < len(name := spelled(state)) <= _LONGEST_NAME and " at 0x" not in name:
            return name
        if len(self.path) > _NAMED_DEPTH:
            return f"move {len(self.path) + 1}, after {spelled(tuple(self.path[-_LAST_MOVES:]))}"
        return spelled(tuple(self.path)) or "start"

    def _chance_set(self, names: list[str], chances: Sequence[object]) -> int:
        return self.builder.information_set(CHANCE, object(), "", names, chances)

    def _add(self, at: int | None, moves: list[object], source: object, paid: list[object]) -> None:
        """Add a node with all that is paid on getting there, and queue its moves."""
        amounts = [shares(payoffs, self.builder.players) for payoffs in paid if payoffs is not None]
        outcome = None
        if amounts:
            outcome = self.builder.outcome(amounts[0], "", self.path[-_NAMED_DEPTH - 1 :], amounts[1:])
        self.builder.add(at, outcome)
        depth = len(self.path)
        self.pending += [(depth, source, move) for move in reversed(moves)]

    def _advice(self) -> str:
        if self.visits <= 2 * len(self.state_hashes):
            return ""
        return (
            f" Its states repeat: {self.visits:,} nodes so far hold only {len(self.state_hashes):,} different ones. "
            "If the players see the state, give the same rules to StateGame.from_rules, which keeps each state once."
        )


def _outcome_name(outcome: object) -> str:
    while isinstance(outcome, Pay):
        outcome = outcome.then
    return "end" if isinstance(outcome, End) else "lottery" if isinstance(outcome, Lottery) else spelled(outcome)

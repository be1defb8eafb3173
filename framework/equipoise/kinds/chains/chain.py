"""Finite Markov chains with rational probabilities."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from equipoise.core.frames import frame_states
from equipoise.core.labels import labels
from equipoise.core.printable import Printable
from equipoise.errors import InputError, quote, unknown
from equipoise.exact.arrays import Array, ExactArray
from equipoise.exact.numbers import ratio
from equipoise.exact.parsing import named_values
from equipoise.exact.reading import as_table, read_cells
from equipoise.exact.sparse import SparseMatrix
from equipoise.kinds.chains.exploring import Step, explore, graph_steps
from equipoise.kinds.chains.reading import columns_sum_to_one
from equipoise.kinds.chains.walkers import Walkers

if TYPE_CHECKING:
    import networkx

_SEVERAL = (list, set, frozenset, range, Iterator)
_FOLDED = "Placements that a symmetry of the graph exchanges count as one state."


@dataclass(frozen=True, eq=False, repr=False)
class Chain(Printable):
    """State i goes to state j with a chance proportional to `weights[i, j]`.

    Constructors take `target` as one state, a list or set of states, or a function that says whether a state is one.
    They take `rewards` as a mapping by state, or as a function of the state.
    """

    states: tuple[str, ...]
    weights: SparseMatrix
    start: int
    is_target: Array
    notes: tuple[str, ...] = ()
    has_target: bool = True
    """Whether a target was given, even one that no state meets."""
    rewards: ExactArray | None = None
    """What is received at each step from each state."""

    @classmethod
    def from_step(cls, start: Hashable, step: Step, target: object = None, *, rewards: object = None) -> Chain:
        """The states that can be reached from `start`. `step(state)` gives each next state with its probability."""
        if not isinstance(start, Hashable):
            raise InputError(f"The state {quote(start)} cannot be a dictionary key. Use tuples in place of lists.")
        return cls._explored([start], step, start, target, rewards, lists_all=False)

    @classmethod
    def from_transitions(
        cls, transitions: Mapping[Any, object], start: Hashable = None, target: object = None, *, rewards: object = None
    ) -> Chain:
        """From `{state: {next state: probability}}`. The start is by default the first state."""
        if not isinstance(transitions, Mapping) or not transitions:
            raise InputError('The transitions must be like {"a": {"a": "1/2", "b": "1/2"}, "b": {"b": 1}}.')

        def step(state: Hashable) -> Any:
            if state not in transitions:
                hint = unknown("state", state, map(str, transitions))
                raise InputError(f"{hint} Every state that is entered needs its own transitions.")
            return transitions[state]

        start = next(iter(transitions)) if start is None else start
        try:
            return cls._explored(list(transitions), step, start, target, rewards)
        except InputError as error:
            if ("sum to" in str(error) or "no way out" in str(error)) and columns_sum_to_one(transitions):
                raise InputError(
                    f"{str(error).partition(' Write')[0]} Each column sums to 1, so the matrix may be transposed: "
                    "a row must hold the chances of going from its state."
                ) from None
            raise

    @classmethod
    def from_matrix(
        cls,
        matrix: object,
        states: Iterable[Hashable] | None = None,
        start: Hashable = None,
        target: object = None,
        *,
        rewards: object = None,
    ) -> Chain:
        """From a square matrix, dense or sparse, whose rows sum to 1. Unnamed states are 0, 1, 2 and so on.

        A DataFrame's labels name the states, and match its columns to its rows.
        """
        matrix, states = frame_states(matrix, None if states is None else list(states))
        table = matrix.tocsr() if hasattr(matrix, "tocsr") else as_table(matrix)
        names = list(range(table.shape[0] if table.ndim else 0) if states is None else states)
        if table.shape != (len(names), len(names)) or len(set(names)) < len(names):
            raise InputError(f"The matrix has shape {table.shape}. It must be square, with one distinct name per row.")
        if not isinstance(table, np.ndarray):
            ends, columns, chances = table.indptr.tolist(), table.indices.tolist(), list(table.data)
            rows = [[(names[columns[k]], chances[k]) for k in range(*span)] for span in pairwise(ends)]
        else:
            rows = [[(names[j], row[j]) for j in np.flatnonzero(row != 0).tolist()] for row in table]
        if isinstance(rewards, list | tuple | np.ndarray):
            if len(rewards) != len(names):
                raise InputError(f"There are {len(names)} states but {len(rewards)} rewards. Give one for each.")
            rewards = dict(zip(names, rewards))
        return cls.from_transitions(dict(zip(names, rows)), start, target, rewards=rewards)

    @classmethod
    def from_graph(
        cls,
        graph: networkx.Graph,
        start: Hashable = None,
        target: object = None,
        weight: str = "weight",
        *,
        rewards: object = None,
    ) -> Chain:
        """A random walk on a networkx graph, which takes each edge in proportion to its weight."""
        steps = graph_steps(graph, weight)
        start = next(iter(steps)) if start is None else start
        return cls._explored(list(steps), steps.__getitem__, start, target, rewards, normalised=False)

    @classmethod
    def of_walkers(cls, graph: networkx.Graph, starts: object, weight: str = "weight", fold: bool = True) -> Chain:
        """Identical walkers, one for each node in `starts`, who all step at once. The target is to be on one node.

        A state is a multiset of nodes. With `fold`, states that a symmetry of the graph exchanges become one.
        """
        walkers = Walkers(graph_steps(graph, weight), starts, fold)
        states, weights, _ = explore([walkers.start], walkers.step, normalised=False)
        together = np.array([len(walkers.positions(state)) == 1 for state in states])
        return cls(
            labels(map(walkers.name, states), len(states), "states"),
            weights,
            0,
            together,
            (_FOLDED,) if walkers.is_folded else (),
        )

    @classmethod
    def _explored(
        cls,
        roots: list[Hashable],
        step: Step,
        start: Hashable,
        target: object,
        rewards: object,
        normalised: bool = True,
        lists_all: bool = True,
    ) -> Chain:
        states, weights, notes = explore(roots, step, normalised)

        def position(state: object) -> int:
            if not isinstance(state, Hashable) or state not in states:
                raise unknown("state", state, map(str, states))
            return states[state]

        is_target = np.zeros(len(states), dtype=bool)
        if callable(target):
            is_target[:] = [bool(target(state)) for state in states]
        elif target is not None:
            is_one = isinstance(target, str) or (isinstance(target, Hashable) and target in states)
            members = target if isinstance(target, tuple) else ()
            if not is_one and any(isinstance(each, Hashable) and each in states for each in members):
                raise InputError(
                    f"The target {quote(target)} is not a state, but it holds states. "
                    f"For several targets, give a list: {list(members)}."
                )
            given = [target] if is_one or not isinstance(target, _SEVERAL) else list(target)
            missed = [] if lists_all else [each for each in given if isinstance(each, Hashable) and each not in states]
            is_target[[position(each) for each in given if each not in missed]] = True
            if missed:
                notes += (f"These targets are never reached: {quote(', '.join(map(repr, missed)))}.",)
        if hasattr(rewards, "items") and (unpaid := [s for s, _ in rewards.items() if s not in states]):
            notes += (f"These states have rewards but are never reached: {quote(', '.join(map(repr, unpaid)))}.",)
        return cls(
            labels(map(str, states), len(states), "states"),
            weights,
            position(start),
            is_target,
            notes,
            target is not None,
            None if rewards is None else _read_rewards(rewards, states, lists_all),
        )

    def departing(self) -> Chain:
        """The chain that counts an arrival only after at least one step. With no target, the start is the target."""
        size, old = len(self.states), self.weights
        first = slice(*old.starts[self.start : self.start + 2])
        rows = np.concatenate([old.rows, np.full(first.stop - first.start, size)])
        weights = SparseMatrix(size + 1, rows, *(np.concatenate([a, a[first]]) for a in (old.columns, old.entries)))
        is_target = self.is_target if self.has_target else np.arange(size) == self.start
        names = labels([*self.states, f"{self.states[self.start]} (at first)"], size + 1, "states")
        rewards = self.rewards and self.rewards.take(np.append(np.arange(size), self.start))
        return Chain(names, weights, size, np.append(is_target, False), self.notes, True, rewards)

    def transitions(self, state: int) -> dict[str, Fraction]:
        """The chance of each next state."""
        span = slice(*self.weights.starts[state : state + 2])
        weights = self.weights.entries[span].tolist()
        total = sum(weights)
        return {self.states[j]: ratio(weight, total) for j, weight in zip(self.weights.columns[span].tolist(), weights)}

    def __repr__(self) -> str:
        return f"<Chain: {len(self.states):,} states, from {quote(self.states[self.start])}>"


def _read_rewards(given: object, positions: Mapping[Hashable, int], lists_all: bool) -> ExactArray:
    states = list(positions)
    if hasattr(given, "items"):
        given = dict(given.items())
        if lists_all and (strangers := [state for state in given if state not in positions]):
            raise InputError(f"rewards: {unknown('state', strangers[0], map(str, states))}")
    elif not callable(given):
        raise InputError(f'The rewards must be like {{"a": 5}}, or a function of the state, and not {quote(given)}.')
    amounts = [given(state) if callable(given) else given.get(state, 0) for state in states]
    rewards = read_cells(amounts, lambda index: f"reward of state {quote(states[index])}")[0]
    if not (rewards.is_rational or named_values()):
        raise InputError("A reward is irrational. A chain takes rational rewards only.")
    return rewards

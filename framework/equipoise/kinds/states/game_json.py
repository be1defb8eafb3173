"""Games on states in JSON."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from equipoise.budget import checkpoint
from equipoise.core.labels import as_list, tidy
from equipoise.core.walking import Json
from equipoise.errors import InputError, located, quote, unknown
from equipoise.exact.arrays import objects
from equipoise.exact.chances import read_distribution
from equipoise.exact.numbers import Number, Printed, brief_text, number_text
from equipoise.files.json_text import known_keys
from equipoise.kinds.states.building import ONE, ZERO, Builder, filled, require_size
from equipoise.kinds.states.game import StateGame

_EXAMPLE = '{"actions": [["go"]], "outcomes": [{"payoffs": [1], "next": {"s": "1/2"}}]}'


def from_data(data: dict[str, Json]) -> StateGame:
    given = known_keys(data, ("title", "description", "players", "start", "discount", "states"))
    states = given.get("states")
    if not isinstance(states, dict) or not states or not all(isinstance(each, dict) for each in states.values()):
        raise InputError(f'The states must be like {{"s": {_EXAMPLE}}}.')
    if given.get("players") is None:
        raise InputError('Name the players, as in "players": ["A", "B"].')
    positions = {name: position for position, name in enumerate(map(tidy, states))}
    if len(positions) < len(states):
        raise InputError("Two states differ only in the spaces around their names. Keep one.")
    builder = filled(given["players"], given.get("discount", 1), partial(_read_states, states, positions))
    with located("start"):
        start = 0 if given.get("start") is None else _position(given["start"], positions)
    return builder.game(start, given.get("title"), given.get("description"))


def to_data(game: StateGame) -> dict[str, Json]:
    names, graph, chances = game.names, game.graph, game.chances.exact()
    first_steps, targets = graph.first_steps.tolist(), graph.targets.tolist()
    payoffs = list(zip(*(map(number_text, own.exact()) for own in game.payoffs)))

    def outcome(cell: int) -> dict[str, Json]:
        following: dict[str, Number] = {}
        for step in range(first_steps[cell], first_steps[cell + 1]):
            name = names[targets[step]]
            following[name] = following[name] + chances[step] if name in following else chances[step]
        return {"payoffs": list(payoffs[cell]), "next": {to: number_text(chance) for to, chance in following.items()}}

    states = {}
    for state, name in enumerate(names):
        checkpoint("writing the states")
        menu, cells = game.menu(state), objects(list(map(outcome, range(*graph.first_cells[state : state + 2]))))
        states[name] = {"actions": list(map(list, menu)), "outcomes": np.reshape(cells, list(map(len, menu))).tolist()}
    words = {key: value for key, value in (("title", game.title), ("description", game.description)) if value}
    head = {"players": list(game.players), "start": names[game.start], "discount": number_text(game.discount)}
    return words | head | {"states": states}


def _read_states(states: dict[str, Json], positions: dict[str, int], builder: Builder) -> None:
    builder.states += positions
    for name, state in states.items():
        checkpoint("reading the states")
        require_size(len(states), len(builder.targets) + len(builder.lengths))
        with located(f"state {quote(name)}"):
            _read_state(builder, known_keys(state, ("actions", "outcomes")), positions)


def _read_state(builder: Builder, state: dict[str, Json], positions: dict[str, int]) -> None:
    if state.get("actions") is None or state.get("outcomes") is None:
        raise InputError(f"A state must be like {_EXAMPLE}.")
    actions = [as_list(own, "actions of each player") for own in as_list(state["actions"], "actions")]
    if len(actions) != len(builder.players):
        raise InputError(
            f"There are {len(builder.players)} players but {len(actions)} lists of actions. "
            'Give one for each, with ["wait"] for a player who does not move.'
        )
    builder.add_state(builder.menu(actions))
    for chosen, outcome in _flattened(state["outcomes"], actions, ()):
        try:
            _read_cell(builder, outcome, positions)
        except InputError as error:
            raise type(error)(f"after {quote(', '.join(map(str, chosen)))}: {error}") from None


def _flattened(
    outcomes: Json, actions: Sequence[Sequence[object]], chosen: tuple[object, ...]
) -> Iterator[tuple[tuple[object, ...], Json]]:
    if not actions:
        yield chosen, outcomes
        return
    if not isinstance(outcomes, list) or len(outcomes) != len(actions[0]):
        raise InputError(
            f"The outcomes must be nested by each player's action, in order. Player {len(chosen) + 1} has "
            f"{len(actions[0])} actions, so a list of that length is needed in place of {quote(outcomes)}."
        )
    for action, inner in zip(actions[0], outcomes):
        yield from _flattened(inner, actions[1:], (*chosen, action))


def _read_cell(builder: Builder, outcome: Json, positions: dict[str, int]) -> None:
    if not isinstance(outcome, dict):
        raise InputError(f'An outcome must be like {{"payoffs": [1], "next": {{"s": "1/2"}}}}, not {quote(outcome)}.')
    given = outcome if outcome.keys() <= {"payoffs", "next"} else known_keys(outcome, ("payoffs", "next"))
    following = {} if given.get("next") is None else given["next"]
    if not isinstance(following, dict):
        raise InputError(f'"next" gives the chance of each next state, as in {{"s": "1/2"}}, not {quote(following)}.')
    targets = [_position(name, positions) for name in following]
    chances, total = _chances(builder, list(following.values()))
    steps = [(target, chance) for target, chance in zip(targets, chances) if builder.codes.table[chance] != 0]
    may_end = total != ONE and builder.codes.table[total] < 1
    builder.add_cell(builder.paid(given.get("payoffs")), [to for to, _ in steps], [by for _, by in steps], may_end)


def _chances(builder: Builder, given: list[Json]) -> tuple[list[int], int]:
    """The codes of the chances, and of their sum."""
    codes, total = builder.codes, ZERO
    if Printed in map(type, given):  # a program printed these from floats, so they may miss 1 by accident
        meant, note = read_distribution(given, lambda index: f"probability {index + 1}")
        builder.notes |= {note: None} if note else {}
        given = meant.tolist()
    chances = list(map(codes.of, given))
    for chance in chances:
        if codes.table[chance] < 0:
            raise InputError(f"The probability {brief_text(codes.table[chance])} is negative.")
        total = codes.sum(total, chance)
    if codes.table[total] > 1:
        raise InputError(f"Its probabilities sum to {brief_text(codes.table[total])}, which is more than 1.")
    return chances, total


def _position(name: Json, positions: dict[str, int]) -> int:
    if tidy(name) not in positions:
        raise unknown("state", name, positions)
    return positions[tidy(name)]

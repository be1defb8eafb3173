"""Gambit's strategic-form files."""

import re
from collections.abc import Callable
from itertools import islice
from math import prod
from pathlib import Path

import numpy as np

from equipoise.errors import InputError, NotApplicable, quote
from equipoise.exact.arrays import ExactArray
from equipoise.exact.reading import read_saved, require_size
from equipoise.exact.texts import spelled
from equipoise.files.disk import read_text
from equipoise.kinds.tables.files.gambit_text import STRING, Tokens, braced, quoted_text
from equipoise.kinds.tables.files.payoff_text import plain_game
from equipoise.kinds.tables.game import Game

_OUTCOME = re.compile(rf'\s*\{{\s*(?:{STRING})?([^{{}}"]*)\}}', re.DOTALL)


def read(path: Path) -> Game:
    return parse(read_text(path))


def parse(text: str) -> Game:
    tokens = Tokens(text)
    title, players = tokens.header("NFG", "1")
    shape, actions = _strategies(tokens)
    if len(shape) != len(players) or not players or not all(shape):
        raise tokens.error(
            f"{len(players)} players need as many non-empty sets of strategies, but the sizes are {shape}."
        )
    require_size([len(players), *shape])
    description = tokens.string("a comment") if tokens.peek() == '"' else ""
    body = _outcome_body if tokens.peek() == "{" else _payoff_body
    listed, reading = body(tokens, len(players), prod(shape))
    cells, notes = listed.reshape(*reversed(shape), len(players)), [reading] if reading else []
    # Player 1 varies fastest, so the axes come in reverse.
    payoffs = [ExactArray(table.copy(), cells.denominator).reduced() for table in cells.numerators.T]
    return Game.from_exact(payoffs, players=players, actions=actions, title=title, description=description, notes=notes)


def write(model: object) -> bytes:
    game = plain_game(model, ".nfg")
    if not game.is_rational:
        raise NotApplicable("A .nfg file cannot hold irrational payoffs. Write .json instead.")
    columns = [spelled(table).ravel(order="F").tolist() for table in game.payoffs]
    lines = [
        f"NFG 1 R {quoted_text(game.title)} {braced(game.players)}",
        f"{{ {' '.join(map(braced, game.actions))} }}",
        quoted_text(game.description),
        "",
        *map(" ".join, zip(*columns)),
    ]
    return ("\n".join(lines) + "\n").encode()


def _strategies(tokens: Tokens) -> tuple[list[int], list[list[str] | None]]:
    shape: list[int] = []
    actions: list[list[str] | None] = []
    tokens.word("{ before the strategies", "{")
    while tokens.peek() != "}":
        names = tokens.strings("strategy names") if tokens.peek() == "{" else None
        shape.append(int(tokens.word("a number of strategies", "[0-9]{1,30}")) if names is None else len(names))
        actions.append(names)
    tokens.word("} after the strategies", "}")
    return shape, actions


def _payoff_body(tokens: Tokens, players: int, cells: int) -> tuple[ExactArray, str | None]:
    words, place = _rest(tokens, players * cells, "payoffs")
    return read_saved(words, place)


def _outcome_body(tokens: Tokens, players: int, cells: int) -> tuple[ExactArray, str | None]:
    tokens.word("{ before the outcomes", "{")
    words, starts = ["0"] * players, [tokens.position]  # outcome 0 pays nothing
    while match := _OUTCOME.match(tokens.text, tokens.position):
        payoffs = match[1].replace(",", " ").split()
        tokens.position = match.start(1)
        if len(payoffs) != players:
            raise tokens.error(f"Outcome {len(starts)} has {len(payoffs)} payoffs, but there are {players} players.")
        words += payoffs
        starts.append(tokens.position)
        tokens.position = match.end()
    tokens.word("a whole outcome, or } after the outcomes", "}")
    outcomes, reading = read_saved(words, lambda index: tokens.line(starts[index // players]))
    indices, place = _rest(tokens, cells, "outcome numbers")
    for index, word in enumerate(indices):
        if not (word.isdecimal() and len(word) < 12 and int(word) < len(starts)):
            raise InputError(f"{place(index)}: {quote(word)} is not an outcome number from 0 to {len(starts) - 1}.")
    return outcomes.reshape(-1, players).take(np.array(list(map(int, indices)))), reading


def _rest(tokens: Tokens, count: int, what: str) -> tuple[list[str], Callable[[int], str]]:
    """The remaining words, which must be `count`, and a function that finds the line of each."""
    rest = tokens.text[tokens.position :].replace(",", " ")
    words = rest.split()

    def place(index: int) -> str:
        return tokens.line(tokens.position + next(islice(re.finditer(r"\S+", rest), index, None)).start())

    if len(words) < count:
        raise InputError(
            f"{tokens.line(len(tokens.text.rstrip()))}: The file ends after {len(words):,} of its {count:,} {what}. "
            "It may have been cut off."
        )
    if len(words) > count:
        raise InputError(f"{place(count)}: {quote(words[count])} comes after all {count:,} {what}. Check the sizes.")
    return words, place

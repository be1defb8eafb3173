"""Gambit's extensive-form files."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from equipoise.errors import InputError, NotApplicable, quote
from equipoise.exact.numbers import FULL_DIGITS, Irrational, Number, Printed, number_text
from equipoise.exact.parsing import parse_number
from equipoise.files.disk import read_text
from equipoise.kinds.tables.files.gambit_text import STRING, Tokens, braced, quoted, quoted_text, unquoted
from equipoise.kinds.tables.files.payoff_text import plain_game
from equipoise.kinds.trees.building import Builder
from equipoise.kinds.trees.files.tree_json import require_few_nodes
from equipoise.kinds.trees.parts import CHANCE, Outcome
from equipoise.kinds.trees.tree import Tree

_GAP, _INDEX = r"[\s,]*+", r"[0-9]{1,30}+(?![\d./])"
_NODE = re.compile(
    rf"""{_GAP} (?P<kind>(?P<end>t)|c|(?P<turn>p)) {_GAP} (?P<label>{STRING})
    (?(turn) {_GAP} (?P<player>{_INDEX}))
    (?(end) | {_GAP} (?P<set>{_INDEX}) {_GAP} (?P<name>{STRING})?
        {_GAP} (?:\{{(?P<actions>(?:[^{{}}"]++|{STRING})*+)\}})?)
    {_GAP} (?P<outcome>{_INDEX}) {_GAP} (?P<called>{STRING})?+ {_GAP} (?:\{{(?P<payoffs>[^{{}}"]*+)\}})?+ (?![{{"])""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_NODE_LINE = re.compile(r'\n[ \t]*+([pct]) "')
_ACTION = re.compile(rf'({STRING})([^"]*)', re.DOTALL)
_PRINTED_FLOAT = re.compile(r"0?\.[0-9]{14,}")
_EXAMPLES = {
    "p": 'p "" 1 1 "" { "left" "right" } 0',
    "c": 'c "" 1 "" { "heads" 1/2 "tails" 1/2 } 0',
    "t": 't "" 1 "" { 1, -1 }',
}


def read(path: Path) -> Tree:
    return parse(read_text(path))


def parse(text: str) -> Tree:
    tokens = Tokens(text)
    title, players = tokens.header("EFG", "2")
    description = tokens.string("a comment") if tokens.peek() == '"' else ""
    require_few_nodes(len(_NODE_LINE.findall(tokens.text, tokens.position)))
    outcomes: dict[int, tuple[int, list[str]]] = {}
    try:
        builder = Builder(players)
        while match := _NODE.match(tokens.text, tokens.position):
            tokens.position = match.start("kind")
            at = None if match["end"] else _information_set(builder, match)
            builder.add(at, _outcome(builder, match, outcomes), unquoted(match["label"]))
            tokens.position = match.end()
    except InputError as error:
        raise type(error)(f"{tokens.line(tokens.position)}: {error}") from None
    _require_end(tokens, builder.missing)
    return Tree(**builder.fields(tokens.line, title, description))


def write(model: object) -> bytes:
    """A table becomes the tree in which nobody sees what the others do."""
    tree = model if isinstance(model, Tree) else Tree.from_game(plain_game(model, ".efg"))
    if tree.teams:
        raise NotApplicable("A .efg file would lose the teams. Write .json instead.")
    if "Chance" in tree.players:
        raise NotApplicable("Gambit cannot read a tree with a player called Chance. Rename them, or write .json.")
    counts, moves = [0] * (len(tree.players) + 1), []
    for player, name, actions, chances in tree.sets:
        counts[player] += 1
        if player == CHANCE:
            odds = " ".join(f"{quoted(action)} {text}" for action, text in zip(actions, _texts(chances)))
            moves.append(("c", f"{counts[player]} {quoted(name)} {{ {odds} }} "))
        else:
            moves.append(("p", f"{player + 1} {counts[player]} {quoted(name)} {braced(actions)} "))
    lines = [f"EFG 2 R {quoted_text(tree.title)} {braced(tree.players)}", quoted_text(tree.description), ""]
    outcomes: dict[Outcome | None, str] = {None: "0"}
    for at, outcome, name in tree.nodes:
        if outcome and outcome not in outcomes:
            outcomes[outcome] = f"{len(outcomes)} {quoted(outcome.name)} {{ {', '.join(_texts(outcome.payoffs))} }}"
        kind, move = ("t", "") if at is None else moves[at]
        lines.append(f"{kind} {quoted(name)} {move}{outcomes[outcome]}")
    return ("\n".join(lines) + "\n").encode()


def _texts(numbers: Sequence[Number]) -> list[str]:
    if any(isinstance(number, Irrational) for number in numbers):
        raise NotApplicable("A .efg file cannot hold irrational numbers. Write .json instead.")
    return list(map(number_text, numbers))


def _information_set(builder: Builder, match: re.Match[str]) -> int:
    player = int(match["player"]) - 1 if match["turn"] else CHANCE
    if match["turn"] and not 0 <= player < len(builder.players):
        raise InputError(f"There is no player {player + 1}: the players are numbered from 1 to {len(builder.players)}.")
    actions, chances = (None, ()) if match["actions"] is None else _actions(match["actions"], player == CHANCE)
    return builder.information_set(player, int(match["set"]), unquoted(match["name"] or ""), actions, chances)


@lru_cache(maxsize=1_000)
def _actions(text: str, is_chance: bool) -> tuple[Sequence[str], Sequence[str | float]]:
    pairs = [(unquoted(name), rest.strip(", \t\r\n")) for name, rest in _ACTION.findall(text)]
    if text.partition('"')[0].strip() or any(bool(rest) != is_chance for _, rest in pairs):
        wanted = "a name in quotes and then a probability" if is_chance else "just a name in quotes"
        raise InputError(f"Each action needs {wanted}, but the list is {quote(text.strip())}.")
    chances: list[Any] = [rest for _, rest in pairs if is_chance]
    # Some programs print floats in full, and three times 0.3333333333333333 is not 1.
    if any(map(_PRINTED_FLOAT.fullmatch, chances)):
        exact: list[Any] = list(map(parse_number, chances))
        chances = list(map(float, exact)) if sum(exact) != 1 and all(abs(x) <= 1 for x in exact) else chances
    return [name for name, _ in pairs], chances


def _outcome(builder: Builder, match: re.Match[str], known: dict[int, tuple[int, list[str]]]) -> int | None:
    number, payoffs = int(match["outcome"]), (match["payoffs"] or "").replace(",", " ").split()
    if not number:
        if any(map(parse_number, payoffs)):
            raise InputError("Outcome 0 stands for no payoffs. Give these payoffs a number from 1 up.")
        return None
    if number not in known:
        if match["payoffs"] is None:
            raise InputError(f"Outcome {number} is new here, but has no payoffs. The file may have been cut off.")
        marked = [Printed(payoff) if len(payoff) > FULL_DIGITS else payoff for payoff in payoffs]
        known[number] = builder.outcome(marked, unquoted(match["called"] or ""), match.start("kind")), payoffs
    position, before = known[number]
    if payoffs and payoffs != before and list(map(parse_number, payoffs)) != list(map(parse_number, before)):
        raise InputError(
            f"Outcome {number} pays {quote(', '.join(payoffs))} here, but {quote(', '.join(before))} before. "
            "Give different outcomes different numbers."
        )
    return position


def _require_end(tokens: Tokens, missing: int) -> None:
    rest = tokens.text[tokens.position :].strip(", \t\r\n")
    if not rest and not missing:
        return
    if not rest:
        tokens.position = len(tokens.text.rstrip())
        raise tokens.error(f"The file ends while {missing:,} branch(es) have no node. It may have been cut off.")
    tokens.position = tokens.text.index(rest[0], tokens.position)
    line = quote(rest.splitlines()[0], 100)
    if not missing:
        raise tokens.error(f"{line} comes after the tree is whole. Check the number of actions at each node.")
    if example := _EXAMPLES.get(rest[0].lower()):
        advice = "The file may have been cut off." if "\n" not in rest else f"Write it like this: {example}"
        raise tokens.error(f"{line} is not a whole node. {advice}")
    raise tokens.error(f"Expected a node, which starts with p, c or t, but found {line}.")

"""The long layout: a row for each profile, with a column of actions for each player and then the payoffs."""

import re
from collections.abc import Sequence
from itertools import product
from math import prod

from equipoise.core.labels import tidy
from equipoise.errors import InputError, quote
from equipoise.exact.reading import MAX_AXES
from equipoise.kinds.tables.files.table_cells import is_number_like
from equipoise.kinds.tables.files.table_labels import is_pandas_index
from equipoise.kinds.tables.files.table_layout import Layout, Row, label


def is_long(table: Layout) -> bool:
    """Whether the long layout is the only reading. If a matrix is as likely, the user has to say."""
    names, rows, columns = _parts(table)
    if len(columns) < 2 or (names and (not names[0] or "\\" in names[0])):
        return False
    if _is_our_header(names, rows, columns):
        return True
    players = _players_listed(rows, columns)
    if players and all(is_number_like(action) for column in columns[:players] for action in _actions(rows, column)):
        raise InputError(
            f"The first {players} columns list every combination of their numbers, so they may be actions. "
            "Give --layout long if each row is one profile, and otherwise --layout matrix."
        )
    both_vary = all(len(set(_actions(rows, column)) - {""}) > 1 for column in columns[:2])
    return bool(players) or (both_vary and not any(is_number_like(row.cell(columns[1])) for row in rows))


def take_profiles(table: Layout) -> None:
    """Move the actions out of the table, and put its rows in the order of a game's cells."""
    names, rows, columns = _parts(table)
    players = 2 if len(columns) == 3 else len(columns) // 2
    if len(columns) % 2 and len(columns) != 3:
        raise InputError(
            f"One row for each profile needs a column of actions for each player and then one of payoffs for each, "
            f"but there are {len(columns)} columns. Delete the others."
        )
    chosen = [_actions(rows, column) for column in columns[:players]]
    actions, row_of = [list(dict.fromkeys(own)) for own in chosen], dict[tuple[str, ...], Row]()
    for row, profile in zip(rows, zip(*chosen)):
        if (earlier := row_of.setdefault(profile, row)) is not row:
            raise InputError(
                f"row {row.number}: The profile {quote(', '.join(profile))} is also in row {earlier.number}. "
                "Keep one row for each profile, with the mean payoffs if it was observed several times."
            )
    if missing := next((profile for profile in product(*actions) if profile not in row_of), None):
        raise InputError(f"The profile {quote(', '.join(missing))} is missing. Add its row, or mend a misspelt action.")
    if columns != table.columns:
        table.notes.append(f"Column {table.columns[0] + 1} was left out, as it numbers the rows.")
    table.rows = [row_of[profile] for profile in product(*actions)]
    table.columns = [columns[players + k] for k in _payoff_order(names[:players], names[players:])] or columns[players:]
    table.players, table.actions = names[:players] or [""] * players, actions
    paid = ", ".join(str(column + 1) for column in table.columns)
    table.notes.append(f"Each row was read as one profile, with its payoffs in column {paid}.")


def _parts(table: Layout) -> tuple[list[str], list[Row], list[int]]:
    """The header, if any, the rows below it, and the columns without one that numbers the rows."""
    (top, *rows), columns = table.rows, table.columns
    names = [label(top.cell(column)) for column in columns]
    if is_number_like(top.cell(columns[-1])):
        is_header = _is_our_header(names, rows, columns) or (is_pandas_index(names) and _players_listed(rows, columns))
        if is_header or len(columns) < 2 or is_number_like(top.cell(columns[1])):
            return (names, rows, columns) if is_header else ([], table.rows, columns)
        names, rows = [], table.rows
    elif table.lacks_corner:
        names = ["", *names[:-1]]
    index = {label(row.cell(columns[0])) for row in rows}
    is_spare = names[:1] == [""] or (len(columns) % 2 and len(columns) > 3 and "\\" not in "".join(names))
    if is_spare and len(index) == len(rows) and all(map(str.isdecimal, index)):
        return names[1:], rows, columns[1:]
    return names, rows, columns


def _actions(rows: Sequence[Row], column: int) -> list[str]:
    """A blank action is the one above it, as under merged cells."""
    actions = [""]
    for row in rows:
        actions.append(tidy(label(row.cell(column))) or actions[-1])
    return actions[1:]


def _lists_profiles(chosen: Sequence[list[str]]) -> bool:
    return prod(len(set(own)) for own in chosen) == len(set(zip(*chosen))) == len(chosen[0]) > 1


def _is_our_header(names: list[str], rows: Sequence[Row], columns: Sequence[int]) -> bool:
    """Whether each player is named twice, as by `to_pandas`, above a list of all profiles."""
    players = names[: len(names) // 2]
    if players * 2 != names or (all(map(is_number_like, players)) and players[:2] != ["1", "2"]):
        return False
    return _lists_profiles([_actions(rows, column) for column in columns[: len(players)]])


def _players_listed(rows: Sequence[Row], columns: Sequence[int]) -> int:
    """How many leading columns list every profile once, or 0. At least two of them must vary."""
    chosen: list[list[str]] = []
    for column in columns[:-1][:MAX_AXES]:
        chosen.append(_actions(rows, column))
        if prod(counts := [len(set(own)) for own in chosen]) >= len(rows):
            return len(chosen) if _lists_profiles(chosen) and max(counts) < len(rows) else 0
    return 0


def _payoff_order(players: Sequence[str], headings: Sequence[str]) -> list[int]:
    """Each player's heading, if a word or number in the headings tells, as in `Ann,Bob,Bob's pay,Ann's pay`."""
    words = [set(re.findall(r"\d+|[^\W\d_]+", name.lower())) for name in (*players, *headings)]
    own, paid = words[: len(players)], words[len(players) :]
    order = [k for name in own for k, heading in enumerate(paid) if (name - set.intersection(*own)) & heading]
    return order if sorted(order) == list(range(len(players))) else []

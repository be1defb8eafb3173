"""The long layout: a row for each profile, with a column of actions for each player and then the payoffs."""

import re
from collections.abc import Sequence
from itertools import product
from math import prod

from equipoise.core.labels import tidy
from equipoise.errors import InputError, quote
from equipoise.exact.reading import MAX_AXES
from equipoise.kinds.tables.files.table_cells import as_pair, is_number_like
from equipoise.kinds.tables.files.table_labels import is_pandas_index
from equipoise.kinds.tables.files.table_layout import Layout, Row, is_corner, label

_SPREAD = re.compile(r"(?i)(\b|_)(sd|se|std\w*|var(iance)?|deviation|error)(\b|_)")


def is_long(table: Layout) -> bool:
    """Whether the long layout is the only reading. If a matrix is as likely, the user has to say."""
    names, rows, columns = _parts(table)
    both_vary = len(columns) > 1 and all(len(set(_actions(rows, column)) - {""}) > 1 for column in columns[:2])
    shape = [] if names and is_corner(names[0]) else _shape_listed(rows, columns)
    if _is_our_header(names, shape) or (both_vary and not any(is_number_like(row.cell(columns[1])) for row in rows)):
        return True
    is_listed = sum(count > 1 for count in shape) > 1  # one column of distinct cells is in most matrices
    if is_listed and all(is_number_like(action) for c in columns[: len(shape)] for action in _actions(rows, c)):
        raise InputError(
            f"The first {len(shape)} columns list every combination of their numbers, so they may be actions. "
            "Give --layout long if each row is one profile, and otherwise --layout matrix."
        )
    if names and not is_corner(names[0]) and _has_profiles_for_labels(rows, columns):
        raise InputError(
            f"The row labels, such as {quote(label(rows[0].cell(columns[0])))}, may be whole profiles. "
            "If so, give each player's action a column of its own. Otherwise give --layout matrix."
        )
    return is_listed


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
    table.columns = _in_order_of_players(columns[players:], names[players:], names[:players])
    table.players, table.actions = names[:players] or [""] * players, actions
    paid = ", ".join(str(column + 1) for column in table.columns)
    table.notes.append(f"Each row was read as one profile, with its payoffs in column {paid}.")


def _parts(table: Layout) -> tuple[list[str], list[Row], list[int]]:
    """The header, if any, the rows below it, and the columns without one that numbers the rows."""
    (top, *rows), columns = table.rows, table.columns
    names = [label(top.cell(column)) for column in columns]
    if table.lacks_corner:
        names = ["", *names[:-1]]
    index = {label(row.cell(columns[0])) for row in rows}
    has_spare = len(columns) % 2 and len(columns) > 3 and "\\" not in names[0] and not is_number_like(names[1])
    if (has_spare or not names[0]) and len(index) == len(rows) and all(map(str.isdecimal, index)):
        names, columns = names[1:], columns[1:]
    if not is_number_like(top.cell(table.columns[-1])):
        return names, rows, columns
    # A number heads the payoffs only above all the profiles, and if its row is not one of them.
    if not table.may_be_ours and (shape := _shape_listed(rows, columns)):
        is_new = not any(name in _actions(rows, column) for name, column in zip(names, columns[:2]))
        if _is_our_header(names, shape) or is_pandas_index(names) or (is_new and not is_number_like(names[1])):
            return names, rows, columns
    return [], table.rows, table.columns if is_number_like(names[0]) else columns


def _actions(rows: Sequence[Row], column: int) -> list[str]:
    """A blank action is the one above it, as under merged cells."""
    actions = [""]
    for row in rows:
        actions.append(tidy(label(row.cell(column))) or actions[-1])
    return actions[1:]


def _shape_listed(rows: Sequence[Row], columns: Sequence[int]) -> list[int]:
    """The number of actions in each of the leading columns that list every profile once, if any do."""
    chosen, shape = list[list[str]](), list[int]()
    for column in columns[:-1][:MAX_AXES]:
        chosen.append(_actions(rows, column))
        if prod(counts := [len(set(own)) for own in chosen]) > len(rows):
            break
        if len(set(zip(*chosen))) == len(rows) > 1:
            shape = counts
    return shape


def _has_profiles_for_labels(rows: Sequence[Row], columns: Sequence[int]) -> bool:
    """Whether labels such as CC, CD, DC, DD list every profile, each beside one payoff for each of its parts."""
    texts = [label(row.cell(columns[0])) for row in rows]
    if len(texts) < 4 or any(map(is_number_like, texts)):
        return False
    parts = [re.findall(r"[^\W_]" if text.isalnum() else r"[^\W_]+", text) for text in texts]
    chosen = [own for own in zip(*parts) if len(set(own)) > 1]
    payoffs = (len(columns) - 1) * (2 if all(as_pair(label(row.cell(columns[-1]))) for row in rows) else 1)
    return len(chosen) == payoffs > 1 and prod(len(set(own)) for own in chosen) == len(set(zip(*chosen))) == len(rows)


def _is_our_header(names: list[str], shape: Sequence[int]) -> bool:
    """Whether each player is named twice, as by `to_pandas`."""
    players = names[: min(len(shape), len(names) // 2)]
    return players * 2 == names and (players[:2] == ["1", "2"] or not all(map(is_number_like, players)))


def _in_order_of_players(columns: list[int], headings: Sequence[str], players: Sequence[str]) -> list[int]:
    """The columns of payoffs, sorted if a word or number in each heading tells, as in `Ann,Bob,payBob,payAnn`."""
    spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower() for name in (*players, *headings))
    words = [set(re.findall(r"\d+|[^\W\d_]+", name)) for name in spaced]
    own, paid = words[: len(players)], words[len(players) :]
    named = [[k for k, name in enumerate(own) if (name - set.intersection(*own)) & heading] for heading in paid]
    if players and sorted(named) == [[k] for k in range(len(players))]:
        return [column for _, column in sorted(zip(named, columns))]
    if 0 < len(spreads := list(filter(_SPREAD.search, headings))) < len(headings):
        raise InputError(f"The column {quote(spreads[0])} looks like a measure of spread. Delete it, or rename it.")
    if misplaced := [k for k, whom in enumerate(named) if len(whom) == 1 and whom != [k]]:
        raise InputError(
            f"The heading {quote(headings[misplaced[0]])} names another player than the one whose payoffs belong "
            "there. Give each player a column of payoffs, with that player's name in its heading."
        )
    return columns

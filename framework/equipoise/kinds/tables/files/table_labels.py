"""Telling a matrix from its labels. Where two readings are likely, the user chooses."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from equipoise.errors import InputError, quote
from equipoise.kinds.tables.files.table_cells import is_number_like
from equipoise.kinds.tables.files.table_layout import Layout, is_blank, is_corner, is_word, label


def take_labels(table: Layout, labels: str | None) -> None:
    """Move the labels out of the table. Pairs typed without quotes leave half as many of them as columns."""
    _take_outer_labels(table)
    top, (first, *others) = table.rows[0], table.columns
    names = [top.cell(column) for column in top.filled if column > first or table.lacks_corner]
    is_header = len(table.rows) > 1 and (is_corner(top.cell(first)) or not top.has_payoff)
    is_paired = is_header and len(names) > 1 and 2 * len(names) == len(others)
    if is_paired and any(re.fullmatch(r"0\d\d", label(row.cell(c))) for row in table.rows[1:] for c in others):
        raise InputError("Commas that mark thousands, as in 1,000, have split the cells. Write the numbers without.")
    if is_header and top.extent <= table.columns[-1] and not is_paired:
        if labels in ("none", "rows"):
            table.above.append(table.rows.pop(0))
        elif not table.lacks_corner:
            raise InputError(
                f"row {top.number}: The header names {len(top.filled)} columns, but the rows below have more. "
                "Fill in the missing names, or start a title with # and a space."
            )
    labels = "both" if is_paired else labels or _labelled(table)
    in_column, in_row = labels in ("both", "rows"), labels in ("both", "columns")
    is_shifted = is_paired or (in_column and table.lacks_corner)
    table.rows, table.columns = table.rows[in_row:], table.columns[in_column:]
    if not table.rows or not table.columns:
        raise InputError("The table is empty: it has labels but no payoffs.")
    if in_column:
        table.actions[0] = [row.cell(first) for row in table.rows]
    if in_row:
        table.actions[1] = names if is_shifted else list(map(top.cell, table.columns))
    if in_row and in_column and str(top.cell(first)).count("\\") == 1:
        table.players = [*str(top.cell(first)).split("\\")]


def _labelled(table: Layout) -> str:
    """Which of the first column and the first row hold labels, if only one answer is likely."""
    top, *rows = table.rows
    corner, *across = header = list(map(top.cell, table.columns))
    down = [row.cell(table.columns[0]) for row in rows]
    in_column, in_row = not any(map(is_number_like, down)), not any(map(is_number_like, across))
    if is_number_like(corner):
        if len(rows) == len(header) and is_pandas_index(header):
            raise _unclear(f"The first row counts from 0 to {len(rows) - 1}, as pandas heads a matrix", "columns")
        if min(len(down), len(across)) > 2 and is_series(down) and is_series(across):
            table.notes.append("The first row and column were read as payoffs. If they are labels, give --labels both.")
        return "none"
    are_numbers = all(is_number_like(label(cell)) for cell in down + across)
    are_same = len(down) > 1 and list(map(label, down)) == list(map(label, across))
    are_alike = are_same or (are_numbers and is_series(down) and is_series(across))
    if is_corner(corner) or (in_column and in_row) or are_alike or (table.lacks_corner and is_series(header[:-1])):
        return "both"
    if table.lacks_corner:
        raise _unclear(f"Row {top.number} may be a title, or a header with no cell over the row labels", "both")
    name = quote(label(corner))
    if in_column == in_row:
        raise InputError(f"{name} is text among numbers. Mend it, or give --labels both if it heads labels.")
    side, names, numbers = ("rows", down, across) if in_column else ("columns", across, down)
    repeats = len(set(numbers)) < len(numbers) and (in_column or len(rows) == len(header))  # or it may list profiles
    # Labels are distinct, a game has two actions a side, and a heading is not one of a series.
    if repeats or min(len(names), len(numbers)) < 2 or is_series([corner, *names]) or _are_payoffs(numbers, table):
        return side
    raise _unclear(f"{name} may be an action, or a heading over the numbers next to it", "both", side)


def _unclear(doubt: str, more: str, fewer: str = "none") -> InputError:
    return InputError(
        f"{doubt}, so it is unclear which numbers are labels and which are payoffs. If those numbers are labels, "
        f"give --labels {more}, and otherwise --labels {fewer}. For one row for each profile, give --layout long."
    )


def _are_payoffs(cells: Sequence[object], table: Layout) -> bool:
    """Whether they are pairs in brackets, or start a fair game, where what one player wins the other loses."""
    if all(re.match(r"[(\[].*,", label(cell)) for cell in cells):
        return True
    size = min(len(table.rows), len(table.columns))
    square = [[label(row.cell(column)) for column in table.columns[-size:]] for row in table.rows[-size:]]
    mirrored = zip(chain(*square), chain(*zip(*square)))
    return all(a == b == "0" or a == f"-{b}" or b == f"-{a}" for a, b in mirrored)


def is_pandas_index(cells: Sequence[object]) -> bool:
    return len(cells) > 1 and all(label(cell) == str(position) for position, cell in enumerate(cells))


def is_series(names: Sequence[object]) -> bool:
    """Whether the names go like V1, V2, V3 or plan A, plan B or 10, 20, 30, as labels do and payoffs seldom do."""
    parts = [re.fullmatch(r"(.*?)(\d{1,9}|\b[^\W\d])", label(name)) for name in names]
    stems, ends = {part[1] for part in parts if part}, [part[2] for part in parts if part]
    values = [int(end) if end.isdecimal() else ord(end) for end in ends]
    steps = {second - first for first, second in pairwise(values)}
    return all(parts) and len(stems) == len(steps) == 1 and min(steps) > 0 and (1 in steps or values[0] in (0, *steps))


def _take_outer_labels(table: Layout) -> None:
    """Left of the row labels, pandas and R number the rows. Textbooks name a player there, and one over the columns."""
    (top, *rows), (first, *others), above = table.rows, table.columns, table.above
    if len(others) < 2 or not is_blank(top.cell(first)):
        return
    side = {label(row.cell(first)) for row in rows} - {""}
    if all(map(str.isdecimal, side)) and all(is_word(row.cell(others[0])) for row in rows):
        table.columns = others
        table.notes.append(f"Column {first + 1} was left out, as it numbers the rows.")
    elif is_blank(top.cell(others[0])) and len(side) == 1 and not is_number_like(name := side.pop()):
        table.players[0], table.columns = name, others
        if above and above[-1].extent > others[1] and len({above[-1].cells[c] for c in above[-1].filled}) == 1:
            table.players[1] = above[-1].cells[above.pop().extent - 1]

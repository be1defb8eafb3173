"""Finding the payoffs, the labels and the title in a grid of cells, as people lay them out.

No row or column that holds a payoff is ever dropped, and a line that could be labels or payoffs is not guessed at.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from equipoise.errors import InputError, quote, unknown
from equipoise.formats.table_cells import is_number_like

LABELS = {"both": (True, True), "rows": (True, False), "columns": (False, True), "none": (False, False)}
SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum|(row|col(umn)?)\.? ?(min|max|sum|total)\w*|maximin|minimax", re.I)
_HEADING = re.compile(r"(strateg(y|ies)|actions?|players?|payoffs?|moves?|names?|labels?|index|id|unnamed: 0)", re.I)
_ASIDE = re.compile(r"#|```|(note|source)s?\b", re.I)


class Row(NamedTuple):
    number: int
    cells: Sequence[Any]
    extent: int  # one past the last filled cell

    def cell(self, column: int) -> Any:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column in range(self.extent) if not is_blank(self.cells[column])]

    @property
    def has_payoff(self) -> bool:
        return any(map(is_number_like, self.cells))


@dataclass
class Layout:
    """The rows and the columns that hold payoffs, and the text around them."""

    rows: list[Row]
    columns: list[int]
    captions: list[Row]
    row_labels: list[Any] | None = None
    column_labels: list[Any] | None = None
    players: list[Any] = field(default_factory=lambda: ["", ""])


def is_blank(cell: Any) -> bool:
    return isinstance(cell, str) and not cell.strip()


def find_layout(grid: Sequence[Sequence[Any]], labels: str | None) -> Layout:
    if labels is not None and labels not in LABELS:
        raise unknown("choice of labels", labels, LABELS)
    rows = [row for number, cells in enumerate(grid, 1) if (row := Row(number, cells, _extent(cells))).extent]
    if not any(row.has_payoff for row in rows):
        raise InputError("The table is empty: no cell holds a payoff.")
    above, rows, below = _split_off_captions(rows)
    columns = [c for c in range(max(row.extent for row in rows)) if not all(is_blank(row.cell(c)) for row in rows)]
    layout = Layout(rows, columns, above + below)
    _take_player_names(layout, above)
    _take_labels(layout, *(LABELS[labels] if labels else _detect_labels(layout.rows, layout.columns)))
    if not layout.rows or not layout.columns:
        raise InputError("The table is empty: it has labels but no payoffs.")
    _refuse_lost_payoffs(layout, above)
    if labels is None:
        _refuse_summaries(layout)
    return layout


def _extent(cells: Sequence[Any]) -> int:
    return next((column + 1 for column in reversed(range(len(cells))) if not is_blank(cells[column])), 0)


def _split_off_captions(rows: list[Row]) -> tuple[list[Row], list[Row], list[Row]]:
    """The rows above the table, in it and below it."""
    widths = Counter(row.extent for row in rows if row.has_payoff)
    width = max(widths, key=lambda extent: (extent > 1, widths[extent], extent))
    start = next(i for i, row in enumerate(rows) if row.has_payoff and row.extent >= width)
    text_above = next((i for i in reversed(range(start)) if not rows[i].has_payoff), None)
    if text_above is not None and _is_header(rows[text_above], rows[start]):
        start = text_above
    end = len(rows)
    while not rows[end - 1].has_payoff and len(rows[end - 1].filled) == 1:
        end -= 1
    for row in rows[end : end + 1]:  # a lone label straight under the table may be a row that was cut off
        if row.number == rows[end - 1].number + 1 and not _ASIDE.match(row.cells[row.extent - 1].strip()):
            end += 1
    return rows[:start], rows[start:end], rows[end:]


def _is_header(row: Row, first: Row) -> bool:
    """Whether a row of text names the columns of the row below, rather than being a title."""
    if len(row.filled) > 1:
        payoffs = [column for column in first.filled if is_number_like(first.cells[column])]
        return row.extent >= first.extent or len(row.filled) == len(payoffs)
    return row.extent == first.extent and len(first.filled) == 2 and not is_number_like(first.cells[first.filled[0]])


def _take_player_names(layout: Layout, above: list[Row]) -> None:
    """Textbooks name one player in a column of its own, and the other over the columns."""
    rows, columns = layout.rows, layout.columns
    side = [row.cell(columns[0]) for row in rows if not is_blank(row.cell(columns[0]))]
    has_margin = len(columns) > 2 and all(is_blank(rows[0].cell(column)) for column in columns[:2])
    if has_margin and len(side) == 1 and not is_number_like(side[0]):
        layout.players[0], layout.columns = side[0], columns[1:]
        if above and len(above[-1].filled) == 1 and above[-1].extent > columns[2]:
            layout.players[1] = above[-1].cells[above[-1].extent - 1]
            layout.captions.remove(above[-1])


def _detect_labels(rows: list[Row], columns: list[int]) -> tuple[bool, bool]:
    """Whether the first column holds labels, and whether the first row does."""
    corner = rows[0].cell(columns[0])
    if is_blank(corner) or "\\" in str(corner):
        return True, True
    if is_number_like(corner):
        return False, False
    across, down = [rows[0].cell(column) for column in columns[1:]], [row.cell(columns[0]) for row in rows[1:]]
    in_column, in_row = not any(map(is_number_like, down)), not any(map(is_number_like, across))
    if (in_column and in_row) or (_counts(down) and _counts(across)):
        return True, True
    line, other = (across, down) if in_column else (down, across)
    counts = _counts(line) and (len(line) > 2 or len(line) == len(other))
    if in_column == in_row or counts or _HEADING.fullmatch(corner.strip()):
        raise InputError(
            f"row {rows[0].number}: The table starts with {quote(corner)}, which is not a number, but it is unclear "
            "whether the numbers beside and below it are labels or payoffs. Empty that cell to mark the first row "
            "and column as labels, or say what is labelled with --labels both, rows, columns or none."
        )
    return in_column, in_row


def _counts(cells: Sequence[Any]) -> bool:
    """Whether the cells go 1, 2, 3 or 0, 1, 2 or 10, 20, 30, as labels do and payoffs seldom do."""
    texts = [str(cell).strip().removesuffix(".0") for cell in cells]
    if len(texts) < 2 or not all(text.isdecimal() and len(text) < 10 for text in texts):
        return False
    first, second, *_ = numbers = list(map(int, texts))
    step = second - first
    return step > 0 and first in (0, step) and numbers == list(range(first, numbers[-1] + 1, step)[: len(numbers) + 1])


def _take_labels(layout: Layout, in_column: bool, in_row: bool) -> None:
    first, header = layout.columns[0], layout.rows[0]
    layout.rows, layout.columns = layout.rows[in_row:], layout.columns[in_column:]
    if in_column:
        layout.row_labels = [row.cell(first) for row in layout.rows]
    if in_row:
        layout.column_labels = [header.cell(column) for column in layout.columns]
    if in_row and in_column:
        corner = header.cell(first)
        if str(corner).count("\\") == 1:
            layout.players = corner.split("\\")
        elif layout.columns and header.filled == [first, *layout.columns[:-1]]:  # R writes no cell over the labels
            layout.column_labels = [header.cells[column] for column in header.filled]


def _refuse_lost_payoffs(layout: Layout, above: list[Row]) -> None:
    """Rows above the table may be export details, but not short rows of payoffs or a second header."""
    for row in above:
        is_detail = layout.column_labels is not None and not is_number_like(row.cells[row.filled[0]])
        is_year = len(row.filled) == 1 and layout.column_labels is not None
        under_header = any(len(other.filled) > 1 and is_blank(other.cells[0]) for other in above[: above.index(row)])
        if row.has_payoff and (under_header or not (is_detail or is_year)):
            raise InputError(
                f"row {row.number}: The table is ragged: this row is shorter than row {layout.rows[0].number}. "
                "Fill in the missing payoffs, or delete the row."
            )
        if len(layout.columns) > 1 and not any(is_blank(row.cell(column)) for column in layout.columns):
            raise InputError(f"row {row.number}: The table has more than one header row. Keep one, or delete this one.")


def _refuse_summaries(layout: Layout) -> None:
    for names, line in ((layout.row_labels, "row"), (layout.column_labels, "column")):
        if names and len(names) > 1 and SUMMARY.fullmatch(str(names[-1]).strip()):
            raise InputError(
                f"The last {line}, {quote(names[-1])}, looks like a summary and not an action. Delete it, or keep "
                "it as an action by saying what is labelled with --labels both, rows or columns."
            )

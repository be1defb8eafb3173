"""Finding the table, and the captions around it, in a grid of cells as people lay them out."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from equipoise.errors import InputError, quote
from equipoise.kinds.tables.files.table_cells import is_number_like

Places = Collection[tuple[int, int]]  # rows and columns, from 0
ASIDE = re.compile(r"#\s|(note|source)s?\s*:", re.I)


class Row(NamedTuple):
    number: int
    cells: Sequence[object]
    extent: int  # one past the last filled cell

    def cell(self, column: int) -> object:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column in range(self.extent) if not is_blank(self.cells[column])]

    @property
    def has_payoff(self) -> bool:
        return any(map(is_number_like, self.cells))


@dataclass
class Layout:
    """The rows and the columns of a table, and the text around them. Labels are moved out as they are found."""

    rows: list[Row]
    columns: list[int]
    above: list[Row]
    asides: list[Row]  # comments anywhere, and text below the table
    separator: str  # empty in a workbook
    may_be_ours: bool  # the file has the form in which we write them
    derived: Places  # the cells that a spreadsheet works out from others
    players: list[Any] = field(default_factory=lambda: ["", ""])
    actions: list[list[Any]] = field(default_factory=lambda: [[], []])
    notes: list[str] = field(default_factory=list)

    @property
    def lacks_corner(self) -> bool:
        """Whether the header is one cell short, because R writes nothing over the row labels."""
        return not self.rows[0].has_payoff and self.rows[0].filled == self.columns[:-1]


def is_blank(cell: object) -> bool:
    return isinstance(cell, str) and not cell.strip()


def is_word(cell: object) -> bool:
    return label(cell)[:1].isalpha() and "(" not in label(cell) and not is_number_like(cell)


def is_corner(cell: object) -> bool:
    """Whether a top-left cell says that the first row and column are labels."""
    return is_blank(cell) or "\\" in str(cell)


def label(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip().removeprefix("'")


def find_table(grid: Sequence[Sequence[object]], separator: str, may_be_ours: bool, derived: Places = ()) -> Layout:
    """The table starts at the first row with payoffs that has the usual width, or at the header above it."""
    rows = [row for number, cells in enumerate(grid, 1) if (row := Row(number, cells, _extent(cells))).extent]
    widths = Counter(row.extent for row in rows if row.has_payoff)
    if not widths:
        raise InputError("The table is empty: no cell holds a payoff. Write them like 3, 1/2 or (3, 2).")
    width = max(widths, key=lambda extent: (extent > 1, widths[extent], extent))
    first = next(row for row in rows if row.has_payoff and row.extent >= width)
    comments = [row for row in rows if _is_comment(row, first)]
    rows = [row for row in rows if not _is_comment(row, first)]
    start = rows.index(first)
    headers = [k for k in range(start) if not rows[k].has_payoff or is_corner(rows[k].cell(first.filled[0]))]
    if headers and _is_header(rows[headers[-1]], first):
        start = headers[-1]
    end = next(k + 1 for k in reversed(range(len(rows))) if rows[k].has_payoff or len(rows[k].filled) > 1)
    if end < len(rows) and rows[end].number == rows[end - 1].number + 1:
        end += 1  # a lone label straight under the table may be a row that was cut off
    used: set[int] = set()
    for row in rows[start:end]:
        used.update([c for c in range(row.extent) if c not in used and not is_blank(row.cells[c])])
    last = [label(row.cell(max(used))) for row in rows[start:end] if row.has_payoff]
    if len(last) > 1 and all(map(is_word, last)):
        raise InputError(
            f"column {max(used) + 1}: The last column holds text, such as {quote(last[0])}, and no payoffs. "
            "If these are the row labels, move them to the first column. Otherwise delete it."
        )
    may_be_ours &= is_corner(rows[start].cell(min(used)))
    return Layout(rows[start:end], sorted(used), rows[:start], comments + rows[end:], separator, may_be_ours, derived)


def _extent(cells: Sequence[object]) -> int:
    return next((column + 1 for column in reversed(range(len(cells))) if not is_blank(cells[column])), 0)


def _is_comment(row: Row, first: Row) -> bool:
    """A full row of payoffs is never a comment, and nor is its header."""
    is_full = row.extent >= first.extent and row.has_payoff
    is_header = row.extent == first.extent > 1 and row.number + 1 == first.number
    return bool(ASIDE.match(str(row.cells[0]).strip())) and not is_full and not is_header


def _is_header(row: Row, first: Row) -> bool:
    """Whether a row may name the columns of the row below, rather than being a title."""
    names, cells = len(row.filled), len(first.filled)
    if names == 1:
        return row.extent == first.extent and cells == 2
    lacks_corner, is_over_pairs = cells == names + 1, cells in (2 * names - 1, 2 * names)
    return row.extent >= first.extent or is_corner(row.cell(first.filled[0])) or lacks_corner or is_over_pairs

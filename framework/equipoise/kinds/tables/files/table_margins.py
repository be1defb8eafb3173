"""Margins, helper cells and second tables, which would silently become actions."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from equipoise.errors import InputError, quote
from equipoise.exact.arrays import ExactArray
from equipoise.kinds.tables.files.table_labels import counts_up, is_pandas_index, is_series
from equipoise.kinds.tables.files.table_layout import Layout
from equipoise.kinds.tables.files.table_statistics import summaries

SUMMARY = re.compile(  # a margin, whatever it holds; every release marks an action so named
    r"(?i)(grand |sub)?totals?:?|sum|average|avg|probabilit(y|ies)|maximin|minimax|"
    r"(row|col(umn)?)\.? ?(min|max|sum|total)\w*|(min|max)(imum)?"
)


def refuse_other_matter(table: Layout, payoffs: Sequence[ExactArray], labels: str | None) -> None:
    """Older files of ours do not mark an action that happens to be a sum or a mean, so there it takes a name too."""
    lines = {"row": [row.number for row in table.rows], "column": [column + 1 for column in table.columns]}
    for axis, (line, numbers) in enumerate(lines.items()):
        names = [str(name).strip() for name in table.actions[axis]]
        gap = next((b for a, b in pairwise(numbers) if b - a > numbers[1] - numbers[0]), None)
        suspects = dict(summaries(names, payoffs, axis))
        margins = [name for name, says in suspects.items() if not table.may_be_ours or (says and len(payoffs) == 1)]
        is_named = len(names) > 1 and SUMMARY.fullmatch(names[-1]) and not {"min", "max"} <= set(map(str.lower, names))
        formulas = Counter(place[axis] + 1 for place in table.derived)
        if any(names) and not all(names):
            fault = f"{line} {numbers[names.index('')]}: This {line} has no label, and the others have"
        elif any(names) and len(set(names)) < len(names) and not labels:
            fault = f"The {line} labels repeat, as in two tables. A game needs one, with pairs such as (3, 2)"
        elif margins or (is_named and not labels):
            fault = f"The {line} {quote((margins or names)[-1])} looks like a summary of the others, and not an action"
        elif formulas[numbers[0]] < payoffs[0].shape[1 - axis] <= formulas[numbers[-1]]:
            fault = f"{line} {numbers[-1]}: This {line} holds only formulas, unlike the first, so it may be a helper"
        elif line == "column" and not table.may_be_ours and _has_second_index(table):
            fault = f"The column {quote(names[0])} may hold the row labels, beside an index that only numbers the rows"
        elif gap and not is_series(names) and not (names and table.actions[0] == table.actions[1]):
            fault = f"{line} {gap}: This {line} follows a blank one, so it may be a helper or a second table"
        else:
            table.notes += [f"The {line} {quote(name)} was read as an action, not as a margin." for name in suspects]
            continue
        raise InputError(f"{fault}. Delete what is not the game, or give --layout matrix to read it all as one matrix.")


def _has_second_index(table: Layout) -> bool:
    """Whether pandas has numbered rows that already had a column of numbers for labels."""
    (rows, columns), cells = table.actions, [row.cell(table.columns[0]) for row in table.rows]
    are_labels = len(cells) > 2 and counts_up(cells) and not is_series(columns)
    return is_pandas_index(rows) and bool(columns) and (columns[0] in ("Unnamed: 0", "index") or are_labels)

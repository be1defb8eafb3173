"""Markov chains as a table of probabilities, with a row for each state."""

from dataclasses import replace

import numpy as np

from equipoise.core.labels import tidy
from equipoise.errors import InputError, quote
from equipoise.exact.numbers import FULL_DIGITS, Printed
from equipoise.exact.reading import read_cells
from equipoise.kinds.chains.chain import Chain
from equipoise.kinds.tables.files.table import numbers_in
from equipoise.kinds.tables.files.table_cells import is_number_like
from equipoise.kinds.tables.files.table_labels import take_labels
from equipoise.kinds.tables.files.table_layout import Layout, label


def from_table(
    table: Layout,
    labels: str | None,
    cells: str | None,
    start_state: str | None = None,
    target_state: str | None = None,
) -> Chain:
    """Without a target, the target is every state that is never left."""
    take_labels(table, labels or _spare_line(table))
    rows, columns = ([tidy(label(name)) for name in names] for names in table.actions)
    size, numbered = len(table.rows), [str(k) for k in range(1, len(table.rows) + 1)]
    if size != len(table.columns):
        raise InputError(f"A chain needs a square table, and this is {size}×{len(table.columns)}.")
    if not rows or (columns and rows in (numbered, ["0", *numbered[:-1]]) and set(rows).isdisjoint(columns)):
        rows = columns or numbered  # the index of pandas or R names nothing
    if sorted(set(rows)) != sorted(columns := columns or rows):
        raise InputError(
            f"The rows are {quote(', '.join(rows))} and the columns {quote(', '.join(columns))}. "
            "Give both the same labels, each once."
        )
    run, place = numbers_in(table, cells, may_be_pairs=False)
    read_cells(run, place)  # a faulty cell is best named by its place
    chances = [Printed(cell) if isinstance(cell, str) and len(cell) > FULL_DIGITS else cell for cell in run]
    transitions = {state: dict(zip(columns, chances[k * size : (k + 1) * size])) for k, state in enumerate(rows)}
    chain = Chain.from_transitions(transitions, start_state, target_state)
    absorbing = np.array([chain.transitions(k).keys() == {state} for k, state in enumerate(chain.states)])
    if target_state is None and absorbing.any():
        chain = replace(chain, is_target=absorbing, has_target=True)
    return replace(chain, notes=(*table.notes, *chain.notes))


def _spare_line(table: Layout) -> str | None:
    """The matrix is square, so one line too many holds the labels, unless it looks like more probabilities."""
    top, side = list(map(table.rows[0].cell, table.columns)), [row.cell(table.columns[0]) for row in table.rows]
    names, others = sorted([top, side], key=len)
    are_labels = all(label(name).lstrip("-").isdecimal() or not is_number_like(name) for name in names)
    if are_labels and len(others) == len(names) + 1 and all(map(is_number_like, others[1:])):
        return "columns" if names is top else "rows"
    return None

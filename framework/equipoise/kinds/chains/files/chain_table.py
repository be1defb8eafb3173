"""Markov chains as a table of probabilities, with a row for each state."""

from dataclasses import replace

import numpy as np

from equipoise.core.labels import tidy
from equipoise.errors import InputError, quote
from equipoise.exact.numbers import FULL_DIGITS, Printed
from equipoise.exact.reading import read_cells
from equipoise.kinds.chains.chain import Chain
from equipoise.kinds.tables.files.table import numbers_in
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
    # The matrix is square, so one line too many holds the labels.
    spare = 0 if table.lacks_corner else len(table.rows) - len(table.columns)
    take_labels(table, labels or {1: "columns", -1: "rows"}.get(spare))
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
    has_commas = any("," in str(row.cell(column)) for row in table.rows for column in table.columns)
    run, place = numbers_in(table, cells or ("decimal-comma" if has_commas else None))
    if len(run) > size * size:
        raise InputError("A chain has one number a cell, not pairs.")
    read_cells(run, place)  # a faulty cell is best named by its place
    chances = [Printed(cell) if isinstance(cell, str) and len(cell) > FULL_DIGITS else cell for cell in run]
    transitions = {state: dict(zip(columns, chances[k * size : (k + 1) * size])) for k, state in enumerate(rows)}
    chain = Chain.from_transitions(transitions, start_state, target_state)
    absorbing = np.array([chain.transitions(k).keys() == {state} for k, state in enumerate(chain.states)])
    if target_state is None and absorbing.any():
        chain = replace(chain, is_target=absorbing, has_target=True)
    return replace(chain, notes=(*table.notes, *chain.notes))

"""Sparse square matrices of integers of any size."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from equipoise.exact.arrays import Array, compact


@dataclass(frozen=True, eq=False)
class SparseMatrix:
    """Entries are Python integers, sorted by row. One position may appear twice, and then its entries add up."""

    size: int
    rows: Array
    columns: Array
    entries: Array

    @classmethod
    def unsorted(cls, size: int, rows: Array, columns: Array, entries: Array) -> SparseMatrix:
        order = np.argsort(rows, kind="stable")
        return cls(size, rows[order], columns[order], entries[order])

    @cached_property
    def starts(self) -> Array:
        return np.searchsorted(self.rows, np.arange(self.size + 1))

    @cached_property
    def row_sums(self) -> Array:
        return self @ np.ones(self.size, dtype=int)

    def __matmul__(self, vector: Array) -> Array:
        sums, filled = np.zeros(self.size, dtype=object), np.flatnonzero(np.diff(self.starts))
        if len(filled):
            sums[filled] = np.add.reduceat(self.entries * vector.astype(object)[self.columns], self.starts[filled])
        return sums

    def transposed(self) -> SparseMatrix:
        return SparseMatrix.unsorted(self.size, self.columns, self.rows, self.entries)

    def pattern(self, rows: Array | None = None) -> Any:
        """Where the entries are, in all rows or in the marked ones, as a graph for SciPy."""
        from scipy.sparse import csr_array

        kept = slice(None) if rows is None else rows[self.rows]
        return csr_array((np.ones(len(self.rows))[kept], (self.rows[kept], self.columns[kept])), (self.size,) * 2)

    def dense(self) -> Array:
        entries = compact(self.entries)
        table = np.zeros((self.size, self.size), dtype=entries.dtype)
        np.add.at(table, (self.rows, self.columns), entries)
        return table

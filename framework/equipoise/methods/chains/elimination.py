"""Exact elimination of one state at a time, which suits paths, trees and other thin chains of any length."""

from heapq import heappop, heappush

from flint import fmpq

from equipoise.budget import checkpoint
from equipoise.concepts.chains.equations import Guess
from equipoise.errors import OutOfReach, TooLarge
from equipoise.exact.arrays import ExactArray
from equipoise.exact.sparse import SparseMatrix

_FILL = 12  # the most new entries that removing one state may make
_TOTAL_BITS = 2 * 10**8


class Elimination:
    """An LU factorisation that always removes the state with the fewest neighbours. No pivot of this matrix is zero."""

    def __init__(self, matrix: SparseMatrix) -> None:
        if len(matrix.entries) > 4.5 * matrix.size:
            raise OutOfReach("The chain is not thin enough for elimination.")
        rows: list[dict[int, fmpq]] = [{} for _ in range(matrix.size)]
        users: list[set[int]] = [set() for _ in rows]
        for i, j, entry in zip(matrix.rows.tolist(), matrix.columns.tolist(), matrix.entries):
            rows[i][j] = rows[i].get(j, 0) + fmpq(entry)
            users[j] |= {i} - {j}
        self.steps: list[tuple[int, fmpq, dict[int, fmpq], list[tuple[int, fmpq]]]] = []
        queue = sorted(((len(row) - 1) * len(users[k]), k) for k, row in enumerate(rows))
        while queue:
            checkpoint("eliminating states")
            fill, k = heappop(queue)
            if (actual := (len(rows[k]) - 1) * len(users[k])) > fill:
                heappush(queue, (actual, k))
                continue
            pivot = rows[k].pop(k)
            if actual > _FILL or pivot.height_bits() * matrix.size > _TOTAL_BITS:
                raise OutOfReach("The chain is not thin enough for elimination.")
            factors = [(i, rows[i].pop(k) / pivot) for i in users[k]]
            for j, entry in rows[k].items():
                users[j].discard(k)
                for i, factor in factors:
                    rows[i][j] = rows[i].get(j, 0) - factor * entry
                    users[j] |= {i} - {j}
            self.steps.append((k, pivot, rows[k], factors))

    def solve(self, right: ExactArray) -> Guess:
        values = list(map(fmpq, right.numerators.tolist()))
        for k, _, _, factors in self.steps:
            checkpoint()
            for i, factor in factors:
                values[i] -= factor * values[k]
        for k, pivot, row, _ in reversed(self.steps):
            checkpoint()
            values[k] = (values[k] - sum(entry * values[j] for j, entry in row.items())) / pivot
        try:
            solution = ExactArray.of_ratios([(int(value.p), int(value.q)) for value in values])
        except TooLarge:
            raise OutOfReach("The exact answer is too long.") from None
        return Guess(solution.divided_by(right.denominator))

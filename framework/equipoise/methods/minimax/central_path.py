"""A dense predictor-corrector interior-point method (Mehrotra) for matrix games, in floats.

The row mix x earns `floor + s[j]` against column j, and the column mix y concedes `ceiling - t[i]` to row i.
All of x, y, s and t stay positive and feasible, while the products x*t and y*s go to zero together. Their sum is
the gap between ceiling and floor.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg.blas import dsyrk
from scipy.linalg.lapack import dpotrf, dpotrs

from equipoise.budget import checkpoint
from equipoise.exact.arrays import Array

_MAX_STEPS = 80
_SEPARATION = 1e4  # stop when each action's weight and slack are this far apart
_SMALLEST_GAP = 1e-13


def follow_central_path(table: Array) -> tuple[Array, Array]:
    """Nearly optimal mixes for the maximiser and the minimiser, with unused actions set to zero."""
    rows, columns = table.shape
    if rows > columns:  # the equations are as large as the first axis
        return follow_central_path(np.ascontiguousarray(-table.T))[::-1]
    weights = np.concatenate([np.full(rows, 1 / rows), np.full(columns, 1 / columns)])
    conceded, earned = table @ weights[rows:], weights[:rows] @ table
    margin = np.ptp(conceded) + np.ptp(earned) + 1e-2
    slacks = np.concatenate([conceded.max() + margin - conceded, earned - earned.min() + margin])
    for _ in range(_MAX_STEPS):
        products = weights * slacks
        gap = products.sum()
        checkpoint(f"interior point, gap {gap:.0e}")
        if gap < _SMALLEST_GAP or (gap < 1e-5 and np.abs(np.log(weights / slacks)).min() > np.log(_SEPARATION)):
            break
        direction = _newton_system(table, weights, slacks)
        if direction is None:
            break
        d_weights, d_slacks = direction(-products)
        step = _longest_step(weights, slacks, d_weights, d_slacks)
        shrinkage = (weights + step * d_weights) @ (slacks + step * d_slacks) / gap
        d_weights, d_slacks = direction(shrinkage**3 * gap / len(weights) - products - d_weights * d_slacks)
        step = 0.99 * _longest_step(weights, slacks, d_weights, d_slacks)
        weights, slacks = weights + step * d_weights, slacks + step * d_slacks
    x, y = (
        np.where((w > s) | (w == w.max()), w, 0) for w, s in zip(np.split(weights, [rows]), np.split(slacks, [rows]))
    )
    return x, y


def _newton_system(table: Array, weights: Array, slacks: Array) -> Callable[[Array], tuple[Array, Array]] | None:
    """A function from the wanted change in the products to the feasible step that gives it, to first order."""
    rows = len(table)
    x, y, t, s = weights[:rows], weights[rows:], slacks[:rows], slacks[rows:]
    stiffness = y / s
    mean = table @ stiffness / stiffness.sum()
    # Any constant may be added to `mean`, because dx sums to zero. It keeps the matrix definite near the end.
    scaled = (table - mean[:, None]) * np.sqrt(stiffness)
    normal = dsyrk(1.0, scaled.T, trans=1, lower=1)
    diagonal = np.diagonal(normal) * (1 + 1e-14) + t / x
    np.fill_diagonal(normal, diagonal)
    normal += np.median(np.diagonal(normal)[x >= np.median(x)]) / rows * 1e-3
    factor, failed = dpotrf(normal, lower=1, overwrite_a=1, clean=0)
    if failed:
        return None
    unit_response = dpotrs(factor, np.ones(rows), lower=1)[0]

    def direction(change: Array) -> tuple[Array, Array]:
        pull = change[rows:] / s
        free = dpotrs(factor, change[:rows] / x + table @ pull - mean * pull.sum(), lower=1)[0]
        dx = free - unit_response * (free.sum() / unit_response.sum())
        ds = dx @ table - (mean @ dx - pull.sum() / stiffness.sum())
        return np.concatenate([dx, pull - stiffness * ds]), np.concatenate([(change[:rows] - t * dx) / x, ds])

    return direction


def _longest_step(weights: Array, slacks: Array, d_weights: Array, d_slacks: Array) -> float:
    return 1 / max(1.0, -(d_weights / weights).min(), -(d_slacks / slacks).min())

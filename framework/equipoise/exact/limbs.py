"""Long integers as columns of short digits, so that BLAS can work on them without rounding."""

from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

EXACT_FLOAT_BITS = 52


def limbs(integers: NDArray[Any], bits: int, length: int) -> list[NDArray[Any]]:
    """Digits in base 2**bits, lowest first. The last one carries the sign and whatever is left."""
    return [integers >> (bits * k) & ((1 << bits) - 1) for k in range(length - 1)] + [integers >> bits * (length - 1)]


def split_words(integers: list[int], size: int) -> NDArray[np.float64]:
    """One row per integer: its digits of `size` bytes, lowest first, each with the integer's sign."""
    words = max(map(int.bit_length, integers)) // (8 * size) + 1
    raw = b"".join(abs(integer).to_bytes(words * size, "little") for integer in integers)
    signs = np.array([-1.0 if integer < 0 else 1.0 for integer in integers])
    return np.frombuffer(raw, dtype=f"<u{size}").reshape(len(integers), words) * signs[:, None]


def join_digits(digits: NDArray[Any], bits: int) -> list[int]:
    """For each row, the sum of `digits[k] << bits * k`. Digits may be negative, and wider than `bits`.

    Every few digits lie far enough apart to be laid out as plain bytes, once a bias has made them positive.
    """
    every = next(n for n in count(1) if n * bits >= 64 and n * bits % 8 == 0)
    biased = np.vstack([digits, np.zeros_like(digits[:1])]).astype(np.int64) + (1 << 62)
    totals = [0] * len(biased)
    for offset in range(min(every, biased.shape[1])):
        part = np.ascontiguousarray(biased[:, offset::every], dtype="<i8")
        laid_out = np.zeros((*part.shape, every * bits // 8), dtype=np.uint8)
        laid_out[:, :, :8] = part[:, :, None].view(np.uint8)
        totals = [total + (int.from_bytes(row.data, "little") << bits * offset) for total, row in zip(totals, laid_out)]
    return [total - totals[-1] for total in totals[:-1]]

"""Whether the numbers in a row or column look worked out from those in the others."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from equipoise.exact.arrays import Array, ExactArray, to_floats

_WORDS = {  # what margins are called, in a few languages
    "sum": r"all|overall|net|score|total[es]?|sum(me|a)?|somm[ae]|gesamt",
    "mean": r"mean|average|avg|expected|mittel(wert)?|durchschnitt|moyenne|m[eé]dian?|promedio",
    "extreme": r"m[ií]n(im\w+)?|m[aá]x(im\w+)?|worst|best|(low|high|small|larg)est|security|guarantee|floor|ceiling",
    "difference": r"diff(erence)?|range|regret",
    "expectation": r"em?v|expected (value|payoff|utility|profit|return)",
    "probability": r"prob(s|abilit\w+)?|weights?",
}


def summaries(names: Sequence[str], payoffs: Sequence[ExactArray], axis: int) -> Iterator[tuple[str, bool]]:
    """The labels of such lines among the first and the last three, and whether the label says what the line holds."""
    if len(names) < 3 or 1 in payoffs[0].shape or not all(table.is_rational for table in payoffs):
        return
    lines = np.hstack([np.moveaxis(to_floats(table.numerators, table.denominator), axis, 0) for table in payoffs])
    for k in [0, *range(max(2, len(names) - 3), len(names))]:
        named = {statistic for statistic, words in _WORDS.items() if re.search(rf"(?i)\b({words})\b", names[k])}
        if not names[k].startswith("'") and (named or (k and re.fullmatch(r"[^\W\d]\D+|[pq]", names[k]))):
            possible, likely = _statistics(lines[k], lines[:k] if k else lines[1:])
            if named & possible or (k and likely):
                yield names[k], bool(named & possible)


@np.errstate(all="ignore")
def _statistics(line: Array, others: Array) -> tuple[set[str], bool]:
    """What the line may hold, and whether that is more than chance, which is common in a table of few values."""

    def is_among(*lines: Array) -> bool:
        return any(np.allclose(line, other, 0.002, 0) for other in lines)  # a mean may have been rounded

    means, lows, highs, gaps = others.mean(0), others.min(0), others.max(0), others[0] - others[1]
    holds = {
        "sum": is_among(others.sum(0)),
        "mean": is_among(means, means.round(1), means.round(2), np.median(others, 0)),
        "extreme": is_among(lows, highs),
        "difference": is_among(gaps, -gaps, highs - lows, (others.max(1, keepdims=True) - others).max(0)),
        "expectation": (lows <= line).all() and (line <= highs).all(),
        "probability": line.min() >= 0 and line.max() < 1 and abs(line.sum() - 1) < 0.002,
    }
    values, is_new = len(set(line)), (line != others).all(axis=0).any() and (lows != highs).sum() > 1
    is_average = is_new and (holds["sum"] or is_among(means))
    is_likely = is_average or (holds["extreme"] and values > 2) or (holds["probability"] and highs.max() > 1)
    return {name for name in holds if holds[name]}, values > 1 and is_likely and not is_among(*others)

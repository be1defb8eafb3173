"""Margins, helper cells and second tables, which would silently become actions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from equipoise.errors import InputError, quote
from equipoise.exact.arrays import Array, ExactArray, to_floats
from equipoise.kinds.tables.files.table_labels import is_pandas_index, is_series
from equipoise.kinds.tables.files.table_layout import Layout

SUMMARY = re.compile(  # a margin, whatever it holds; every release marks an action so named
    r"(?i)(grand |sub)?totals?:?|sum|average|avg|probabilit(y|ies)|maximin|minimax|"
    r"(row|col(umn)?)\.? ?(min|max|sum|total)\w*|(min|max)(imum)?"
)
_WORDS = {  # what margins are called, in a few languages
    "sum": r"all|overall|net|score|total[es]?|sum(me|a)?|somm[ae]|gesamt",
    "mean": r"mean|average|avg|expected|mittel(wert)?|durchschnitt|moyenne|m[eé]dian?|promedio",
    "extreme": r"m[ií]n(im\w+)?|m[aá]x(im\w+)?|worst|best|(low|high|small|larg)est|security|guarantee|floor|ceiling",
    "difference": r"diff(erence)?|range|regret",
    "expectation": r"em?v|expected (value|payoff|utility|profit|return)",
    "probability": r"prob(s|abilit\w+)?|weights?",
}


def refuse_other_matter(table: Layout, payoffs: Sequence[ExactArray], labels: str | None) -> None:
    """Older files of ours do not mark an action that happens to be a sum or a mean, so there it takes a name too."""
    lines = {"row": [row.number for row in table.rows], "column": [column + 1 for column in table.columns]}
    for axis, (line, numbers) in enumerate(lines.items()):
        names = [str(name).strip() for name in table.actions[axis]]
        after_step = {b - a: b for a, b in pairwise(numbers)}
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
        elif len(numbers) > 2 and 2 * formulas[numbers[0]] < payoffs[0].shape[1 - axis] <= formulas[numbers[-1]]:
            fault = f"{line} {numbers[-1]}: This {line} holds only formulas, unlike the first, so it may be a helper"
        elif line == "column" and not table.may_be_ours and _has_second_index(table):
            fault = f"The column {quote(names[0])} may hold the row labels, beside an index that only numbers the rows"
        elif len(after_step) > 1 and not is_series(names) and not (names and table.actions[0] == table.actions[1]):
            fault = f"The gap before {line} {after_step[max(after_step)]} may set off a helper or a second table"
        else:
            table.notes += [f"The {line} {quote(name)} was read as an action, not as a margin." for name in suspects]
            continue
        raise InputError(f"{fault}. Delete what is not the game, or give --layout matrix to read it all as one matrix.")


def _has_second_index(table: Layout) -> bool:
    """Whether pandas has numbered rows that already had a column of numbers for labels."""
    (rows, columns), cells = table.actions, [row.cell(table.columns[0]) for row in table.rows]
    are_labels = len(cells) > 2 and is_series(cells) and not is_series(columns)
    return is_pandas_index(rows) and bool(columns) and (columns[0] in ("Unnamed: 0", "index") or are_labels)


def summaries(names: Sequence[str], payoffs: Sequence[ExactArray], axis: int) -> Iterator[tuple[str, bool]]:
    """Which of the first and last three lines look worked out from the others, and whether the label says so."""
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

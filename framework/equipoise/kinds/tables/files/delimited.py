"""Reading CSV and TSV files."""

import csv
import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

from equipoise.errors import InputError, TooLarge, quote
from equipoise.exact.numbers import MAX_CELLS
from equipoise.files.disk import read_text
from equipoise.kinds.tables.files.table import read_table
from equipoise.kinds.tables.files.table_cells import is_number_like, rejoined, with_point
from equipoise.kinds.tables.files.table_layout import find_table

_SEPARATORS = "\t;,|"  # of two that explain the file equally well, the earlier wins
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_SPACED_PAIRS = re.compile(r"(?:[^\s,;|]++ ++)?(?:[-\d./]++,[-\d./]++ ++)++[-\d./]++,[-\d./]++")


def read(path: Path, **options: Any) -> object:
    text = read_text(path)
    if declared := re.match(r'"?sep=(.)"?(?=[\r\n])', text, re.IGNORECASE):  # Excel's own hint
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _likely_separator(text[:20_000], "\t" if path.suffix.lower() == ".tsv" else "")
    if 2 * sum(map(text.count, (separator, "\n", "\r"))) > MAX_CELLS:
        _require_few_cells(text, separator)
    if re.match(rf'(?:"[^"\n]*+".?)++\r?\n"[^"\n]*+"{re.escape(separator)}[-\d]', text):
        text = re.sub(r'"(?=[-\d.]++")', "\"'", text)  # R quotes every label, and never a payoff
    grid = list(_rows(text + "\n", separator))
    if grid[-1] and grid[-1][-1].endswith("\n") and not text.rstrip().endswith('"'):
        raise InputError(f"row {len(grid)}: A quote is never closed. The file may have been cut off.")
    return read_table(find_table(grid, separator, separator in ",\t" and text.endswith("\r\n")), **options)


def _require_few_cells(text: str, separator: str) -> None:
    """Count the cells before any is stored. Each holds two payoffs, and the first row and column may be labels."""
    cell = re.compile(rf'(?:"[^"]*+"|\([^()\n]*+\)|[^\r\n{re.escape(separator)}])++')
    widths = [cell.subn("", line[0])[1] for line in _LINE.finditer(text)]
    if 2 * (sum(widths) - len(widths) - max(widths)) > MAX_CELLS or 2 * max(len(widths), *widths) > MAX_CELLS + 2:
        raise TooLarge(f"A table of {sum(widths):,} cells is too large: the limit is {MAX_CELLS // 2:,}.")


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader((line[0] for line in _LINE.finditer(text)), delimiter=separator, skipinitialspace=True)
    has_brackets = ("(" in text or "[" in text) and re.search(r'[(\[](?<!".)', text)  # outside quotes
    try:
        for row in reader:
            if separator == "|" and re.fullmatch(r"[-:\s]*", "".join(row)):  # the rule in a Markdown table
                yield []
            elif separator == " " and row[:1] == ["#"] and not all(map(is_number_like, row[1:])):
                yield [" ".join(row)]
            else:
                yield _with_whole_pairs(row, separator) if has_brackets else row
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}. Check for a missing closing quote.") from None


def _with_whole_pairs(row: list[str], separator: str) -> list[str]:
    """People type (3, 2) without the quotes that would keep it in one cell."""
    whole = rejoined(row, separator)
    joined = {cell.strip() for cell in set(whole) - set(row)}
    return whole if all(is_number_like(cell) and cell[0] + cell[-1] in ("()", "[]") for cell in joined) else row


def _likely_separator(sample: str, promised: str) -> str:
    scores = {separator: _digits_explained(sample, separator) for separator in _SEPARATORS}
    if scores.get(promised):
        return promised
    if _has_spaced_pairs(sample):
        return " "
    if not re.search(r"^\s*\|", sample, re.MULTILINE) and any(scores[other] or other in sample for other in "\t;,"):
        del scores["|"]  # it is more likely to stand inside a cell, as in 3|2
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    for separator in "\t;":  # a last column of text hides the payoffs, and must be what the message blames
        if any(any(map(is_number_like, row)) for row in _rows(sample, separator) if len(row) > 2):
            return separator
    return " " if _digits_explained(sample, " ") else ","  # spaces come last, since labels are full of them


def _has_spaced_pairs(sample: str) -> bool:
    """Whether the rows are like `3,2 0,0`, where the commas do not separate the cells."""
    lines = [line.strip() for line in sample.splitlines()[:20] if re.search(r"\d,-?\d", line)]
    if not lines or not all(map(_SPACED_PAIRS.fullmatch, lines)):
        return False
    if all(with_point(piece) for line in lines for piece in line.split(",")):
        raise InputError(
            f"{quote(lines[0])} could be pairs with spaces between them, or numbers with commas between them. "
            "Put each pair in brackets, or start the file with the line sep=,"
        )
    return True


def _digits_explained(sample: str, separator: str) -> int:
    """How many digits land in the run of payoffs that ends each row, when rows are split at this separator."""
    if separator not in sample:
        return 0
    rows = (row for row in _rows(sample, separator) if len(row) > 1)
    endings = (takewhile(lambda cell: not cell.strip() or is_number_like(cell), reversed(row)) for row in rows)
    whole = (cell for ending in endings for cell in ending if cell.count("(") == cell.count(")"))
    return sum(sum(map(str.isdigit, cell)) for cell in whole)

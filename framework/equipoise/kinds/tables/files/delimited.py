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
_PAIR = r"\(?[-\d./]++, ?[-\d./]++\)?"
_QUOTED = r'(?:"[^"\n]*+"[\t;, |]?)'
_QUOTED_LABELS = re.compile(rf"(?:{_QUOTED}++\r?\n{_QUOTED}*+|{_QUOTED}[-.\d].*\n{_QUOTED})[-.\d]")
_QUOTED_EDGE = re.compile(rf"(?m)\A{_QUOTED}++|^{_QUOTED}")  # the header, and the first cell of each other row
_BEFORE_QUOTED_NUMBER = re.compile(r'(?<!")"(?=[-.\d][-+./\de%]*+")')
_SPACED_PAIRS = re.compile(rf"(?:[^\s,;|]++ ++)?(?:{_PAIR} ++)++{_PAIR}")


def read(path: Path, **options: Any) -> object:
    text = read_text(path)
    if declared := re.match(r'"?sep=(.)"?(?=[\r\n])', text, re.IGNORECASE):  # Excel's own hint
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _likely_separator(text[:20_000], "\t" if path.suffix.lower() == ".tsv" else "")
    if 2 * sum(map(text.count, (separator, "\n", "\r"))) > MAX_CELLS:
        _require_few_cells(text, separator)
    if _QUOTED_LABELS.match(text) and options.get("labels") != "none":  # R quotes every label and no payoff
        text = _QUOTED_EDGE.sub(lambda labels: _BEFORE_QUOTED_NUMBER.sub("\"'", labels[0]), text)
    if separator == " " and ", " in text:
        text = re.sub(rf"(?<!\S){_PAIR}(?!\S)", r'"\g<0>"', text)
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
    markdown = re.compile(r"```\w*|[-:\s]*" if separator == "|" else r"```\w*")  # a fence, or the rule under a header
    try:
        for row in reader:
            if markdown.fullmatch("".join(row)):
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
    are_pairs = all(is_number_like(cell) and cell[0] + cell[-1] in ("()", "[]") for cell in joined)
    return whole if are_pairs and any(whole[1:]) else row  # a line that is just [3, 1] may be a row of two numbers


def _likely_separator(start: str, promised: str) -> str:
    sample = re.sub(r"(?m)^# .*", "", start)
    scores = {separator: _digits_explained(sample, separator) for separator in _SEPARATORS}
    if scores.get(promised):
        return promised
    if _has_spaced_pairs(sample):
        return " "
    if not re.search(r"(?m)^\s*\|", sample) and re.search("[\t;,]", sample):
        del scores["|"]  # it is more likely to stand inside a cell, as in 3|2
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    # Spaces come last, since labels are full of them. A last column of text may have hidden another separator.
    is_hidden = len(re.findall(r'(?m)^[^"\n]*\d[\t;,]-?\d', sample)) > 1
    return " " if _digits_explained(sample, " ") and not is_hidden else max(",\t;", key=start.count)


def _has_spaced_pairs(sample: str) -> bool:
    """Whether the rows are like `3,2 0,0`, where the commas do not separate the cells."""
    lines = [line.strip() for line in sample.splitlines()[:20] if re.search(r"\d, ?-?\d", line)]
    if not lines or not all(map(_SPACED_PAIRS.fullmatch, lines)):
        return False
    if all(with_point(piece) and "(" not in piece for line in lines for piece in line.split(",")):
        raise InputError(
            f"{quote(lines[0])} could be pairs with spaces between them, or numbers with commas between them. "
            "Put each pair in brackets, or start the file with the line sep=,"
        )
    return True


def _digits_explained(sample: str, separator: str) -> int:
    """How many digits land in the run of payoffs that ends each row, when rows are split at this separator."""
    rows = (row for row in _rows(sample, separator) if sum(map(bool, row)) > 1)
    endings = (takewhile(lambda cell: not cell.strip() or is_number_like(cell), reversed(row)) for row in rows)
    whole = (cell for ending in endings for cell in ending if cell.count("(") == cell.count(")"))
    return sum(sum(map(str.isdigit, cell)) for cell in whole)

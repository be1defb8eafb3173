"""The one notation of a whole table. Where two are likely and give different games, the user chooses."""

import re
from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

from equipoise.budget import paced
from equipoise.errors import InputError, quote
from equipoise.exact.reading import Place
from equipoise.exact.texts import PLAIN
from equipoise.kinds.tables.files.table_cells import DATE_OR_SCORE, NOTATIONS, as_pair

_SAMPLE = 1_000
_AT_ONCE = {  # a table as programs write it, one cell a line, and the replacements that leave plain numbers
    "decimal-point": (rf"(?:{PLAIN}\n)*+", "", ""),
    "decimal-comma": (r"(?:-?[0-9]++(?:,[0-9]++)?\n)*+", ",", "."),
    "pairs": (rf"(?:(?!\(?-0,)(?:\({PLAIN},(?!0\d) ?{PLAIN}\)|{PLAIN},(?!0\d) ?{PLAIN})\n)*+", "(,)", "   "),
}


def choose_notation(cells: Sequence[object], separator: str, may_be_pairs: bool, place: Place) -> str:
    """A sample chooses, and `respelled` then holds every cell to the choice."""
    marked = (cell for cell in cells if type(cell) is str and ("," in cell or "." in cell))
    sample = list(dict.fromkeys([*cells[:_SAMPLE], *islice(marked, _SAMPLE)]))
    texts = [cell for cell in sample if isinstance(cell, str)]
    likely = _likely_notations(texts, len(sample), separator, may_be_pairs)
    for text in texts:
        meanings = {name: meaning for name in likely if (meaning := NOTATIONS[name](text))}
        if len(set(meanings.values())) > 1:
            choices = " or ".join(f"{meaning} (--cells {name})" for name, meaning in meanings.items()).replace("'", "")
            raise InputError(f"{place(cells.index(text))}: {quote(text)} could be {choices}. Say which it is.")
    return max(likely or NOTATIONS, key=lambda name: sum(1 for text in texts if NOTATIONS[name](text)))


def _likely_notations(texts: Sequence[str], distinct_cells: int, separator: str, may_be_pairs: bool) -> list[str]:
    """Pairs may be likely among bare numbers too, since people write 0 for (0, 0)."""
    with_commas = [text.strip() for text in texts if "," in text or ";" in text]
    numbers = [name for name in ("decimal-point", "decimal-comma") if all(map(NOTATIONS[name], texts))]
    if "decimal-point" in numbers and (separator == "," or (separator != ";" and not with_commas)):
        numbers = ["decimal-point"]  # 1.200 is 1200 only where decimal commas are in use
    if not with_commas or not all(map(as_pair, with_commas)):
        return numbers
    if "decimal-point" not in numbers and all(text.startswith("(") for text in with_commas):
        return ["pairs"]  # and not an accountant's -3.2
    if may_be_pairs and _look_like_two_players([text.strip("()") for text in with_commas], separator):
        return [*numbers, "pairs"] if separator == ";" else ["pairs"]
    are_thousands = "decimal-point" in numbers and not any(re.fullmatch(r"-?\d{3},\d{3}", text) for text in with_commas)
    is_among_numbers = len(with_commas) < distinct_cells and (separator == ";" or are_thousands)
    return numbers if numbers and (is_among_numbers or not may_be_pairs) else [*numbers, "pairs"]


def _look_like_two_players(texts: Sequence[str], separator: str) -> bool:
    """Whether cells such as 3,2 show something that is common in games and rare in decimals."""
    if not all(re.fullmatch(r"-?\d{1,9},\d{1,9}", text) for text in texts):
        return False
    firsts, seconds = zip(*(map(int, text.split(",")) for text in texts))
    if len(texts) > 1 and (set(seconds) <= set(firsts) or len(set(map(sum, zip(firsts, seconds)))) == 1):
        return True
    smaller, larger = sorted([max(map(abs, firsts)), max(seconds)])
    # A spreadsheet would store a decimal as a number, and would export 3,0 as 3.
    return larger <= 3 * (smaller + 1) and (not separator or (0 in seconds and separator != "\t"))


def respelled(cells: Sequence[object], notation: str, place: Place) -> Sequence[object]:
    """The numbers in the cells, in plain spelling. A pair gives two."""
    texts = [cell for cell in cells if type(cell) is str]
    lines, (pattern, old, new) = "\n".join([*texts, ""]), _AT_ONCE[notation]
    is_plain = len(texts) == lines.count("\n") and re.fullmatch(pattern, lines)
    if is_plain and (not old or len(texts) == len(cells)):
        return lines.translate(str.maketrans(old, new)).split() if old else cells
    is_pairs = notation == "pairs"
    spelling: dict[object, Any] = {}
    for cell in paced(dict.fromkeys(cells if is_pairs else texts), "reading the cells"):
        spelling[cell] = isinstance(cell, str) and NOTATIONS[notation](cell)
        if not spelling[cell]:
            raise InputError(f"{place(cells.index(cell))}: {_misfit(str(cell).strip(), is_pairs)}")
    plain = map(spelling.get, cells, cells)
    return list(chain.from_iterable(plain) if is_pairs else plain)


def _misfit(text: str, is_pairs: bool) -> str:
    if not text:
        return "A number is missing. Fill in the empty cell, or delete what is not part of the table."
    if DATE_OR_SCORE.fullmatch(text):
        return f"{quote(text)} looks like a date or a score. In a spreadsheet type =1/2, and write a pair as (3, 2)."
    fault = f"{quote(text)} is not {'a pair' if is_pairs else 'one number in the notation of the others'}"
    return f"{fault}. Write every cell the same way, with pairs such as (3, 2), or say which way with --cells."

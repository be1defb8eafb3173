"""What one cell means under each notation: a number with a decimal point, one with a decimal comma, or a pair."""

import re
from collections.abc import Callable, Sequence

_DECIMAL = re.compile(r"[-+]?(\d++\.?\d*|\.\d+)([eE][-+]?\d+)?\s*%?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?P<gap>[,'’\s])\d{3}((?P=gap)\d{3})*(\.\d*)?%?")
_CURRENCY = re.compile(r"^([-+(]?)[$€£¥₹]\s*|(?<!\s)\s*+[$€£¥₹](?=\)?$)")
_ACCOUNTING = re.compile(r"\(\s*+([\d.,'’\s]+%?)\)")
_AMOUNT = re.compile(r"[-+−]?(?:[\d.]++,\d++\s*+[%$€£¥₹]|[$€£¥₹]\s*+-?[\d.]++,\d++)")  # one unit, so one number
_MIXED_FRACTION = re.compile(r"(-?)(\d+) (\d+/\d+)")
DATE_OR_SCORE = re.compile(r"\d+-\d+-\d+|\d+/\d+/\d+|-?[\d.]+(\s*|/)-[\d.]+")
_TWO_NUMBERS = re.compile(r"[(\[]?-?[\d.][\d./]*+\s++-?[\d.][\d./]*+[)\]]?")
_NUMBER_LIKE = re.compile(
    r"(?=.*[\d¼-¾⅐-⅞])(?:[\d\s.,;/%()\[\]+\-−–*^$€£¥₹√'’¼-¾⅐-⅞²³]|sqrt|CRootOf\(.*|(?<=[\d.])e(?=[-+\d]))++"
    r"|[-+]?(?:nan|inf|infinity|∞)|n/a|#[a-z/0]+[!?]?",
    re.IGNORECASE,
)


def is_number_like(cell: object) -> bool:
    """Whether a cell was meant as a payoff, even a faulty one such as NaN, rather than as a label."""
    return not isinstance(cell, str) or (not cell.startswith("'") and bool(_NUMBER_LIKE.fullmatch(cell.strip())))


def with_point(cell: str) -> str | None:
    text = _CURRENCY.sub(r"\1", cell.strip().replace("−", "-").replace("–", "-"))
    if match := _ACCOUNTING.fullmatch(text):
        text = f"-{match[1].strip()}"
    if match := _GROUPED.fullmatch(text):
        return text.replace(match["gap"], "")
    if match := _MIXED_FRACTION.fullmatch(text):
        return f"{match[1]}({match[2]}+{match[3]})"
    has_mark = re.search("[,;]", text) and "CRootOf" not in text
    return None if has_mark or _TWO_NUMBERS.fullmatch(text) or DATE_OR_SCORE.fullmatch(text) else text


def with_comma(cell: str) -> str | None:
    swapped = cell.translate(str.maketrans(",.", ".,"))
    text = with_point(swapped)
    return text if swapped == cell or _DECIMAL.fullmatch(text or "") else None


def as_pair(cell: str) -> tuple[str, str] | None:
    text, mark = cell.strip(), ";" if ";" in cell else ","
    parts = rejoined(text.split(mark), mark)
    if len(parts) == 1 and text[:1] + text[-1:] in ("()", "[]"):
        parts = rejoined(text[1:-1].split(mark), mark)
    if len(parts) != 2 or parts[0] == "-0" or re.match(r"0\d", parts[1]) or _AMOUNT.fullmatch(text):
        return None
    first, second = (with_point(part.replace(",", ".") if mark == ";" else part) for part in parts)
    return (first, second) if first and second else None


# Each gives the cell in plain spelling, or None if it does not fit.
NOTATIONS: dict[str, Callable[[str], str | tuple[str, str] | None]]
NOTATIONS = {"decimal-point": with_point, "decimal-comma": with_comma, "pairs": as_pair}


def rejoined(pieces: Sequence[str], mark: str) -> list[str]:
    """Undo the splits that fell inside brackets."""
    whole, depth = list[str](), 0
    for piece in pieces:
        whole.append(whole.pop() + mark + piece if depth else piece)
        depth = max(0, depth + sum(map(piece.count, "([")) - sum(map(piece.count, ")]")))
    return whole

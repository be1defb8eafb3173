"""Writing a two-player game as a table that reads back as the same game."""

import csv
import io
from typing import Any

import xlsxwriter

from equipoise.errors import NotApplicable
from equipoise.exact.numbers import fraction_text
from equipoise.exact.texts import Spelling, spelled
from equipoise.kinds.tables.files.payoff_text import is_short_decimal, plain_game, readable_text
from equipoise.kinds.tables.files.table_cells import is_number_like
from equipoise.kinds.tables.files.table_layout import ASIDE
from equipoise.kinds.tables.files.table_margins import SUMMARY, summaries

SHEET = "Payoffs"
_FORMULA_STARTS = "=+-@"


def write_csv(model: object) -> bytes:
    return _delimited(model, ".csv", ",")


def write_tsv(model: object) -> bytes:
    return _delimited(model, ".tsv", "\t")


def _delimited(model: object, suffix: str, separator: str) -> bytes:
    text, grid = io.StringIO(), _grid(model, suffix, readable_text, _FORMULA_STARTS)
    if any(max(map(len, row)) > csv.field_size_limit() for row in grid):
        raise NotApplicable(f"A cell would pass the limit of {csv.field_size_limit():,} characters. Write .json.")
    csv.writer(text, delimiter=separator).writerows(grid)
    # Without a byte-order mark, Excel misreads anything but ASCII.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def write_xlsx(model: object) -> bytes:
    grid, content = _grid(model, ".xlsx", _entry), io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet(SHEET)
        for row, entries in enumerate(grid):
            for column, entry in enumerate(entries):
                put = sheet.write_string if isinstance(entry, str) else sheet.write_number  # never a formula or a link
                if entry != "" and put(row, column, entry):
                    raise NotApplicable("The game has more rows, columns or text than a sheet can hold. Write .csv.")
    return content.getvalue()


def _entry(top: int, bottom: int) -> float | str:
    """A cell is a number only where a float gives the payoff back exactly."""
    if bottom == 1 and abs(top) < 10**12:
        return top
    return top / bottom if is_short_decimal(top, bottom) else fraction_text(top, bottom)


def _grid(model: object, suffix: str, entry: Spelling, unsafe: str = "") -> list[list[Any]]:
    """The cells of a table. `entry` spells a lone number, and no text starts with a character in `unsafe`."""
    game = plain_game(model, suffix)
    if len(game.players) != 2:
        raise NotApplicable(f"A {suffix} table holds two players, not {len(game.players)}. Write .json or .nfg.")
    if "\\" in "".join(game.players):
        raise NotApplicable(f"A {suffix} table cannot hold a backslash in a player's name. Write .json or .nfg.")

    tables = game.payoffs[:1] if game.constant_sum == 0 else game.payoffs
    margins = [name for axis, own in enumerate(game.actions) for name, _ in summaries(own, tables, axis)]

    def text(name: str) -> str:
        """As in a spreadsheet, a leading apostrophe says that a cell is text and nothing else."""
        is_markup = name.lower().startswith(("<r>", "sep="))  # to XlsxWriter, and to a reader of CSV
        is_special = name[0] in unsafe + "'#`" or SUMMARY.fullmatch(name) or ASIDE.match(name) or is_markup
        return f"'{name}" if is_special or name in margins else name

    if game.constant_sum == 0:
        body = spelled(game.payoffs[0], entry)
    else:
        body = "(" + spelled(game.payoffs[0], readable_text) + ", " + spelled(game.payoffs[1], readable_text) + ")"
    # Under an empty corner, numbered rows beside named columns could be the index of a list of profiles.
    has_index = game.actions[0][0].isdecimal() and not is_number_like(game.actions[1][-1])
    corner = "" if game.players == ("1", "2") and not has_index else " \\ ".join(map(text, game.players))
    return [
        *([[text(game.title)]] if game.title else []),
        *([[f"# {game.description}"]] if game.description else []),
        [corner, *map(text, game.actions[1])],
        *([text(action), *row] for action, row in zip(game.actions[0], body.tolist())),
    ]

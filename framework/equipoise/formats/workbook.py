"""Excel workbooks."""

import io
import zipfile
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from equipoise.errors import InputError, NotApplicable, located, unknown
from equipoise.exact.numbers import Number, number_text
from equipoise.formats.disk import require_file_size
from equipoise.formats.payoff_text import is_short_decimal
from equipoise.formats.table import game_from_grid, grid_from_game
from equipoise.formats.table_cells import is_number_like
from equipoise.models.game import Game


def read(path: Path, labels: str | None = None, cells: str | None = None, sheet: str | None = None) -> Game:
    try:
        with zipfile.ZipFile(path) as archive:
            require_file_size(sum(member.file_size for member in archive.infolist()))
        with CalamineWorkbook.from_path(path) as book:
            grids = _grids(book, sheet)
    except (zipfile.BadZipFile, CalamineError) as error:
        raise InputError(f"This is not a readable .xlsx workbook ({error}). It may be damaged or cut off.") from None
    filled = [name for name, grid in grids.items() if any(is_number_like(cell) for row in grid for cell in row)]
    if not filled:
        raise InputError("The workbook is empty: no cell holds a payoff. If it has formulas, open and save it first.")
    if len(filled) > 1:
        raise InputError(f"Several sheets hold numbers: {', '.join(filled)}. Choose one with --sheet.")
    with located(f"sheet {filled[0]}"):
        return game_from_grid(grids[filled[0]], "", labels, cells)


def write(model: Any) -> bytes:
    import xlsxwriter

    grid, content = grid_from_game(model, ".xlsx", _entry), io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Payoffs")
        for row, entries in enumerate(grid):
            for column, entry in enumerate(entries):
                # write_string never takes text for a formula or a link.
                write_cell = sheet.write_string if isinstance(entry, str) else sheet.write_number
                if entry != "" and write_cell(row, column, entry):
                    raise NotApplicable("The game has more rows, columns or text than a sheet can hold. Write .csv.")
    return content.getvalue()


def _entry(value: Number) -> float | str:
    """A cell is a number only where a float gives the payoff back exactly."""
    is_whole = getattr(value, "denominator", None) == 1 and abs(value) < 10**12  # type: ignore[arg-type]
    return float(value) if is_whole or is_short_decimal(value) else number_text(value)


def _grids(book: CalamineWorkbook, sheet: str | None) -> dict[str, list[list[Any]]]:
    if sheet is not None and sheet not in book.sheet_names:
        raise unknown("sheet", sheet, book.sheet_names)
    shown = [
        about.name
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    ]
    return {name: [list(map(_cell, row)) for row in _sheet_rows(book, name)] for name in ([sheet] if sheet else shown)}


def _sheet_rows(book: CalamineWorkbook, name: str) -> list[list[Any]]:
    return book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)


def _cell(value: Any) -> float | str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float | str):
        return value if isinstance(value, str) else float(value)
    # A date is what a spreadsheet makes of 1/2. As a payoff, this text is refused with its place.
    return str(value).removesuffix(" 00:00:00")

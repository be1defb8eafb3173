"""Excel workbooks."""

import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import xlsxwriter
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol

from equipoise.errors import InputError, NotApplicable, TooLarge, located, unknown
from equipoise.exact.numbers import Number, number_text
from equipoise.formats.disk import require_file_size
from equipoise.formats.payoff_text import is_short_decimal
from equipoise.formats.table import game_from_grid, grid_from_game
from equipoise.formats.table_cells import is_number_like
from equipoise.models.game import Game

_FORMULA = re.compile(rb'<c r="(\w+)"([^>]*)><f[^>]*(?:/>|>[^<]*</f>)(?:<v>([^<]*)</v>)?')
_ERROR = re.compile(rb'<c r="(\w+)"[^>]* t="e"')


def read(path: Path, labels: str | None = None, cells: str | None = None, sheet: str | None = None) -> Game:
    try:
        with zipfile.ZipFile(path) as archive:
            require_file_size(sum(member.file_size for member in archive.infolist()))
            with CalamineWorkbook.from_path(path) as book:
                grids = {name: _grid(book, archive, name) for name in _sheet_names(book, sheet)}
    except (
        zipfile.BadZipFile,
        zlib.error,
        CalamineError,
        ElementTree.ParseError,
        LookupError,
        EOFError,
        NotImplementedError,
    ) as error:
        raise InputError(f"This is not a readable .xlsx workbook ({error}). It may be damaged or cut off.") from None
    filled = [name for name, grid in grids.items() if any(is_number_like(cell) for row in grid for cell in row)]
    if not filled:
        raise InputError("The workbook is empty: no cell holds a payoff.")
    if len(filled) > 1:
        raise InputError(f"Several sheets hold numbers: {', '.join(filled)}. Choose one with --sheet.")
    with located(f"sheet {filled[0]}"):
        return game_from_grid(grids[filled[0]], "", labels, cells)


def write(model: Any) -> bytes:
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


def _sheet_names(book: CalamineWorkbook, sheet: str | None) -> list[str]:
    if sheet is not None and sheet not in book.sheet_names:
        raise unknown("sheet", sheet, book.sheet_names)
    shown = (about for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible)
    return [sheet] if sheet else [about.name for about in shown if about.typ == SheetTypeEnum.WorkSheet]


def _grid(book: CalamineWorkbook, archive: zipfile.ZipFile, name: str) -> list[list[Any]]:
    """calamine reads errors and unworked formulas as blanks, which could drop a whole row. So they are put back."""
    xml = _sheet_xml(archive, name)
    # The sheet is read as a dense grid, so one far-off cell could cost gigabytes.
    for far in re.finditer(rb'<c r="([A-Z]+)(\d{5,})"[^>/]*>', xml):
        row, column = xl_cell_to_rowcol((far[1] + far[2]).decode())
        if (row + 1) * (column + 1) > len(xml) + 10**6:
            raise TooLarge(f"sheet {name}: The cell {(far[1] + far[2]).decode()} lies far from the rest. Delete it.")
    grid = [list(map(_cell, row)) for row in book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)]
    formulas = _FORMULA.findall(xml) if b"<f" in xml else []
    # Programs that write formulas without working them out save a 0, and ask Excel to calculate on opening.
    never_worked_out = b"fullCalcOnLoad" in archive.read("xl/workbook.xml") and {v for *_, v in formulas} <= {b"0"}
    faults = {
        at: "#UNCALCULATED!" for at, kind, value in formulas if b'"str"' not in kind and (never_worked_out or not value)
    }
    faults |= dict.fromkeys(_ERROR.findall(xml) if b't="e"' in xml else (), "#ERROR!")
    for at, fault in faults.items():
        row, column = xl_cell_to_rowcol(at.decode())
        grid += [[] for _ in range(row + 1 - len(grid))]
        grid[row] += [""] * (column + 1 - len(grid[row]))
        grid[row][column] = fault
    return grid


def _sheet_xml(archive: zipfile.ZipFile, name: str) -> bytes:
    book, links = (
        ElementTree.fromstring(archive.read(f"xl/{part}")) for part in ("workbook.xml", "_rels/workbook.xml.rels")
    )
    link = {s.get("name"): v for s in book.iterfind(".//{*}sheet") for k, v in s.items() if k.endswith("}id")}[name]
    target = {each.get("Id"): each.get("Target", "") for each in links}[link]
    return archive.read(target[1:] if target.startswith("/") else f"xl/{target}")


def _cell(value: Any) -> float | str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float | str):
        return value if isinstance(value, str) else float(value)
    # A date is what a spreadsheet makes of 1/2. As a payoff, this text is refused with its place.
    return str(value).removesuffix(" 00:00:00")

"""Reading Excel workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import XML, Element, iterparse

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from equipoise.budget import checkpoint, paced
from equipoise.errors import InputError, TooLarge, located, unknown
from equipoise.files.disk import require_file_size
from equipoise.kinds.tables.files.table import read_table
from equipoise.kinds.tables.files.table_cells import is_number_like
from equipoise.kinds.tables.files.table_layout import find_table
from equipoise.kinds.tables.files.table_writing import SHEET

_DAMAGE = (zipfile.BadZipFile, zlib.error, CalamineError, SyntaxError, LookupError, EOFError, NotImplementedError)


def read(path: Path, sheet: str | None = None, **options: Any) -> object:
    try:
        with zipfile.ZipFile(path) as archive:
            require_file_size(sum(member.file_size for member in archive.infolist()))
            with CalamineWorkbook.from_path(path) as book:
                sheets = [_Sheet(book, archive, name) for name in _sheet_names(book, sheet)]
    except _DAMAGE as error:
        raise InputError(f"This is not a readable .xlsx workbook ({error}). It may be damaged or cut off.") from None
    filled = [own for own in sheets if own.faults or any(any(map(is_number_like, row)) for row in own.grid)]
    if not filled:
        raise InputError("The workbook is empty: no cell holds a payoff.")
    if len(filled) > 1:
        raise InputError(f"Several sheets hold numbers: {', '.join(s.name for s in filled)}. Choose one with --sheet.")
    with located(f"sheet {filled[0].name}"):
        if filled[0].faults:
            row, column = min(filled[0].faults)
            raise InputError(
                f"row {row + 1}, column {column + 1}: This is a spreadsheet error, or a formula that was never worked "
                "out. Open the file in a spreadsheet, recalculate or mend the cell, and save it."
            )
        is_ours = [own.name for own in sheets] == [SHEET]
        return read_table(find_table(filled[0].grid, "", is_ours, filled[0].derived), **options)


class _Sheet:
    """calamine gives the values. It cannot tell which cells are formulas, so the XML is parsed for that first."""

    def __init__(self, book: CalamineWorkbook, archive: zipfile.ZipFile, name: str) -> None:
        about, links = XML(archive.read("xl/workbook.xml")), XML(archive.read("xl/_rels/workbook.xml.rels"))
        ids = {s.get("name"): v for s in about.iterfind(".//{*}sheet") for k, v in s.items() if k.endswith("}id")}
        target = {link.get("Id"): link.get("Target", "") for link in links}[ids[name]]
        member = archive.getinfo(target[1:] if target.startswith("/") else f"xl/{target}")
        # Programs that do not work formulas out save a 0 or nothing, and ask for them to be calculated on opening.
        is_stale = any(calc.get("fullCalcOnLoad") in ("1", "true") for calc in about.iterfind("{*}calcPr"))
        no_results = ("", "0") if is_stale else ("",)
        bottom, right, self.faults, self.derived = 0, 0, list[tuple[int, int]](), list[tuple[int, int]]()
        for row, column, cell, is_spilled in _filled_cells(iterparse(archive.open(member))):
            bottom, right, kind = max(bottom, row), max(right, column), cell.get("t")
            is_formula = cell[0].tag.endswith("}f")
            if kind == "e" or (is_formula and (is_stale or kind != "str") and cell.findtext("{*}v", "") in no_results):
                self.faults.append((row, column))
            if is_spilled or (is_formula and not re.fullmatch("[^A-Z]+", cell[0].text or "")):  # unlike =1/3
                self.derived.append((row, column))
        if (bottom + 1) * (right + 1) > member.file_size + 10**6:  # the grid is dense, and could cost gigabytes
            raise TooLarge(f"The cells reach {xl_rowcol_to_cell(bottom, right)}, far from the rest. Delete strays.")
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
        self.name, self.grid = name, [list(map(_cell, row)) for row in paced(rows)]


def _filled_cells(events: Iterator[tuple[str, Element]]) -> Iterator[tuple[int, int, Element, bool]]:
    """Each cell that holds anything, with its row and column, which may be implied, and whether an array fills it."""
    last_spilled: dict[int, int] = {}  # by column; only an array's first cell holds its formula
    row, column_of = -1, cache(lambda letters: xl_cell_to_rowcol(f"{letters.upper()}1")[1])
    for line in (element for _, element in events if element.tag.endswith("}row")):
        checkpoint("reading the sheet", work=0)
        try:
            row, column = int(line.get("r", row + 2)) - 1, -1
            for cell in line:
                letters = (address := cell.get("r", "")).rstrip("0123456789")
                row, column = (int(address[len(letters) :]) - 1, column_of(letters)) if address else (row, column + 1)
                if len(cell):
                    if cell[0].get("t") in ("array", "dataTable"):
                        bottom, right = xl_cell_to_rowcol(cell[0].get("ref", "").rpartition(":")[2])
                        last_spilled |= dict.fromkeys(range(column, right + 1), bottom)
                    yield row, column, cell, row <= last_spilled.get(column, -1)
        except (ValueError, AttributeError):
            raise LookupError("a cell's address is faulty") from None
        line.clear()


def _sheet_names(book: CalamineWorkbook, sheet: str | None) -> list[str]:
    if sheet is not None and sheet not in book.sheet_names:
        raise unknown("sheet", sheet, book.sheet_names)
    return [sheet] if sheet else [own.name for own in book.sheets_metadata if own.visible == SheetVisibleEnum.Visible]


def _cell(value: object) -> float | str:
    """A date is what a spreadsheet makes of 1/2; as a payoff, its text is refused with its place."""
    if type(value) is float or type(value) is str:
        return value
    return float(value) if type(value) is int else str(value).removesuffix(" 00:00:00").upper()

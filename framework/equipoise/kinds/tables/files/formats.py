"""The formats of files that hold a table."""

from equipoise.core.parameters import Parameter
from equipoise.engine.hooks import Format
from equipoise.imports import lazy

_TABLE_OPTIONS = (
    Parameter("labels", kind="text", choices=("both", "rows", "columns", "none"), help="what a table labels"),
    Parameter(
        "cells", kind="text", choices=("pairs", "decimal-comma", "decimal-point"), help="what a cell such as 3,2 means"
    ),
    Parameter("layout", kind="text", choices=("matrix", "long"), help="one matrix, or one row for each profile"),
    Parameter("binary", kind="flag", help="do not read floats as the simple numbers that they stand for"),
    Parameter("kind", kind="text", help="the kind of game that a table holds, such as chain"),
    Parameter("start_state", kind="text", help="where a chain in a table starts"),
    Parameter("target_state", kind="text", help="the target of a chain in a table"),
)
_SHEET = Parameter("sheet", kind="text", help="the sheet of a workbook to read")


def formats() -> list[Format]:
    return [
        Format(
            "csv",
            "A table; the separator is detected",
            (".csv", ".txt"),
            lazy("equipoise.kinds.tables.files.delimited:read"),
            lazy("equipoise.kinds.tables.files.table_writing:write_csv"),
            _TABLE_OPTIONS,
        ),
        Format(
            "tsv",
            "A table, written with tabs",
            (".tsv", ".tab"),
            lazy("equipoise.kinds.tables.files.delimited:read"),
            lazy("equipoise.kinds.tables.files.table_writing:write_tsv"),
            _TABLE_OPTIONS,
        ),
        Format(
            "xlsx",
            "A table in an Excel workbook",
            (".xlsx",),
            lazy("equipoise.kinds.tables.files.workbook:read"),
            lazy("equipoise.kinds.tables.files.table_writing:write_xlsx"),
            (*_TABLE_OPTIONS, _SHEET),
        ),
        Format(
            "nfg",
            "Gambit's strategic form, for any number of players",
            (".nfg",),
            lazy("equipoise.kinds.tables.files.nfg:read"),
            lazy("equipoise.kinds.tables.files.nfg:write"),
        ),
    ]

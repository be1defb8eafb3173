"""The file formats."""

from equipoise.engine.hooks import Format
from equipoise.imports import lazy

_TABLE_OPTIONS = ("labels", "cells")


def formats() -> list[Format]:
    return [
        Format(
            "json",
            "Any game, with teams and parameters, tree, Markov chain or board",
            (".json",),
            lazy("equipoise.formats.model_json:read"),
            lazy("equipoise.formats.model_json:write"),
        ),
        Format(
            "csv",
            "A two-player table; the separator is detected",
            (".csv", ".txt"),
            lazy("equipoise.formats.delimited:read"),
            lazy("equipoise.formats.delimited:write_csv"),
            _TABLE_OPTIONS,
        ),
        Format(
            "tsv",
            "A two-player table, written with tabs",
            (".tsv", ".tab"),
            lazy("equipoise.formats.delimited:read"),
            lazy("equipoise.formats.delimited:write_tsv"),
            _TABLE_OPTIONS,
        ),
        Format(
            "xlsx",
            "A two-player table in an Excel workbook",
            (".xlsx",),
            lazy("equipoise.formats.workbook:read"),
            lazy("equipoise.formats.workbook:write"),
            (*_TABLE_OPTIONS, "sheet"),
        ),
        Format(
            "nfg",
            "Gambit's strategic form, for any number of players",
            (".nfg",),
            lazy("equipoise.formats.nfg:read"),
            lazy("equipoise.formats.nfg:write"),
        ),
        Format(
            "efg",
            "Gambit's extensive form: a game tree",
            (".efg",),
            lazy("equipoise.formats.efg:read"),
            lazy("equipoise.formats.efg:write"),
        ),
    ]

"""The plugin that declares the framework's own concepts, methods and formats, without importing any of them."""

from equipoise.engine.hooks import Format, LazyConcept, Method, hookimpl
from equipoise.imports import lazy

_TABLE_OPTIONS = ("labels", "cells")


@hookimpl
def equipoise_concepts() -> list[LazyConcept]:
    return [
        LazyConcept(
            "minimax",
            "The value and optimal strategies of a two-player constant-sum game",
            lazy("equipoise.concepts.minimax:Minimax"),
        ),
        LazyConcept("nash", "No player gains by changing their own strategy", lazy("equipoise.concepts.nash:Nash")),
    ]


@hookimpl
def equipoise_methods() -> list[Method]:
    return [
        Method(
            "saddle-point",
            "One pass over the table for a pure saddle point",
            ("minimax",),
            lazy("equipoise.methods.minimax.saddle_point:run"),
            rank=10,
        ),
        Method(
            "interior-point",
            "Supports from floats, probabilities from an exact solve",
            ("minimax",),
            lazy("equipoise.methods.minimax.interior_point:run"),
            suits=lambda problem: problem.model.payoffs[0].numerators.size > 64,
            rank=20,
        ),
        Method(
            "simplex",
            "Exact linear programming, from a basis that HiGHS suggests",
            ("minimax",),
            lazy("equipoise.methods.minimax.simplex:run"),
            rank=90,
        ),
    ]


@hookimpl
def equipoise_formats() -> list[Format]:
    return [
        Format(
            "json",
            "Any game, with teams and parameters",
            (".json",),
            lazy("equipoise.formats.game_json:read"),
            lazy("equipoise.formats.game_json:write"),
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
    ]

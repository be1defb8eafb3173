"""The options --plot and --export."""

from collections.abc import Sequence
from pathlib import Path

import click

from equipoise.cli.targets import refuse_to_overwrite
from equipoise.errors import InputError, located

DOCUMENTS = (".tex", ".md", ".html")

plot_option = click.option("--plot", metavar="FILE", help="Draw it, as .png, .svg or .pdf.")
export_option = click.option("--export", metavar="FILE", help="Write it in full, as .tex, .md, .html or .csv.")


def check_outputs(
    inputs: Sequence[str], plot: str | None = None, export: str | None = None, record: str | None = None
) -> None:
    """Find out before the work that a file cannot be written, or would replace an input or another output."""
    if plot is None and export is None:
        return
    from equipoise.formats.pictures import SUFFIXES, require_suffix

    for name, suffixes, what in ((plot, SUFFIXES, "A picture"), (export, (*DOCUMENTS, ".csv"), "An export")):
        if name is None:
            continue
        with located(name):
            suffix = require_suffix(file := Path(name).expanduser(), suffixes, what)
            if record and file.resolve() == Path(record).expanduser().resolve():
                raise InputError("This is also the record. Choose another name.")
        refuse_to_overwrite(name, tuple(inputs))
        if suffix == ".csv" and _holds_other_data(file):  # as after --export *.csv, with the name forgotten
            raise InputError(f"{name}: This file is not an earlier export, and may hold a game. Choose another name.")


def write_outputs(thing: object, plot: str | None = None, export: str | None = None) -> None:
    if export:
        from equipoise.formats import exports

        exports.export([thing], export)
    if plot:
        from equipoise.formats import pictures

        pictures.plot(thing, plot)


def _holds_other_data(file: Path) -> bool:
    from equipoise.formats.exports import CSV_START

    if not file.exists():
        return False
    with file.open("rb") as content:
        return content.read(len(CSV_START)) not in (b"", CSV_START)

"""Games as grids of cells, whichever kind of file holds the grid."""

from collections.abc import Sequence
from math import prod

from equipoise.engine.registry import installed
from equipoise.errors import InputError, NotApplicable
from equipoise.exact.arrays import ExactArray
from equipoise.exact.reading import Place, read_saved, require_size
from equipoise.kinds.tables.files.table_cells import is_number_like
from equipoise.kinds.tables.files.table_labels import take_labels
from equipoise.kinds.tables.files.table_layout import Layout, is_blank, label
from equipoise.kinds.tables.files.table_margins import refuse_other_matter
from equipoise.kinds.tables.files.table_notation import choose_notation, respelled
from equipoise.kinds.tables.files.table_profiles import is_long, take_profiles
from equipoise.kinds.tables.game import Game, read_alike


def read_table(
    table: Layout,
    labels: str | None = None,
    cells: str | None = None,
    layout: str | None = None,
    binary: bool = False,
    kind: str = "table",
    **of_kind: object,
) -> object:
    """One number a cell is a zero-sum game, a pair a cell is any two-player game, and a row a profile is any game."""
    if kind != "table":
        if not (from_table := installed().get("kind", kind).from_table):
            raise NotApplicable(f"A table cannot be read as the kind {kind}. Write it as .json.")
        return from_table(table, labels, cells, **of_kind)
    if of_kind:
        raise InputError(f"The option {min(of_kind)} does not apply to a game. Name a concept that it is for.")
    if layout == "long" or (not layout and not labels and is_long(table)):
        layout = "long"
        take_profiles(table)
        shape = list(map(len, table.actions))
    else:
        take_labels(table, labels)
        shape = [len(table.rows), len(table.actions[1] or table.columns)]
    require_size([len(shape), *shape])
    numbers, place = numbers_in(table, cells, may_be_pairs=len(table.rows) * len(table.columns) == prod(shape))
    paid = len(numbers) // prod(shape)

    def read(player: int, binary: bool) -> tuple[ExactArray, str | None]:
        run, reading = read_saved(numbers[player::paid], lambda k: place(k * paid + player), binary)
        return run.reshape(*shape), reading

    payoffs, readings = read_alike(read, paid, binary)
    if not layout:
        refuse_other_matter(table, payoffs, labels)
    title, description = _title_and_description(table)
    return Game.from_exact(
        payoffs if paid == len(shape) else [payoffs[0], -payoffs[0]],
        players=list(map(label, table.players)),
        actions=[list(map(label, names)) or None for names in table.actions],
        title=title,
        description=description,
        notes=table.notes + readings,
    )


def numbers_in(table: Layout, chosen: str | None, may_be_pairs: bool) -> tuple[Sequence[object], Place]:
    """The numbers in plain spelling, row by row, and where each one stands. A pair gives two."""
    _account_for_captions(table)
    rows, columns, last, cells = table.rows, table.columns, max(table.columns), list[object]()
    for row in rows:
        if row.extent <= last:  # a payoff is missing, and will be reported; there is no need to read on
            cells += map(row.cell, columns)
            break
        cells += map(row.cells.__getitem__, columns)

    def place(index: int) -> str:
        return f"row {rows[index // len(columns)].number}, column {columns[index % len(columns)] + 1}"

    notation = chosen or choose_notation(cells, table.separator, may_be_pairs, place)
    if notation == "pairs" and not may_be_pairs:
        raise InputError(f"{place(0)}: Under this header, or in a chain, each cell must be one number and not a pair.")
    if notation == "decimal-comma" and not chosen:
        table.notes.append("Commas in the cells were read as decimal marks.")
    numbers = respelled(cells, notation, place)
    return numbers, lambda index: place(index * len(cells) // len(numbers))


def _account_for_captions(table: Layout) -> None:
    """Rows above a header may be export details, but not short rows of payoffs or a second header."""
    for row in table.above:
        is_detail = len(row.filled) == 1 or not is_number_like(row.cells[row.filled[0]])
        if row.has_payoff and not (table.actions[-1] and is_detail):
            raise InputError(f"row {row.number}: The table is ragged. Fill in the missing payoffs, or delete this row.")
        if len(table.columns) > 1 and not any(is_blank(row.cell(column)) for column in table.columns):
            raise InputError(f"row {row.number}: There are two header rows, or the next row's payoffs are not numbers.")
    if numbered := [str(row.number) for row in sorted(table.above + table.asides) if row.has_payoff]:
        table.notes.append(f"The numbers in row {', '.join(numbered)} were read as a caption, not as payoffs.")


def _title_and_description(table: Layout) -> tuple[str, str]:
    """The first caption above the table is the title, unless it is a # comment. The others are the description."""
    captions = sorted(table.above + table.asides)
    texts = [" ".join(label(row.cells[column]) for column in row.filled) for row in captions]
    is_above = captions and captions[0].number < table.rows[0].number
    title = texts.pop(0) if is_above and not str(captions[0].cells[0]).startswith("#") else ""
    return title, "\n".join(text.removeprefix("#").strip() for text in texts)

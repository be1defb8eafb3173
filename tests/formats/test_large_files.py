"""Large tables take short cuts, which must give what the cell-by-cell reading gives."""

import zipfile
from fractions import Fraction
from random import Random

import numpy as np
import openpyxl
import pytest

import equipoise as eq
from equipoise.kinds.tables.files import table_notation
from equipoise.kinds.tables.files.table_cells import NOTATIONS

SPELLINGS = {
    "integers": lambda random: f"{random.randint(-(10**18), 10**18):+}",
    "decimals": lambda random: f"{random.uniform(-9, 9):.{random.randrange(5)}f}",
    "thousandths": lambda random: f"{random.uniform(1, 9):.3f}",
    "exponents": lambda random: f"{random.uniform(-9, 9):.2f}{random.choice('eE')}{random.randint(-25, 25)}",
    "fractions": lambda random: f"{random.randint(-(10**25), 10**25)}/{random.randint(1, 30)}",
    "others": lambda random: random.choice([".5", "-7.", " 3", "007", "-0.0", "1/3", "2"]),
}


def drawn(kinds, seed):
    random = Random(seed)
    return [[SPELLINGS[random.choice(kinds)](random) for _ in range(40)] for _ in range(40)]


@pytest.mark.parametrize("kinds", [*([kind] for kind in SPELLINGS), list(SPELLINGS)], ids="+".join)
@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".json", ".nfg"])
def test_texts_are_read_as_python_reads_them_and_survive_each_format(kinds, suffix, tmp_path):
    game = eq.Game.zero_sum(texts := drawn(kinds, suffix), title="<r>&</r>")
    assert game.payoffs[0].tolist() == [list(map(Fraction, row)) for row in texts]
    eq.save(game, path := tmp_path / f"game{suffix}")
    assert eq.load(path) == game


@pytest.mark.parametrize("fault", ["1\n2", "1/0", "", "1e99999", "1_0"])
def test_one_bad_text_among_many_is_found(fault):
    texts = drawn(["decimals", "fractions"], 0)
    texts[38][5] = fault
    with pytest.raises(eq.InputError, match=r"\('39', '6'\)"):
        eq.Game.zero_sum(texts)


@pytest.mark.parametrize("form", ["{}", "{} %", "({}, {})", "{},{}", "comma"])
@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_spelling_is_the_same_at_once_and_cell_by_cell(form, notation):
    def spelling(cells, count):
        try:
            return table_notation.respelled(cells, notation, str)[: count * (2 if notation == "pairs" else 1)]
        except eq.InputError as error:
            return str(error)

    random, not_plain = Random(form), "($1; $1)" if notation == "pairs" else "$1"
    for kind in [*SPELLINGS] * 10:
        pairs = [[SPELLINGS[kind](random) for _ in "ab"] for _ in range(12)]
        cells = [pair[0].replace(".", ",") if form == "comma" else form.format(*pair) for pair in pairs]
        cells[random.randrange(12)] = random.choice([cells[0]] * 5 + ["1,05", "-0,5", "1.200", "2", "3,2", "", 0.5])
        assert spelling(cells, 12) == spelling([*cells, not_plain], 12)


@pytest.mark.parametrize(("last", "meaning"), [("0,5", Fraction(1, 2)), ("1.200", None)])
def test_the_last_cell_of_many_can_decide_the_notation(last, meaning, tmp_path):
    (path := tmp_path / "game.csv").write_text(("7;" * 39 + "7\n") * 39 + "7;" * 39 + last)
    if meaning:
        assert eq.load(path).payoffs[0][39, 39] == meaning
    else:
        with pytest.raises(eq.InputError, match=r"row 40, column 40.*--cells"):
            eq.load(path)


def test_another_reader_sees_the_workbook_as_written(tmp_path):
    eq.save(eq.Game.zero_sum([[1, "1/3"], [-0.25, "sqrt(2)"]], title="=1+1"), path := tmp_path / "game.xlsx")
    rows = list(openpyxl.load_workbook(path).active.values)
    assert rows == [("=1+1", None, None), (None, "1", "2"), ("1", 1, "1/3"), ("2", -0.25, "sqrt(2)")]


@pytest.mark.parametrize("moves", [{"C3": "XFD9999"}, {"C3": "A1000000", "C2": "XFD2"}])
def test_stray_cells_do_not_make_a_huge_grid(moves, tmp_path):
    eq.save(eq.Game.zero_sum(np.eye(2)), path := tmp_path / "game.xlsx")
    with zipfile.ZipFile(path) as whole, zipfile.ZipFile(far := tmp_path / "far.xlsx", "w") as changed:
        for name in whole.namelist():
            xml = whole.read(name).decode()
            for old, new in moves.items():
                xml = xml.replace(f'r="{old}"', f'r="{new}"')
            changed.writestr(name, xml)
    with pytest.raises(eq.TooLarge, match="far from the rest"):
        eq.load(far)

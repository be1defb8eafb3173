import datetime
from fractions import Fraction as F

import pytest
import xlsxwriter

import equipoise as eq

PAYOFFS = [[F(1, 2), -3], [1200, F(9, 4)]]


@pytest.fixture
def load(tmp_path):
    def read(content, **options):
        path = tmp_path / "game.CSV"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return eq.load(path, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "0.5,-3\n1200,2.25",
        "1/2\t−3\r1.2e3\t2 1/4\r",
        "0,5;-3\r\n1.200;2,25\r\n",
        "sep=;\n50%;-3\n1 200;2,25\n",
        '$0.50,(3),\n"1,200.00",2.25,\n,,\n',
        "0.5  -3\n1200  2.25\n",
        "a,0.5,-3\nb,1200,2.25\n",
        "l,r\n0.5,-3\n1200,2.25\n",
        ",1,2\n1,0.5,-3\n2,1200,2.25\n",
        "Title\nMade,2020\n\n,,l,,r\n,a,0.5,,-3\n\n,b,1200,,2.25\n\n# checked\nSource: me, 2020\n",
        "| | l | r |\n|--|--|--|\n| a | 0.5 | -3 |\n| b | 1200 | 2.25 |\n",
    ],
)
def test_one_game_as_people_save_it(load, text):
    game = load(text)
    assert (game.payoffs[0].tolist(), game.constant_sum) == (PAYOFFS, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(load, encoding):
    assert load("Züge;für;–\nç;1;2\n".encode(encoding)).actions == (("ç",), ("für", "–"))


@pytest.mark.parametrize(
    "text",
    [
        '"3,2","0,0"\n"0,1","2,3"',
        "(3, 2),(0, 0)\n(0,1),[2,3]",
        "3,2\t0,0\n0,1\t2,3",
        "(3,2);(0,0)\n(0,1);(2,3)",
        "3, 2;0, 0\n0, 1;2, 3",
        ",L,R\nU,3,2,0,0\nD,0,1,2,3",
        ",L,,R,\nU,3,2,0,0\nD,0,1,2,3",
        "(3;2),(0;0)\n(0;1),(2;3)",
    ],
)
def test_pairs(load, text):
    assert [table.tolist() for table in load(text).payoffs] == [[[3, 0], [0, 2]], [[2, 0], [1, 3]]]


@pytest.mark.parametrize(
    "text", ["Ann \\ Bob,l,r\nu,1,2\nd,3,4", ",,Bob,\n,,l,r\nAnn,u,1,2\n,d,3,4", '"Ann\\Bob","l","r"\n"u",1,2\n"d",3,4']
)
def test_player_names(load, text):
    assert load(text) == eq.Game.zero_sum([[1, 2], [3, 4]], players=["Ann", "Bob"], actions=[["u", "d"], ["l", "r"]])


def test_a_header_without_a_corner_cell(load):
    assert load("l,r\nu,1,2\nd,3,4").actions == (("u", "d"), ("l", "r"))


@pytest.mark.parametrize(
    ("text", "option", "first_row"),
    [
        ("3,2;0,5\n0,1;2,3", {"cells": "decimal-comma"}, [F(16, 5), F(1, 2)]),
        ("3,2;0,5\n0,1;2,3", {"cells": "pairs"}, [3, 0]),
        ("1.200;3\n4;5", {"cells": "decimal-comma"}, [1200, 3]),
        ("Bid,1,2\nlow,5,6\nhigh,7,8", {"labels": "both"}, [5, 6]),
        ("Bid,1,2\nlow,5,6\nhigh,7,8", {"labels": "rows"}, [1, 2]),
        (",l,r\nu,1,2\nTotal,1,2", {"labels": "both"}, [1, 2]),
    ],
)
def test_an_ambiguous_table_names_the_option_that_settles_it(load, text, option, first_row):
    with pytest.raises(eq.InputError, match=f"--{next(iter(option))}"):
        load(text)
    assert load(text, **option).payoffs[0].tolist()[0] == first_row


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        (",l,r\n", "empty"),
        ("1,2\n3", "row 2, column 2.*missing"),
        ("1\n2,3\n4,5", "ragged"),
        ("1,2\n3,4,5\n6,7", "missing"),
        (",l,r\nu,1,\nd,2,3", "row 2, column 3"),
        (",l,r\nu,1,2\nd", "row 3.*missing"),
        ("O.9,1\n1.2,0.8", "O.9"),
        ("1,2x\n3,4", "2x"),
        ("NaN,1\n2,3", "NaN"),
        (",L,R\nU,1,2,9\nD,3,4,9", "names 2 columns"),
        ("Price,10,15\nlow,1,2\nhigh,3,4", "--labels"),
        ("Firm,low,high\n5,1,2\n8,3,4", "--labels"),
        ('"3,2","0,0"\n0,"2,3"', "not a pair"),
        ('"3,3","0,5"\n"5,1","1', "cut off"),
        ("3 -3,2 -2\n1 -1,4 -4", "two numbers"),
        (",L,R\nU,3|2,0|0", "payoff"),
        (",L,R,,L,R\nU,1,2,,3,4", "repeat"),
        (",L,R,Min\nU,1,2,1", "summary"),
        (",L,R\nU,1,2,,see me\nD,3,4", "see me"),
        ("u,n/a,n/a\nd,1,2", "n/a"),
        (",l,r\nu,x,y\nd,1,2", "header"),
        ("1,2/1/2020\n3,4", "date"),
        ('"(1,2)",3\n"(4,5)","(6,7)"', "'3' is not a pair"),
    ],
)
def test_a_faulty_table_is_never_misread(load, text, words):
    with pytest.raises(eq.InputError, match=words):
        load(text)


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "d-mmm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for position, row in enumerate(rows):
                sheet.write_row(position + 2, 1, row)
    return path


def test_workbooks(tmp_path):
    table = [["Odds"], ["", 1, 2], ["a", 0.5, "-3"], ["b", 1200, 2.25]]
    game = eq.load(workbook(tmp_path / "one.xlsx", Notes=[["hello"]], Game=table))
    assert (game.title, game.actions[1], game.payoffs[0].tolist()) == ("Odds", ("1", "2"), PAYOFFS)
    with pytest.raises(eq.InputError, match="--sheet"):
        eq.load(workbook(tmp_path / "two.xlsx", A=table, B=[[7]]))
    assert eq.load(tmp_path / "two.xlsx", sheet="B").shape == (1, 1)
    with pytest.raises(eq.InputError, match=r"row 3, column 3.*date"):
        eq.load(workbook(tmp_path / "date.xlsx", A=[[1, datetime.date(2026, 1, 2)]]))


@pytest.mark.parametrize("value", ["#DIV/0!", 0, ""])
def test_a_column_of_failed_formulas_does_not_vanish(tmp_path, value):
    with xlsxwriter.Workbook(path := tmp_path / "game.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [1, 2])
        sheet.write_formula(0, 2, "=A1/0", None, value)
    with pytest.raises(eq.InputError, match=r"row 1, column 3.*formula"):
        eq.load(path)


def test_a_far_off_cell_is_refused_at_once(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "game.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("AE1048576", 2)
    with pytest.raises(eq.TooLarge, match="AE1048576"):
        eq.load(path)


def test_spaces_may_separate_pairs(tmp_path):
    (path := tmp_path / "game.txt").write_text("l r\nu 3,2 0,-1\nd 1,0 2,3\n")
    assert eq.load(path).payoffs == eq.Game.from_arrays([[3, 0], [1, 2]], [[2, -1], [0, 3]]).payoffs


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3,1 200,0\n0,5 100,3\n", "could be pairs with spaces"),
        (",l,r\nu,3 2,0 0\nd,0 0,2 3\n", "'3 2' holds two numbers with no comma"),
        ("1,2,up\n3,4,down\n", "column 3: The last column holds text"),
        ("\tl\tr\tnote\nu\t(3, 2)\t(0, 0)\tok\nd\t(0, 0)\t(2, 3)\tok\n", "column 4: The last column holds text"),
    ],
)
def test_a_layout_that_is_not_read_is_named(text, cause, tmp_path):
    (path := tmp_path / "game.txt").write_text(text)
    with pytest.raises(eq.InputError, match=cause):
        eq.load(path)

import datetime
import re
from fractions import Fraction as F
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
import xlsxwriter

import equipoise as eq
from equipoise.kinds.tables.files import delimited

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
        '"V1" "V2"\n"1" 0.5 -3\n"2" 1200 2.25\n',
        '"left" "right"\n"30" 0.5 -3\n"10" 1200 2.25\n',
        '"20" "5"\n"30" 0.5 -3\n"10" 1200 2.25\n',
        '"1" 0.5 -3\n"2" 1200 2.25\n',
        '"Price","10","20"\n10,0.5,-3\n20,1200,2.25\n',
        '"1e+05","2e+05"\n.5,-3\n1200,2.25\n',
        '"","1/4","1/2"\n"1/4","1/2",-3\n"1/2",1200,2.25\n',
        '"1/4" "1/2"\n"1" 0.5 -3\n"2" 1200 2.25\n',
        '"0","1"\n0.5,-3\n1200,2.25\n',
        '"0.5","-3"\n"1200","2.25"\n',
        "Price,20,10\n20,0.5,-3\n10,1200,2.25\n",
        '"","l","r"\n"1",0.5,-3\n"2",1200,2.25\n',
        ",l,r\nSource: China,0.5,-3\n# 2,1200,2.25\n",
        ",l,r\n# 1,0.5,-3\n# 2,1200,2.25\n",
        "# my payoffs\n0.5 -3\n\n1200 2.25\n",
        "50,0%\t-300,0%\n120000,0%\t225,0%\n",
        "0,50 €\t-3,00 €\n1200,00 €\t2,25 €\n",
        "0.5  -3\n1200  2.25\n",
        "0.5 -3\t\n1200 2.25\t\n",
        "# made on May 4, 2026\n0.5 -3\n1200 2.25\n",
        '"","l","r"\n"u",0.5,"-3"\n"d",1200,"9/4"\n',
        ",name,l,r\n0,u,0.5,-3\n1,d,1200,2.25\n",
        "```csv\n0.5,-3\n1200,2.25\n```\n",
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
        "3,2 0,0\n0,1 2,3",
        "   L     R\nU  3, 2  0, 0\nD  0, 1  2, 3",
        "   L       R\nU  (3, 2)  (0, 0)\nD  (0,1)   (2,3)",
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
    "text",
    [
        ",,Bob,Bob\n,,l,r\nAnn,u,1,2\nAnn,d,3,4",
        "Ann \\ Bob,l,r\nu,1,2\nd,3,4",
        ",,Bob,\n,,l,r\nAnn,u,1,2\n,d,3,4",
        '"Ann\\Bob","l","r"\n"u",1,2\n"d",3,4',
    ],
)
def test_player_names(load, text):
    assert load(text) == eq.Game.zero_sum([[1, 2], [3, 4]], players=["Ann", "Bob"], actions=[["u", "d"], ["l", "r"]])


@pytest.mark.parametrize("text", ["rock,0,-1,1\npaper,1,0,-1\nscissors,-1,1,0", "R,P,S\n0,-1,1\n1,0,-1\n-1,1,0"])
def test_labels_on_one_side_only(load, text):
    assert load(text).shape == (3, 3)


def test_numbers_in_quotes_are_payoffs_if_there_are_no_labels(load):
    assert load('"0.5","-3"\n1200,2.25', labels="none").payoffs[0].tolist() == PAYOFFS


@pytest.mark.parametrize("header", ["", '"L" "R"\n'])
def test_spaced_pairs_may_have_labels_in_quotes(load, header):
    assert load(f'{header}"U" 3, 2 0, 0\n"D" 0, 0 2, 3').payoffs[1].tolist() == [[2, 0], [0, 3]]


def test_the_only_payoff_may_be_an_error(load):
    assert load("a,b,error\nx,l,1\nx,r,3\ny,l,5\ny,r,7").payoffs[0].tolist() == [[1, 3], [5, 7]]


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
        (",l,r\nu,1,2\nTotal,1,2", {"layout": "matrix"}, [1, 2]),
        ("3,2\t0,5\n0,1\t2,3", {"cells": "decimal-comma"}, [F(16, 5), F(1, 2)]),
        ('"3,2",0\n0,"2,3"', {"cells": "decimal-comma"}, [F(16, 5), 0]),
        ('"300,300",0\n0,"100,400"', {"cells": "decimal-point"}, [300_300, 0]),
        ("Size,30,10\nlow,5,6\nhigh,7,8", {"labels": "both"}, [5, 6]),
        ("Price,low,high\n3,7,5\n1,4,9\n2,6,6", {"labels": "both"}, [7, 5]),
        ("Price;low;high\n1,5;7;5\n0,5;4;9", {"labels": "both"}, [7, 5]),
        ("Shift,low,high\n0,7,-5\n-1,4,9\n1,6,6", {"labels": "both"}, [7, -5]),
        ("Rate,low,high\n0,7,5\n-2,4,9\n5,6,6", {"labels": "both"}, [7, 5]),
        ('"0,9","1,5"\n"1,2","0,8"', {"cells": "decimal-comma"}, [F(9, 10), F(3, 2)]),
        ('"3,50","2,25"\n"1,10","4,99"', {"cells": "decimal-comma"}, [F(7, 2), F(9, 4)]),
        ('"3,2","1,5"\n"7,4","2,8"', {"cells": "decimal-comma"}, [F(16, 5), F(3, 2)]),
        ('"0,9","1,0"\n"1,2","0,8"', {"cells": "decimal-comma"}, [F(9, 10), 1]),
        ("3,2;0\n0;2,3", {"cells": "decimal-comma"}, [F(16, 5), 0]),
        (",L,R,Max regret\nU,3,1,1\nD,0,2,3", {"layout": "matrix"}, [3, 1, 1]),
        (",L,R,Difference\nU,3,1,2\nD,0,2,-2", {"layout": "matrix"}, [3, 1, 2]),
        (",L,R\nU,3.5,1\nD,0,2\nq,0.25,0.75", {"layout": "matrix"}, [F(7, 2), 1]),
        ('"58,3","94,9"\n"92,9","69,9"', {"cells": "pairs"}, [58, 94]),
        (",L,R,p\nU,3,1,0.4\nD,0,2,0.6", {"layout": "matrix"}, [3, 1, F(2, 5)]),
        (",L,R,EV\r\nU,3,1,1.5\r\nD,0,2,1.5\r\n", {"layout": "matrix"}, [3, 1, F(3, 2)]),
        (",L,R,Summe\r\nU,3,1,4\r\nD,0,2,2\r\n", {"layout": "matrix"}, [3, 1, 4]),
        (",L,R,Worst\nU,3,1,1\nD,0,2,0", {"layout": "matrix"}, [3, 1, 1]),
        (",L,R,Min,Max\nU,3,1,1,3\nD,0,2,0,2", {"layout": "matrix"}, [3, 1, 1, 3]),
        (",Total 2024,L,R\nU,4,3,1\nD,2,0,2", {"layout": "matrix"}, [4, 3, 1]),
        (",L,R\nProbability,0.5,0.5\nU,3,1\nD,0,2", {"layout": "matrix"}, [F(1, 2), F(1, 2)]),
        (",price,L,R\n0,10,3,1\n1,20,0,2\n2,30,1,1", {"layout": "matrix"}, [10, 3, 1]),
        (",Unnamed: 0,L,R\n0,0,3,1\n1,1,0,2", {"layout": "matrix"}, [0, 3, 1]),
        ('"5","20","12"\n3,-1,2\n5,4,-2', {"labels": "columns"}, [3, -1, 2]),
        ('"30" 3 -1\n"10" 5 4\n"25" 7 1', {"labels": "rows"}, [3, -1]),
        ("profile,u1,u2\nCC,3,3\nCD,0,5\nDC,5,0\nDD,1,1", {"layout": "matrix"}, [3, 3]),
        ("profile;u1;u2\nCC;3,5;3,5\nCD;0;5\nDC;5;0\nDD;1;1", {"layout": "matrix"}, [F(7, 2), F(7, 2)]),
        ("outcome;payoffs\nU vs L;(3, 2)\nU vs R;(0, 0)\nD vs L;(0, 0)\nD vs R;(2, 3)", {"layout": "matrix"}, [3]),
        ("q,L,R\n3,7,5\n1,4,9", {"labels": "both"}, [7, 5]),
        ("# of units,L,R\n3,7,5\n1,4,9", {"labels": "both"}, [7, 5]),
        ("0,1,2\n5,6,7\n1,1,1\n2,0,2", {"labels": "columns"}, [5, 6, 7]),
        ("Payoff matrix\n1 2 3\n2 0 1", {"labels": "none"}, [1, 2, 3]),
        ("r,L,R,All\nD,0,2,2\nU,3,1,4\nAll,3,3,6", {"layout": "matrix"}, [0, 2, 2]),
        (",L,R,Mittel\nU,3,1,2\nD,0,2,1", {"layout": "matrix"}, [3, 1, 2]),
        (",L,R,,half\nU,3,1,,0.5\nD,0,2,,1", {"layout": "matrix"}, [3, 1, F(1, 2)]),
        (",L,R\nU,3,1\nD,0,2\n,5,5", {"layout": "matrix"}, [3, 1]),
        ("3,0\n5,1\n\n3,5\n0,1", {"layout": "matrix"}, [3, 0]),
        ("0.5,0.5\n\n3,0\n5,1", {"layout": "matrix"}, [F(1, 2), F(1, 2)]),
        (",0,1,2,3\n0,1,1,5,6\n1,1,2,8,2\n2,2,1,2,8\n3,2,2,7,7", {"layout": "long"}, [5, 8]),
        ("3,0\n5,1\n# second player\n3,5\n0,1", {"layout": "matrix"}, [3, 0]),
        ("1,1,5,6\n1,2,8,2\n2,1,2,8\n2,2,7,7", {"layout": "matrix"}, [1, 1, 5, 6]),
        ("1,1,5,6\n1,2,8,2\n2,1,2,8\n2,2,7,7", {"layout": "long"}, [5, 8]),
        (",p,q,u,v\n0,1,1,5,6\n1,1,2,8,2\n2,2,1,2,8\n3,2,2,7,7", {"layout": "long"}, [5, 8]),
        ("0,1,2,3\n1,1,5,6\n1,2,8,2\n2,1,2,8\n2,2,7,7", {"layout": "long"}, [5, 8]),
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
        ("3 -3,2 -2\n1 -1,4 -4", r"pair as \(3, 2\)"),
        (",L,R\nU,3|2,0|0", "payoff"),
        (",L,R,,L,R\nU,1,2,,3,4", "repeat"),
        (",L,R,Min\nU,1,2,1", "summary"),
        (",L,R\nU,1,2,,see me\nD,3,4", "names 2 columns"),
        ("L,R\n3,2,0,0\n0,0,2,3", "names 2 columns"),
        ("a,b,u,v\nx,l,1,2\nx,r,3,4\ny,l,5,6", "'y, r' is missing"),
        ("a,b,u,v\nx,l,1,2\ny,r,3,4\nx,l,5,6", "row 4.*also in row 2"),
        ("a,b,u,v,sd\nx,l,1,2,0\nx,r,3,4,0\ny,l,5,6,0\ny,r,1,1,0", "5 columns"),
        ("p,q,pay p,pay q\n1,1,5,6\n1,2,8,2\n2,1,2,8", "--layout long"),
        ("Ann,Bob,Bob's payoff\nx,l,1\nx,r,3\ny,l,5\ny,r,7", "names another player"),
        ("row,column,col_payoff,row_payoff\nx,l,1,2\nx,r,3,4\ny,l,5,6\ny,r,7,8", "names another player"),
        ("a,b,u,v\nx,l,(1,2),(1,2)\nx,r,(3,4),(3,4)\ny,l,(5,6),(5,6)\ny,r,(7,8),(7,8)", "not a pair"),
        ("x,l,0,1\nx,l,1,2\nx,r,3,4\ny,l,5,6\ny,r,7,8", "also in row 1"),
        (",l,m,r\n0,,1,2\n1,,3,4", "row 2, column 2.*missing"),
        ("[3, 1]\n[0, 2]", r"\[3"),
        ("3, 1;\n0, 2;", "1;"),
        ("a,b,mean,sd\nx,l,1,2\nx,r,3,4\ny,l,5,6\ny,r,1,1", "'sd' looks like a measure of spread"),
        (",L,R\nU,1,000,2,500\nD,3,250,1,750", "thousands"),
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
        (",l,r\nu,3 2,0 0\nd,0 0,2 3\n", "'3 2' is not one number"),
        ("1,2,up\n3,4,down\n", "column 3: The last column holds text"),
        ("1,2,plan 1\n3,4,plan 2\n", "column 3: The last column holds text"),
        ("\tl\tr\tnote\nu\t(3, 2)\t(0, 0)\tok\nd\t(0, 0)\t(2, 3)\tok\n", "column 4: The last column holds text"),
    ],
)
def test_a_layout_that_is_not_read_is_named(text, cause, tmp_path):
    (path := tmp_path / "game.txt").write_text(text)
    with pytest.raises(eq.InputError, match=cause):
        eq.load(path)


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bob,u1,u2\nx,l,1,2\ny,r,7,8\nx,r,3,4\ny,l,5,6",
        "Ann;Bob;Bob's pay;Ann's pay\nx;l;2;1\nx;r;4;3\ny;l;6;5\ny;r;8;7",
        "Ann,Bob,payoffBob,payoffAnn\nx,l,2,1\nx,r,4,3\ny,l,6,5\ny,r,8,7",
        ",Ann,Bob,0,1\n0,x,l,1,2\n1,x,r,3,4\n2,y,l,5,6\n3,y,r,7,8",
        "Ann\tBob\tu\tv\nx\tl\t1,0\t2,0\nx\tr\t3\t4\ny\tl\t5\t6\ny\tr\t7\t8",
        ",Ann,Bob,u,v\n7,x,l,1,2\n3,x,r,3,4\n1,y,l,5,6\n0,y,r,7,8",
        '"Ann" "Bob" "u" "v"\n"1" "x" "l" 1 2\n"2" "x" "r" 3 4\n"3" "y" "l" 5 6\n"4" "y" "r" 7 8',
        "Ann,Bob,Ann,Bob\nx,l,1,2\n,r,3,4\ny,l,5,6\n,r,7,8",
        "Ann,Bob,payoffs\nx,l,(1, 2)\nx,r,(3, 4)\ny,l,(5, 6)\ny,r,(7, 8)",
    ],
)
def test_one_row_for_each_profile(load, text):
    names = {"players": ["Ann", "Bob"], "actions": [["x", "y"], ["l", "r"]]}
    assert load(text) == eq.Game.from_arrays([[1, 3], [5, 7]], [[2, 4], [6, 8]], **names)


@pytest.mark.parametrize("shape", [(2, 2), (3, 2), (1, 3), (2, 3, 2), (2, 1, 2), (2, 2, 2, 2)])
@pytest.mark.parametrize("is_named", [False, True])
def test_our_own_data_frames_come_back(load, tmp_path, shape, is_named):
    names = {"players": list("ABCD")[: len(shape)], "actions": [list("xyz")[:size] for size in shape]}
    tables = np.random.default_rng(0).integers(-9, 9, (len(shape), *shape)) / 4
    games = [eq.Game.from_arrays(*tables, **names if is_named else {})]
    if shape in [(2, 2), (3, 2)] and not is_named:
        games.append(eq.Game.zero_sum(tables[0]))
    for game in games:
        assert load(game.to_pandas().to_csv()) == game
        game.to_pandas().astype(float).to_excel(tmp_path / "game.xlsx")
        assert eq.load(tmp_path / "game.xlsx") == game


def test_a_list_of_profiles_may_have_one_player(load):
    assert load("2026\nAnn,Ann\nx,1\ny,2").actions == (("x", "y"),)


def test_a_bar_is_markdown_only_between_cells(load):
    assert load("|\n,l,r\nu,1,2").title == "|"


def test_whatever_we_write_is_read_without_an_option(tmp_path):
    random = np.random.default_rng(0)
    for _ in range(200):
        table = random.integers(0, 3, (4, 4))
        table[:, :2] = [[0, 0], [0, 1], [1, 0], [1, 1]] if random.random() < 0.3 else table[:, :2]
        table[3] = table[:3].sum(axis=0) if random.random() < 0.3 else table[3]
        actions = [random.choice([None, "none some most all"]) for _ in "ab"]
        game = eq.Game.zero_sum(table, actions=[own and own.split() for own in actions])
        eq.save(game, path := tmp_path / "game.csv")
        assert eq.load(path) == game


@pytest.mark.parametrize(("name", "notes"), [("Both", 1), ("EV", 0), ("Best case", 0), ("Prob", 0), ("Row mean", 0)])
def test_older_files_of_ours_do_not_mark_actions_that_look_like_margins(load, tmp_path, name, notes):
    last = [4, 2] if notes else [9, -1]
    rows = [["", "L", "R", name], ["U", 3, 1, last[0]], ["D", 0, 2, last[1]]]
    from_text = load("".join(",".join(map(str, row)) + "\r\n" for row in rows))
    for game in (from_text, eq.load(workbook(tmp_path / "game.xlsx", Payoffs=rows))):
        assert (game.actions[1], len(game.notes)) == (("L", "R", name), notes)


def test_an_older_table_of_pairs_opens_whatever_its_actions_are_called(load):
    game = load(',L,R,Mean\r\nU,"(3, 1)","(1, 1)","(2, 1)"\r\nD,"(0, 4)","(2, 0)","(1, 2)"\r\n')
    assert game.actions[1] == ("L", "R", "Mean")


def test_convert_marks_an_action_that_looks_like_a_margin(cli):
    Path("old.csv").write_bytes(b",L,R,Mean\r\nU,3,1,2\r\nD,0,2,1\r\n")
    assert "--layout matrix" in cli("solve", "old.csv").err
    cli("convert", "old.csv", "new.csv", "--layout", "matrix")
    assert eq.load("new.csv") == eq.Game.zero_sum([[3, 1, 2], [0, 2, 1]], actions=[["U", "D"], ["L", "R", "Mean"]])


@pytest.mark.parametrize(
    ("text", "first_cell"),
    [
        ('"1,99","5,95"\n"7,93","3,97"', [1, 99]),  # a constant sum
        ('"4,1","1,2"\n"2,4","3,3"', [4, 1]),  # the same ranks for both
        ("(300, 300),(100, 400)\n(400, 100),(200, 200)", [300, 300]),  # and not losses of some thousands
        ('"3,2","1,0"\n"5,1","1,4"', [3, 2]),  # a spreadsheet would not write 1,0
    ],
)
def test_cells_that_only_a_game_would_have_are_pairs(load, text, first_cell):
    assert [table[0, 0] for table in load(text).payoffs] == first_cell


def test_decimal_commas_are_read_or_refused_but_not_taken_for_pairs(load):
    random = np.random.default_rng(1)
    for separator in ",;\t" * 60:
        scale = random.choice([10, 100])
        table = random.integers(0, 10 * scale, (3, 3))
        rows = (separator.join(f'"{entry / scale:g}"'.replace(".", ",") for entry in row) for row in table)
        try:
            assert load("\n".join(rows)).payoffs[0].tolist() == [[F(int(x), int(scale)) for x in row] for row in table]
        except eq.InputError as error:
            assert "--cells" in str(error)


def test_a_column_of_formulas_beside_typed_numbers_may_be_a_helper(tmp_path):
    def book(formula):
        with xlsxwriter.Workbook(path := tmp_path / "game.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 1, ["L", "R", "x"])
            for row, cells in enumerate([["U", 3, 1], ["D", 0, 2]], 1):
                sheet.write_row(row, 0, cells)
                sheet.write_formula(row, 3, formula.format(row + 1), None, row / 2)
        return path

    with pytest.raises(eq.InputError, match=r"column 4.*formulas.*--layout matrix"):
        eq.load(book("=C{}/2"))
    assert eq.load(book("=1/2")).shape == (2, 3)


def test_every_cell_that_an_array_formula_fills_counts_as_a_formula(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "game.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_array_formula("D2:D4", "{=MMULT(B2:C4,{0.3;0.7})}", None, 1.6)
        for row, cells in enumerate([["", "L", "R", "x"], ["U", 3, 1], ["M", 0, 2, 1.4], ["D", 1, 5, 3.8]]):
            sheet.write_row(row, 0, cells)
    with pytest.raises(eq.InputError, match=r"column 4.*formulas"):
        eq.load(path)


@pytest.mark.parametrize(("corner", "cell"), [("", "1"), ("Plan", "(1, 2)")])
def test_plans_are_not_taken_for_profiles(load, corner, cell):
    rows = [f"{plan};{cell};{cell}" for plan in ("LL", "LR", "RL", "RR")]
    assert load("\n".join([f"{corner};in;out", *rows])).shape == (4, 2)


def test_a_game_may_be_worked_out_from_parameters(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "game.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([["V", 2], ["C", 4], [], ["", "Hawk", "Dove"], ["Hawk"], ["Dove", 0]]):
            sheet.write_row(row, 0, cells)
        for cell, formula, value in [("B5", "=(B1-B2)/2", -1), ("C5", "=B1", 2), ("C6", "=B1/2", 1)]:
            sheet.write_formula(cell, formula, None, value)
        book.add_chartsheet().set_chart(chart := book.add_chart({"type": "line"}))
        chart.add_series({"values": "=Sheet1!$B$1:$B$2"})
    assert eq.load(path).payoffs[0].tolist() == [[-1, 2], [0, 1]]


def test_numbers_that_count_up_beside_a_number_in_the_corner_are_mentioned(load):
    game = load("0,1,2,3\n1,5,0,2\n2,4,4,1\n3,0,7,3")
    assert game.shape == (4, 4) and "--labels both" in game.notes[0]


def test_floats_printed_in_full(tmp_path):
    grid, exact = np.linspace(0, 1, 7), [F(k, 6) for k in range(7)]
    np.savetxt(path := tmp_path / "game.txt", grid[:, None] * (1 - grid[:, None] - grid), header="profits, 7 by 7")
    assert eq.load(path).payoffs[0].tolist() == [[x * (1 - x - y) for y in exact] for x in exact]
    assert eq.load(path, binary=True).payoffs[0][1, 0] == F(path.read_text().splitlines()[2].split()[0])


def test_a_title_is_not_taken_for_the_separator(tmp_path):
    eq.save(eq.Game.zero_sum([[1, 2], [4, 3]], title="sep=;"), path := tmp_path / "game.csv")
    assert eq.load(path).title == "sep=;"


def test_a_number_in_a_caption_is_mentioned(load):
    assert "row 1" in load("Seed,42\n\n,l,r\nu,1,2\nd,3,4").notes[0]


def test_the_answer_opens_with_what_was_read(cli):
    Path("small.csv").write_text(",left,right\nup,3,1\ndown,0,2")
    opening = cli("solve", "small.csv").out.partition("Value")[0]
    assert opening.startswith("Read from small.csv") and re.search(r"2×2.*left +right.*down +0 +2", opening, re.DOTALL)
    np.savetxt("large.txt", np.eye(30))
    assert "Actions of player 2: 1, 2, 3, 4, ..., 28, 29, 30" in cli("solve", "large.txt").out


@pytest.mark.parametrize(
    "text",
    [
        ",dry,wet\ndry,0.9,0.1\nwet,0.5,0.5",
        "from,wet,dry\ndry,10%,90%\nwet,1/2,1/2",
        ",,To,\n,,dry,wet\nFrom,dry,0.9,0.1\n,wet,0.5,0.5",
        "dry;wet\n0,9;0,10\n0,5;0,5",
        ",dry,wet\n0,0.9,0.09999999999999998\n1,0.5,0.5",
    ],
)
def test_a_table_is_a_chain_for_the_concepts_of_chains(cli, text):
    Path("weather.csv").write_text(text)
    assert "5/6" in cli("solve", "weather.csv", "--concept", "stationary").out
    assert eq.solve(eq.load("weather.csv", kind="chain", target_state="wet")).value == 10


def test_the_target_in_a_table_is_where_the_chain_ends(load):
    assert eq.solve(load("1,0,0\n0.5,0,0.5\n0,0.5,0.5", kind="chain", start_state="3")).value == 6
    for text, words in [(",a,b\na,1,0\nc,0,1", "same labels"), ("1,1\n0,1", "sum to 2"), ("1,0,0", "square")]:
        with pytest.raises(eq.InputError, match=words):
            load(text, kind="chain")


def test_a_spare_line_of_a_chain_is_labels_only_if_it_is_not_probabilities(load):
    assert load("-1,1\n0.9,0.1\n0.5,0.5", kind="chain").states == ("-1", "1")
    for text in ["0.9,0.1\n0.5,0.5\n1,0", "State,a,b,Sum\na,0.9,0.1,1\nb,0.5,0.5,1"]:
        with pytest.raises(eq.InputError, match="square"):
            load(text, kind="chain")


def test_one_formula_that_was_worked_out_does_not_vouch_for_the_rest(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "game.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_formula(0, 0, "=2+2", None, 4)
        sheet.write_formula(0, 1, "=A1+5")
    with pytest.raises(eq.InputError, match=r"row 1, column 2.*formula"):
        eq.load(path)


@pytest.mark.parametrize("cell", ["<x:c t='e'><x:v>#N/A</x:v></x:c>", '<x:c s="0" r="C1">\n<x:f>A1</x:f></x:c>'])
def test_faulty_cells_are_found_however_the_xml_is_spelled(tmp_path, cell):
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    row = f"<x:row><x:c><x:v>1</x:v></x:c><x:c><x:v>2</x:v></x:c>{cell}</x:row>"
    xml = f'<x:worksheet xmlns:x="{space}"><x:sheetData>{row}</x:sheetData></x:worksheet>'
    with ZipFile(workbook(tmp_path / "a.xlsx", A=[[1]])) as old, ZipFile(tmp_path / "b.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, xml if name.endswith("sheet1.xml") else old.read(name))
    with pytest.raises(eq.InputError, match=r"row 1, column 3.*error"):
        eq.load(tmp_path / "b.xlsx")


@pytest.mark.parametrize("text", ["1,2,3\n" * 30, "1\n" * 60, "1 " * 60, '"3,2",(0, 0),[1, 1]\n' * 30])
def test_cells_are_counted_before_they_are_stored(load, monkeypatch, text):
    monkeypatch.setattr(delimited, "MAX_CELLS", 100)
    with pytest.raises(eq.TooLarge, match="limit is 50"):
        load(text)

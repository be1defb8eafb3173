import json
from fractions import Fraction

import pytest

import equipoise as eq
from equipoise.files.json_text import json_digest
from trees_at_random import random_tree

BLUFF = """EFG 2 R "Bluff" { "A" "B" }
c "" 1 "" { "high" 1/2 "low" 1/2 } 0
p "" 1 1 "high" { "bet" "fold" } 0
p "" 2 1 "" { "call" "fold" } 0
t "" 1 "" { 2, -2 }
t "" 2 "" { 1, -1 }
t "" 3 "" { -1, 1 }
p "" 1 2 "low" { "bet" "fold" } 0
p "" 2 1 "" { "call" "fold" } 0
t "" 4 "" { -2, 2 }
t "" 2 "" { 1, -1 }
t "" 3 "" { -1, 1 }
"""

AWKWARD = r"""EFG 2 D "a {title}" { "" "Zoë" "Zoë" } "two
lines, \"quoted\""
c "n" 7 "" { "" .5 "" 5e-1 "never" 0 } 9 "toll" { -1 0 1e3 }
p "n" 2 40 "" { "x" "x" } 0
t "" 0
t "" 5 "}" { 100000000000000000000000,1/2,0 }
p "" 2 40 9
t "" 5 "}"
t "" 0
p "" 2 3 "" { "" } 0 t "" 5
"""


@pytest.fixture
def load(tmp_path):
    def load(text, name="game.efg"):
        (tmp_path / name).write_text(text, "utf-8")
        return eq.load(tmp_path / name)

    return load


def test_all_that_the_format_allows(load, tmp_path):
    tree = load(AWKWARD)
    assert (tree.players, tree.description) == (("1", "Zoë", "Zoë (2)"), 'two\nlines, "quoted"')
    assert [(each.name, each.actions) for each in tree.sets[1:]] == [("1", ("x", "x (2)")), ("2", ("1",))]
    assert tree.play("uniform").payoffs == (Fraction(10**23 - 3, 2), Fraction(1, 4), 1500)
    for name in ("copy.efg", "copy.json"):
        for each in (tree, *(random_tree(seed, sees="little") for seed in range(5))):
            eq.save(each, tmp_path / name)
            assert eq.load(tmp_path / name) == each


def test_floats_printed_in_full(load):
    tree = load(BLUFF.replace('1/2 "low" 1/2', '0.3333333333333333 "low" 0.6666666666666666'))
    assert tree.sets[0].chances == (Fraction(1, 3), Fraction(2, 3))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"low" 1/2', '"low" 0.499', "line 2: Its probabilities sum to 999/1000"),
        ('"low" 1/2', '"low"', "line 2: Each action needs"),
        (
            '"low" { "bet" "fold" } 0\np "" 2 1 "" { "call"',
            '"low" { "bet" "fold" } 0\np "" 2 1 "" { "x"',
            "line 9.*'x,",
        ),
        ('p "" 1 2', 'p "" 3 2', "line 8: There is no player 3"),
        ('1 2 "low" { "bet" "fold" }', "1 2", "line 8.*no actions"),
        ("{ -2, 2 }", "{ -2 }", "line 10: There are 1 payoffs"),
        ("{ -2, 2 }", "{ -2, two }", "line 10.*'two'"),
        ('t "" 4', 't "" 1', "line 10: Outcome 1 pays"),
        ('t "" 4', 't "" 0', "line 10: Outcome 0"),
        ('t "" 4', 'x "" 4', "line 10: Expected a node"),
        ('t "" 4', "t 4", "line 10.*not a whole node"),
        ('t "" 4', 't "" 0\nt "" 4', "line 13.*after the tree is whole"),
        ("EFG", "NFG", "line 1: Expected the header"),
    ],
)
def test_faults_are_named_by_line(load, old, new, words):
    with pytest.raises(eq.InputError, match=words):
        load(BLUFF.replace(old, new))


def test_a_file_that_is_cut_off(load):
    for end in range(1, BLUFF.rindex('t "" 3') + 6):
        with pytest.raises(eq.InputError, match=r"line \d+"):
            load(BLUFF[:end])


@pytest.mark.parametrize(
    ("nodes", "words"),
    [
        ([{"player": "A", "actions": ["l", "r"]}, {"payoffs": [1]}], "1 branch"),
        ([{"actions": ["l"]}, {}], 'node 1: The key "player"'),
        ([{"chances": [0.5]}, {}], "node 1.*sum to 1/2"),
        ([{"actions": ["a", "b"], "chances": [1]}, {}], "node 1: A chance node"),
        ([{"utility": [1]}], "node 1.*'utility'"),
        ([{"payoffs": [[1]]}], "node 1.*not numbers"),
    ],
)
def test_faults_in_json(load, nodes, words):
    with pytest.raises(eq.InputError, match=words):
        load(json.dumps({"players": ["A"], "nodes": nodes}), "game.json")


def test_convert_says_what_it_does_not_keep(cli, load):
    tree = load(BLUFF)
    done = cli("convert", "game.efg", "table.csv")
    assert (done.code, "reduced normal form" in done.err) == (0, True)
    assert eq.solve(eq.load("table.csv")).value == eq.solve(tree).value == Fraction(1, 3)
    assert cli("convert", "table.csv", "back.efg").code == 0
    assert eq.load("back.efg").normal_form() == eq.load("table.csv")
    assert "teams" in cli("convert", "game.efg", "teams.efg", "--teams", "A:B").err
    with pytest.raises(eq.NotApplicable, match="order of moves"):
        eq.save(tree, "table.nfg")


@pytest.mark.parametrize("concept", ["minimax", "nash"])
def test_output_can_be_checked(cli, load, tmp_path, concept):
    load(BLUFF)
    done = cli("solve", "game.efg", "--concept", concept, "--json")
    (solution,) = done.results[0]["solutions"]
    assert solution["behaviour"]["A"]["low"]["bet"]["exact"] == "1/3"
    assert all("exact" in chance for own in solution["strategies"].values() for chance in own.values())
    (tmp_path / "out.json").write_text(done.out)
    assert cli("check", "game.efg", "--concept", concept, "--profile", "out.json").code == 0
    assert "B at set 1" in cli("show", "game.efg").out


@pytest.mark.parametrize("concept", ["minimax", "nash", "subgame-perfect"])
@pytest.mark.parametrize("fault", ["evidence", "answer", "model"])
def test_corrupted_records_are_rejected(load, tmp_path, concept, fault):
    tree = load(BLUFF.replace('0\np "" 2 1', '0\np "" 2 2', 1))
    eq.save(eq.solve(tree, concept), path := tmp_path / "record.json")
    assert eq.verify(path)
    record = json.loads(path.read_text())
    (entry,) = record["results"]
    if fault == "evidence":
        finding = entry["evidence"]["findings"][0]
        (finding["member"] if isinstance(finding, dict) else finding)[0][:2] = ["1/3", "2/3"]
    elif fault == "answer":
        entry["solutions"][0]["behaviour"]["A"]["high"]["bet"] = {"exact": "1/2", "decimal": 0.5}
    else:
        entry["model"]["nodes"][4]["payoffs"] = [-7, 7]
    path.write_text(json.dumps(record | {"sha256": json_digest(record["results"])}))
    assert not eq.verify(path)


def test_gambit_keeps_the_name_of_chance_for_itself(tmp_path):
    with pytest.raises(eq.NotApplicable, match="called Chance"):
        eq.save(eq.Game.zero_sum([[1]], players=["Ann", "Chance"]), tmp_path / "game.efg")

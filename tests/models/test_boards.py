import json
import random
from itertools import product

import networkx as nx
import pytest

import equipoise as eq


@pytest.mark.parametrize(
    ("order", "start"),
    [
        ("alternate", "ABABABAB"),
        ("Tennis", "ABBAABBA"),
        (" Thue–Morse ", "ABBABAAB"),
        ("thue morse", "ABBABAAB"),
        ("b a, a", "BAABAABA"),
        ("AAA", "AAAAAAAA"),
        (lambda turn: "B" if turn % 3 == 0 else "a", "AABAABAA"),
    ],
)
def test_orders(order, start):
    order = eq.TurnOrder(order)
    assert order.first(8) == start
    assert order.first(300) == "".join(map(order.mover, range(1, 301)))


def test_huge_turns():
    assert [eq.TurnOrder("thue-morse").mover(2**999 + more) for more in (0, 1, 2)] == ["B", "B", "A"]
    assert eq.TurnOrder("AAB").mover(3 * 10**100) == "B"


def test_a_random_function_gives_one_order():
    draws = random.Random(0)
    game = eq.BoardGame(eq.Placement.hex(2), order := eq.TurnOrder(lambda turn: draws.choice("AB")))
    assert order.first(50) == order.first(50) == game.order.first(50)


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: eq.TurnOrder("ABC"), "'ABC' is not an order"),
        (lambda: eq.TurnOrder(""), "not an order"),
        (lambda: eq.TurnOrder("AB").mover(0), "counted from 1"),
        (lambda: eq.TurnOrder(lambda turn: 0).mover(1), "gives '0'"),
        (lambda: eq.TurnOrder(lambda turn: "AB"[turn]).mover(2), "raises IndexError"),
        (lambda: eq.Placement.hex(0), "rows"),
        (lambda: eq.Placement.hex(10**30), "64 cells"),
        (lambda: eq.Placement.hex(2, 32), "ways to win"),
        (lambda: eq.Placement.connect(3, 3, 1.5), "whole number"),
        (lambda: eq.Placement([1, 1], []), "Two cells"),
        (lambda: eq.Placement([1, 2], [[3]]), "no cell called '3'"),
        (lambda: eq.Placement([1, 2], [[]]), "empty"),
        (lambda: eq.Placement([1, 2], {"A": []}), '"A" and "B"'),
        (lambda: eq.BoardGame(object()), "no start"),
        (lambda: eq.BoardGame(eq.Placement.hex(2)).after("a1", "a1"), "no legal move called 'a1'"),
        (lambda: eq.BoardGame(eq.Placement.connect(2, 2, 2)).after("a2"), "no legal move"),
        (lambda: eq.BoardGame(eq.Placement.hex(1, 2)).after("a1", "b1"), "over before"),
    ],
)
def test_bad_input(build, words):
    with pytest.raises(eq.InputError, match=words):
        build()


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1, 4), (4, 1), (2, 3), (3, 3), (4, 3), (5, 5)])
def test_hex_lines_are_connections(rows, columns):
    rules, draws = eq.Placement.hex(rows, columns), random.Random(0)
    cells = list(product(range(rows), range(columns)))
    graph = nx.Graph([((r, c), (r + i, c + j)) for r, c in cells for i, j in [(0, 1), (1, 0), (1, -1)]])

    def joins(stones, axis, size):
        return any({0, size - 1} <= {cell[axis] for cell in part} for part in nx.connected_components(stones))

    for _ in range(100):
        owners = dict(zip(cells, draws.choices("AABB.", k=len(cells))))
        a, b = (graph.subgraph(cell for cell in cells if owners[cell] == who) for who in "AB")
        position = tuple(rules.mask(f"{'abcde'[c]}{r + 1}" for r, c in stones) for stones in (a, b))
        assert rules.outcome(position, "A") == ("A" if joins(a, 0, rows) else "B" if joins(b, 1, columns) else None)


def test_numbers_of_lines():
    assert len(eq.Placement.connect(6, 7, 4).lines[0]) == 69
    assert [len(eq.Placement.in_a_row(3, 3, k).lines[1]) for k in (1, 3, 4)] == [9, 8, 0]


@pytest.mark.parametrize(
    "game",
    [
        eq.BoardGame(eq.Placement.connect(3, 4, 3), "thue-morse").after("B1", "b2"),
        eq.BoardGame(eq.Placement.hex(3, 2), lambda turn: "AB"[turn % 3 > 0]),
        eq.BoardGame(eq.Placement([[None, "x"], ["y", "z"]], {"A": [["x"]], "B": [["y", "z"]]}, gravity=True), "BA"),
    ],
)
def test_a_saved_board_is_the_same_game(game, tmp_path):
    eq.save(game, tmp_path / "board.json")
    loaded, turns = eq.load(tmp_path / "board.json"), len(game.rules.cells)
    assert vars(loaded.rules).items() >= {key: vars(game.rules)[key] for key in ("layout", "lines", "gravity")}.items()
    assert (loaded.order.first(turns), loaded.start.position) == (game.order.first(turns), game.start.position)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"board": "go", "rows": 3}, "no board called 'go'"),
        ({"board": "connect", "rows": 3, "columns": 3}, "takes rows, columns, k"),
        ({"board": ["a"]}, '"lines"'),
        ({"board": 3, "lines": []}, "must be a list"),
        ({"board": ["a"], "lines": 3}, "list of lists"),
        ({"board": ["a"], "lines": [["a"]], "gravity": "no"}, "true or false"),
        ({"board": "hex", "rows": 2, "columns": 2, "played": ["z9"]}, "z9"),
    ],
)
def test_bad_files(cli, tmp_path, data, words):
    (tmp_path / "board.json").write_text(json.dumps(data))
    done = cli("solve", "board.json")
    assert done.code == 2 and words in done.err


def test_paths_refuse_a_cell_that_the_graph_lacks():
    with pytest.raises(eq.InputError, match="'0' is not among the cells"):
        list(eq.Placement.paths({0: [1], 1: [0]}, ["0"], [1]))

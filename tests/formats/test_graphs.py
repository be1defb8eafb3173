from fractions import Fraction as F

import networkx as nx
import pytest

import equipoise as eq


@pytest.mark.parametrize(
    "line", ["a C# 1.5", "a,C#,3/2 # note", "a;C#;1,5", 'a C# {"weight": 1.5}', "a C# {'weight': 1.5, 'x': 2}"]
)
def test_edge_lists(tmp_path, line):
    (path := tmp_path / "pond").write_text(line)
    assert list(eq.load_graph(path).edges(data="weight")) == [("a", "C#", F(3, 2))]


@pytest.mark.parametrize("text", ["a b 1,5", "a\tb\t1,000", "a", "a b x", "a b 1\nb a 2", "<graphml"])
def test_doubtful_graphs_are_refused(tmp_path, text):
    (path := tmp_path / "pond").write_text(text)
    with pytest.raises(eq.InputError):
        eq.load_graph(path)


def test_a_default_weight_in_graphml(tmp_path):
    graph = nx.Graph([("a", "b"), ("a", "c", {"weight": 1})], edge_default={"weight": 9})
    nx.write_graphml(graph, tmp_path / "pond.graphml")
    assert eq.solve(eq.Chain.from_graph(eq.load_graph(tmp_path / "pond.graphml"), "a", "c")).value == 19


@pytest.mark.parametrize(
    "text",
    [
        ",source,target\n0,0,1\n1,0,2\n2,1,2",
        ",0,1\n0,0,1\n1,0,2\n2,1,2",
        "\tu\tv\tw\n0\t0\t1\t1\n1\t0\t2\t1\n2\t1\t2\t1",
        "Weight,Target,Source,Type\n1,1,0,x\n1,2,0,x\n1,2,1,x",
        "id,from,to\n7,0,1\n8,0,2\n9,1,2",
        '"V1","V2"\n0,1\n1,2\n0,2',
        '"V1" "V2"\n"1" 0 1\n"2" 1 2\n"3" 0 2',
        "source target weight\n0 1 1\n1 2 1\n2 0 1",
        ",0,1,2\n0,0,1,1\n1,1,0,1\n2,1,1,0",
        "node,2,1,0\n0,1,1,0\n1,1,0,1\n2,0,1,1",
    ],
)
def test_a_triangle_as_people_save_it(tmp_path, text):
    (path := tmp_path / "pond.csv").write_text(text)
    assert sorted((*sorted(ends), weight) for *ends, weight in eq.load_graph(path).edges(data="weight")) == [
        ("0", "1", 1),
        ("0", "2", 1),
        ("1", "2", 1),
    ]


def test_a_matrix_that_is_not_symmetric_is_directed(tmp_path):
    (path := tmp_path / "pond.txt").write_text("0 1 0 0\n0 0 2 0\n0 0 0 1\n1 0 0 0")
    assert list(eq.load_graph(path).edges(data="weight")) == [
        ("0", "1", 1),
        ("1", "2", 2),
        ("2", "3", 1),
        ("3", "0", 1),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0,1,1\n1,0,1\n1,1,0", "adjacency matrix"),
        ("pond,neighbour\na,b\nb,c", "may be a header"),
        ("0,0,1\n1,0,2\n2,1,2\n3,2,3", "number the edges"),
        ("from,to,km,cost\n0,1,3,4\n1,2,5,6", "columns are"),
        ("edge_id,source,target\n1,1,2\n2,2,3", "columns are"),
        ("0,0,1\n1,1,2\n2,2,3\n3,3,0", "number the edges"),
        ("Nr;von;nach\n1;10;20\n2;20;30\n3;30;10\n4;10;40", "number the edges"),
        ('"from" "to"\n"2" 1 2\n"5" 2 3\n"7" 3 1', "no heading"),
        ("a,b,c\n0,1,1\n1,0,1\n1,1,0", "adjacency matrix"),
        (",V1,V2,V3\n1,0,1,1\n2,1,0,1\n3,1,1,0", "adjacency matrix"),
        ("4 4\n1 2\n2 3\n3 4\n4 1", "count the nodes"),
        ("Source,Target,Type,Weight\n1,2,Directed,1", "undirected"),
        ("1,2.0\n2,3.0\n3,1.0", "in one way"),
        ("2 - 3\n3 - 1\n1 - 2", "not an edge"),
        ("from,to,weight\n0,1,\n1,2,5", "missing"),
        ("from,to,weight\n0,1,2\nTotal,,2", "not an edge"),
    ],
)
def test_an_ambiguous_graph_is_named(tmp_path, text, words):
    (path := tmp_path / "pond.csv").write_text(text)
    with pytest.raises(eq.InputError, match=words):
        eq.load_graph(path)


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("0,1\na,b\nb,c", [("a", "b", 1), ("b", "c", 1)]),
        ("Hall,Room #1\nHall,Room #2", [("Hall", "Room #1", 1), ("Hall", "Room #2", 1)]),
        ('"Portland, OR",5', [("Portland, OR", "5", 1)]),
        ("a b 3.333333333333333148e-01", [("a", "b", F(1, 3))]),
        ("V1 V2 V3 V4\n1 0 1 0 0\n2 1 0 0 0\n3 0 0 0 2\n4 0 0 2 0", [("1", "2", 1), ("3", "4", 2)]),
    ],
)
def test_names_and_weights_are_kept_whole(tmp_path, text, edges):
    (path := tmp_path / "pond.csv").write_text(text)
    assert list(eq.load_graph(path).edges(data="weight")) == edges

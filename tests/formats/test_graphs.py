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

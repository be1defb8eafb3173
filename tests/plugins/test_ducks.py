from fractions import Fraction as F
from pathlib import Path

import networkx as nx
import pytest

import equipoise as eq


def test_the_published_answers():
    minutes = eq.puzzle("ducks", ducks=3).solve("growth").details["minutes"]
    assert minutes == {"1 duck": 1, "2 ducks": F(363, 74), "3 ducks": F(3171, 172)}


def test_two_ducks_meet_after_one_hop_a_quarter_of_the_time():
    chances = eq.puzzle("ducks").solve("distribution").details["distribution"]
    assert (chances["0"], chances["1"]) == (0, F(1, 4))


@pytest.mark.parametrize(
    "text",
    [
        "a b\nb c\nc a\n",
        "Source,Target\r\na,b\r\n\r\nb,c\r\nc,a",
        "# pond\na b {}\nb c {'weight': 1}\nc\ta\t1\n",
        "\n".join(nx.generate_graphml(nx.cycle_graph("abc"))),
    ],
)
def test_any_pond(cli, text):
    Path("pond.txt").write_text(text)
    done = cli("solve", "ducks", "--ask", "meeting-time", "--set", "graph=pond.txt", "--set", "start=a", "--json")
    assert done.results[0]["value"]["exact"] == "3"


def test_the_time_limit_covers_building_the_chain():
    assert eq.puzzle("ducks", ducks=4, size=11).solve("meeting-time", time_limit=0.2).stopped == "time-limit"

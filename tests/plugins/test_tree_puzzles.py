from fractions import Fraction

import pytest

import equipoise as eq
from equipoise_puzzles.bridge.rules import one_table
from equipoise_puzzles.bridge.tree import one_table_tree


def test_kuhn_poker():
    result = eq.puzzle("kuhn-poker").solve()
    ann, bob = result.solutions[0].behaviour.values()
    assert (result.value, result.complete) == (Fraction(-1, 18), False)
    assert bob["J check"]["bet"] == bob["Q bet"]["call"] == Fraction(1, 3)
    assert ann["K"]["bet"] == 3 * ann["J"]["bet"]
    assert ann["K check bet"]["call"] == 1  # even where she never gets


@pytest.mark.parametrize("r", ["0", "1/4", "1/2", "2/3", "1", "sqrt(2)/2"])
def test_both_forms_of_the_bridge_ending_agree(r):
    tree, table = one_table_tree(eq.number(r)), one_table(eq.number(r))
    assert tree.normal_form() == table
    assert eq.solve(tree).value == eq.solve(table).value

from fractions import Fraction

import pytest

import equipoise as eq

KUHN = eq.puzzle("kuhn-poker").build()


def once(first, then=(1, 0)):
    return eq.Tree.from_rules(["A", "B"], lambda history: then if history else first)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (lambda h: 0 if h else eq.Chance({"a": 0.5, "b": 0.4}), "at the start: Its probabilities sum to 9/10"),
        (lambda h: 0 if h else eq.Chance({"a": 2, "b": -1}), "negative"),
        (lambda h: 0 if h else eq.Turn("C", ["a"]), "no player called 'C'"),
        (lambda h: 0 if h else eq.Turn("A", []), "has no actions"),
        (lambda h: 0 if h else eq.Turn("A", ["a"], knows=[1]), "Use a tuple"),
        (lambda h: None if h else eq.Turn("A", ["a"]), "after the moves 'a': The rules returned None"),
        (lambda h: (1, 2, 3) if h else eq.Turn("A", ["a"]), "3 payoffs"),
        (lambda h: (1, "x") if h else eq.Turn("A", ["a"]), "after the moves 'a'.*'x'"),
        (lambda h: 0 if len(h) > 1 else eq.Turn("A", ["a", len(h)], knows="x"), "set 'x' of player 'A' has the act"),
    ],
)
def test_faulty_rules(rules, words):
    with pytest.raises(eq.InputError, match=words):
        eq.Tree.from_rules(["A", "B"], rules)


def test_endless_rules_are_refused():
    with pytest.raises(eq.TooLarge, match="every play ends"):
        eq.Tree.from_rules(["A"], lambda _: eq.Turn("A", ["again"]), start=0, after=lambda *_: 0)


def test_floats_mean_what_was_typed():
    tree = once(eq.Chance({"a": 1 / 3, "b": 2 / 3}, payoffs={"B": 0.1, "A": 0.2}), then=0.7)
    assert tree.play("uniform").payoffs == (Fraction(9, 10), Fraction(-6, 10))
    assert tree.sets[0].chances == (Fraction(1, 3), Fraction(2, 3))


def test_a_sum_that_only_chance_varies_is_constant():
    def rules(history):
        return [eq.Turn("A", [1, 2]), eq.Chance([0, 2])][len(history)] if len(history) < 2 else (history[1], 1)

    assert eq.Tree.from_rules(["A", "B"], rules).constant_sum == 2


def test_every_way_to_write_a_profile():
    by_set = {name: ["1/4", 0.75] for name in KUHN.play("uniform").behaviour(0).by_set}
    play = KUHN.play({"Bob": "uniform", "Ann": by_set})
    for ann in (list(by_set.values()), ["25%", "3/4"] * 6, play.behaviour(0), dict(play.behaviour(0))):
        assert KUHN.play([ann, "uniform"]) == play
    assert play.values[0] == play.payoffs
    assert sum(reach for reach, node in zip(play.reach, KUHN.nodes) if node.set is None) == 1


@pytest.mark.parametrize(
    ("ann", "words"),
    [
        ({"J": "bet"}, "'J check bet' is missing"),
        ({"A": "bet"}, "no information set called 'A'"),
        (["bet"] * 6, "set 'J check bet': There is no action called 'bet'"),
        ([[1, 1]] * 6, "sum to 2"),
        ([(Fraction(2), Fraction(-1))] * 6, "negative"),
        ([1, 0], "each of their 6 information sets"),
    ],
)
def test_faulty_profiles(ann, words):
    with pytest.raises(eq.InputError, match=words):
        eq.check(KUHN, [ann, "uniform"], "nash")

from fractions import Fraction as F

import equipoise as eq
from references import profile


def test_the_published_answer():
    result = eq.puzzle("football").solve("minimax")
    assert (result.value, result.complete) == (F(24, 25), True)
    assert profile(result.solutions[0]) == ((F(4, 5), F(1, 5)), (F(2, 5), F(3, 5)))


def test_against_a_weak_defence_the_offence_always_goes_for_two():
    result = eq.puzzle("football", two_guarded=0.55).solve("minimax")
    assert (result.value, result.solutions[0].strategies["Offence"]["go for two"]) == (F(11, 10), 1)

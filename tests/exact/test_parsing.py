import pickle
from decimal import Decimal
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
import sympy

import equipoise as eq
from equipoise.exact.floats import AS_BINARY, AS_MEANT
from equipoise.exact.numbers import decimal_text, number_text


@pytest.mark.parametrize(
    "given",
    [
        "0.9",
        ".9",
        "9/10",
        "90%",
        "90 %",
        "9e-1",
        "1 − 0.1",
        "０.９",
        "3²/10",
        "3^2/10",
        "09/10",
        0.9,
        np.float32(0.9),
        Decimal("0.90"),
        sympy.Rational(9, 10),
        "sqrt(0.81)",
    ],
)
def test_nine_tenths_however_it_is_written(given):
    assert eq.number(given) == F(9, 10)


def test_precedence_and_mixed_fractions():
    assert [eq.number(text) for text in ("-2**2", "2**-1", "1/2/2", "1½", "2*(3 - 1/3)")] == [
        -4,
        F(1, 2),
        F(1, 4),
        F(3, 2),
        F(16, 3),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "nan",
        "inf",
        "x",
        "1/0",
        "0**-1",
        "1,2",
        "2 3",
        "0x10",
        "1_0",
        "1j",
        "len('abc')",
        "sqrt(-1)",
        "sqrt(1, 2)",
        "2**sqrt(2)",
        "(" * 500 + "1" + ")" * 500,
        "-" * 3000 + "1",
        "CRootOf(x**2 + 1, 0)",
        "CRootOf(1/x, 0)",
        "1//2",
        "9**9**9",
        "((9**99)**99)**99",
        "1e999999999",
        "2**(1/99999)",
        "1+" * 9000 + "1",
    ],
    ids=lambda text: text[:20],
)
def test_bad_numbers_are_refused(text):
    with pytest.raises(eq.InputError):
        eq.number(text)


def test_random_text_gives_a_number_or_our_own_error():
    random, read = Random(0), 0
    pieces = [*"0129.+-*/()^%e, x√²", "**", "sqrt(", "CRootOf("]
    for _ in range(5000):
        try:
            value = eq.number("".join(random.choices(pieces, k=random.randint(1, 8))))
        except eq.InputError:
            continue
        assert eq.number(number_text(value)) == value
        read += 1
    assert read > 200


def test_very_long_numbers_round_trip():
    value = F(7**9000, 3**11000)
    assert eq.number(number_text(value)) == value
    assert decimal_text(F(-(10**5000), 3)) == "-3.33333e+4999"


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("1 - 1/sqrt(2)", "1 - sqrt(2)/2"),
        ("sqrt(3 + 2*sqrt(2))", "1 + sqrt(2)"),
        ("sqrt(8) - 3", "2*sqrt(2) - 3"),
        ("sqrt(3) + sqrt(2)", "sqrt(2) + sqrt(3)"),
        ("4**(1/6)", "2**(1/3)"),
        ("CRootOf(2*x**3 - 2*x - 2, 0)", "CRootOf(x**3 - x - 1, 0)"),
    ],
)
def test_algebraic_numbers_print_and_read_back(text, printed):
    value = eq.number(text)
    assert str(value) == printed
    assert value == eq.number(printed) == eq.number(sympy.sympify(value)) == pickle.loads(pickle.dumps(value))
    assert hash(value) == hash(eq.number(printed))
    assert float(value) == pytest.approx(float(sympy.sympify(text)), rel=1e-15)


def test_algebraic_arithmetic_is_exact():
    two, three = eq.number("sqrt(2)"), eq.number("sqrt(3)")
    assert (two + three) ** 2 - 2 * eq.number("sqrt(6)") == 5
    assert isinstance(two * two, F)
    assert 1 / (three - two) == three + two
    assert two < two + F(1, 10**200) < three
    assert two.digits(30) == "1.41421356237309504880168872421"


def test_short_floats_mean_what_was_typed():
    game = eq.Game.zero_sum([[0.9, 1 / 3], [3 * 0.4, 1e30]])
    assert game.payoffs[0].tolist() == [[F(9, 10), F(1, 3)], [F(6, 5), 10**30]]
    assert game.notes == (AS_MEANT,)
    assert eq.number(1e15 + 1) == 10**15 + 1


def test_one_arbitrary_float_makes_all_binary():
    game = eq.Game.from_arrays([[0.9, 5e-324]], [[np.pi, 1e300]])
    assert [table.tolist() for table in game.payoffs] == [[[F(0.9), F(5e-324)]], [[F(np.pi), F(1e300)]]]
    assert game.notes == (AS_BINARY,)


def test_a_long_sum_is_read_and_a_long_exponent_is_refused():
    assert eq.number("+".join(["1/2"] * 900)) == 450
    with pytest.raises(eq.TooLarge):
        eq.number("2^" + "9" * 400)

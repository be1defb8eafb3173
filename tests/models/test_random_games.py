from hashlib import shake_256

import numpy as np
import pytest

import equipoise as eq


def tables(*arguments, **options):
    return np.array([table.numerators for table in eq.random_game(*arguments, **options).payoffs])


def test_a_seed_means_the_same_game_everywhere():
    stream = shake_256(b"7 1").digest(48)
    expected = [int.from_bytes(stream[at : at + 8], "little") % 1999 - 999 for at in range(0, 48, 8)]
    assert tables((2, 3), seed=7)[1].ravel().tolist() == expected
    as_released = [784, -494, 2868, 88, -246, 347, 807, 732]
    assert tables((2, 2), "covariant", seed=7, correlation="1/2").ravel().tolist() == as_released
    assert eq.puzzle("random-game", seed=7).build() == eq.random_game((3, 3), seed=7) != eq.random_game((3, 3), seed=8)


def test_the_kinds_have_their_distributions():
    assert set(tables((9, 9), spread=2).flat) == {-2, -1, 0, 1, 2}
    assert not tables((2, 3, 4), "zero-sum").sum(axis=0).any()
    assert not tables((30, 30), "covariant", correlation=-1).sum(axis=0).any()
    assert len(np.unique(tables((5, 5, 5), "covariant", correlation=1), axis=0)) == 1
    for correlation in (-0.5, 0, 0.8):
        drawn = tables((30, 30, 30), "covariant", correlation=correlation, spread=100).reshape(3, -1)
        assert np.corrcoef(drawn)[np.triu_indices(3, 1)] == pytest.approx(correlation, abs=0.03)
        assert drawn.std(axis=1) == pytest.approx(100, rel=0.03) and abs(drawn.mean()) < 3


@pytest.mark.parametrize(
    "options",
    [{"shape": 3}, {"shape": ()}, {"shape": (0, 2)}, {"kind": "zerosum"}, {"seed": 1.5}, {"correlation": 0}]
    + [{"kind": "covariant", "correlation": given} for given in (None, -0.6, 2)],
)
def test_bad_input(options):
    with pytest.raises(eq.InputError):
        eq.random_game(**{"shape": (2, 2, 2)} | options)

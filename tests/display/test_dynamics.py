from pathlib import Path

import numpy as np
import pytest

import equipoise as eq

CHICKEN = eq.puzzle("chicken")


def test_the_replicator_follows_its_closed_form():
    """Where one action always earns 1 more, its odds grow as exp(t)."""
    paths = eq.dynamics(eq.Game.from_arrays([[1, 1], [0, 0]], [[0, 0], [0, 0]]), start="uniform", steps=60)
    assert paths.runs[0][0][:, 0] == pytest.approx(1 / (1 + np.exp(-paths.times)), abs=1e-5)


def test_paths_stay_on_the_simplex_whatever_the_payoffs():
    game = eq.Game.from_arrays(*(np.random.default_rng(0).integers(-9, 0, (2, 4, 4)).astype(object) * 10**400))
    for path in (path for run in eq.dynamics(game, steps=3000, runs=2).runs for path in run):
        assert path.min() >= 0 and path.sum(axis=1) == pytest.approx(1)


def test_one_population_finds_the_mixed_equilibrium():
    paths = eq.dynamics(CHICKEN, "one-population", start=[[0.1, 0.9]] * 2)
    assert paths.runs[0][0][-1] == pytest.approx([2 / 3, 1 / 3], abs=1e-4)
    assert [line.get_ydata().tolist() for line in paths.plot().axes[0].lines if line.get_marker() == "*"] == [[2 / 3]]


def test_fictitious_play_is_seeded_and_approaches_the_optimum():
    np.random.seed(5)
    expected, game = np.random.RandomState(5).random(), eq.Game.zero_sum(np.eye(3, dtype=int))
    first, again, other = (eq.dynamics(game, "fictitious-play", start="uniform", seed=s).runs[0][0] for s in (1, 1, 2))
    assert (first == again).all() and (first != other).any() and np.random.random() == expected
    assert first[-1] == pytest.approx([1 / 3] * 3, abs=0.05)


def test_a_time_limit_keeps_the_steps_so_far():
    paths = eq.dynamics(CHICKEN, "fictitious-play", time_limit=0)
    assert paths.stopped and len(paths.runs[0][0]) == 1 and "Stopped early" in str(paths)


def test_the_command_says_what_is_numerical(cli):
    done = cli("dynamics", "rock-paper-scissors", "--steps", 50, "--plot", "a.svg", "--export", "a.csv")
    assert done.code == 0 and "numerical" in done.out and "1/4" in done.out
    assert "numerical" in Path("a.svg").read_text() and Path("a.csv").read_text().count("\n") == 1 + 6 * 51 * 6


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("bridge", "4 player"),
        ("ducks", "Chain"),
        ("football --rule one-population", "symmetric"),
        ("football --rule fictitious", "fictitious-play"),
        ("football --steps 0", "steps"),
        ("football --seed -1", "seed"),
        ("football --start [[1,1],[1,0]]", "sum to 2"),
        ("football --runs 100 --steps 100000", "fewer"),
    ],
)
def test_bad_input_gets_one_message(cli, words, message):
    done = cli("dynamics", *words.split())
    assert (done.code, done.err.count("\n")) == (2, 1) and message in done.err

from contextlib import suppress
from math import ceil

import pytest

from soundness.awkward import Undecided
from soundness.campaign import TRIALS, run
from soundness.many_players import Demanding


@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.__name__)
def test_a_slice_agrees_with_the_references(trial, plug):
    plug(concepts=[Demanding()])
    decided = 0
    for seed in range(ceil(TRIALS[trial] / 2)):
        with suppress(Undecided):
            run(trial, seed)
            decided += 1
    assert decided

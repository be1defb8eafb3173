"""A record that is sound as far as its evidence goes may still make a false claim, which only a new search shows."""

import json
from dataclasses import replace
from fractions import Fraction
from itertools import count
from pathlib import Path

import numpy as np
import pytest

import equipoise as eq
from equipoise.engine.comparing import contradiction
from equipoise.engine.registry import installed
from equipoise.engine.solving import pose
from equipoise.files.json_text import json_digest
from equipoise.kinds.tables.nash.pure import PureNash
from equipoise.kinds.tables.teams.maxmin import Ceiling

SEXES = eq.Game.from_arrays([[3, 0], [0, 2]], [[2, 0], [0, 3]])
DEGENERATE = eq.Game.from_arrays([[1, 1], [1, 0]], [[1, 1], [0, 2]])
FAMILIES = eq.Game.from_arrays(*np.random.default_rng(0).integers(0, 2, (3, 2, 2, 2)))


def careless(plug, model, concept, candidates, **options):
    """Save the answer of a method that vouches for these candidates. It stays installed."""
    plug(methods=[eq.Method("careless", "Vouches", concept, lambda _: candidates, suits=lambda _: False)])
    eq.save(eq.solve(model, concept, method="careless", **options), "record.json")


def candidates_of(model, concept, **options):
    judge, problem = pose(model, concept, options)
    findings = eq.solve(model, concept, **options).evidence
    return [judge.from_evidence(problem, judge.to_evidence(finding)) for finding in findings]


def edit(**changes):
    record = json.loads(Path("record.json").read_text())
    record["results"][0] |= changes
    Path("record.json").write_text(json.dumps(record | {"sha256": json_digest(record["results"])}))


@pytest.mark.parametrize(
    ("model", "concept", "kept", "options"),
    [
        (SEXES, "pure-nash", slice(0), {}),
        (SEXES, "pure-nash", slice(0), {"first": True}),
        (SEXES, "nash", slice(2), {}),
        (DEGENERATE, "nash", slice(-1), {}),
        (FAMILIES, "nash", slice(-1), {}),
    ],
)
def test_a_list_that_is_falsely_called_complete(cli, plug, model, concept, kept, options):
    careless(plug, model, concept, [*candidates_of(model, concept)[kept], eq.Exhausted()], **options)
    assert cli("verify", "record.json").code == 1
    done = cli("verify", "record.json", "--evidence-only", "--json")
    assert (done.code, done.results[0]["holds"]) == (3, None)


def test_a_true_list_from_a_method_that_is_gone(cli, plug):
    careless(plug, SEXES, "nash", [*candidates_of(SEXES, "nash")[::-1], eq.Exhausted()])
    edit(method="gone")
    assert cli("verify", "record.json").code == 0


@pytest.mark.parametrize("kind", ["symmetric", "tree"])
def test_evidence_for_a_reduced_game_from_a_method_that_is_gone(cli, kind):
    game = next(iter(installed().get("kind", kind).samples().values()))
    eq.save(eq.solve(game, "pure-nash", method="cell-scan"), "record.json")
    edit(method="gone")
    assert cli("verify", "record.json").code == 0


def test_a_false_winner_that_rests_on_the_search(cli):
    result = eq.solve(eq.puzzle("fair-turns").build(), "winner", proof_limit=0)
    other = replace(result, details={**result.details, "winner": "nobody"})
    assert contradiction(result.judge, other, result) and not contradiction(result.judge, result, result)


def test_a_false_ceiling(cli, plug):
    careless(plug, eq.puzzle("bridge"), "team-maxmin", [[[1, 0], [1, 0]], Ceiling(Fraction(12, 25))], tolerance=1)
    assert eq.verify("record.json", evidence_only=True).holds is None
    assert "finds the value 41/84" in cli("verify", "record.json").out


def test_a_concept_that_does_not_say_what_it_takes_on_trust(cli, plug):
    class Quiet(PureNash):
        name, family = "quiet", "pure-nash"

        def conclude(self, problem, findings, exhaustive):
            return replace(super().conclude(problem, findings, exhaustive), searched=())

    plug("quiet", concepts=[Quiet()])
    careless(plug, SEXES, "quiet", [eq.Exhausted()])
    assert eq.verify("record.json").holds is False
    assert eq.verify("record.json", evidence_only=True).holds is None


def test_a_search_that_stopped_early_is_repeated_only_as_far(cli, plug):
    candidates, calls = candidates_of(FAMILIES, "nash"), count()

    def endless(problem):
        yield from candidates
        if next(calls):
            pytest.fail("The search went on.")
        raise KeyboardInterrupt

    plug(methods=[eq.Method("endless", "Never ends", "nash", endless, rank=0)])
    eq.save(result := eq.solve(FAMILIES, "nash"), "record.json")
    assert result.status == "undecided" and result.searched and eq.verify("record.json").holds


def test_a_time_limit_leaves_claims_unchecked(cli):
    eq.save(eq.solve(SEXES), "record.json")
    done = cli("verify", "record.json", "--time-limit", 0)
    assert done.code == 3 and "time limit" in done.out


def test_saying_that_the_model_was_left_out_excuses_nothing(cli):
    eq.save(eq.puzzle("football").solve(), "record.json")
    edit(model_left_out="Trust me.")
    assert cli("verify", "record.json").code == 3
    edit(value={"exact": "7", "decimal": 7.0})
    assert cli("verify", "record.json").code == 1
    record = json.loads(Path("record.json").read_text())
    del record["results"][0]["model"]
    Path("record.json").write_text(json.dumps(record))
    edit()
    assert 'another "value"' in cli("verify", "record.json").out


def test_a_puzzles_own_function_is_run_again_if_it_is_installed(cli, plug):
    question = eq.Question("double", answer=lambda own: eq.Result(status="solved", value=2 * own.values["t"]))
    puzzle = eq.Puzzle("mine", "Mine", lambda t: SEXES, [question], [eq.Parameter("t", 1)])
    eq.save(puzzle.at(t="1/3").solve(), "record.json")
    assert cli("verify", "record.json").code == 3
    plug(puzzles=[puzzle])
    assert (cli("verify", "record.json").code, cli("verify", "record.json", "--evidence-only").code) == (0, 3)
    edit(value={"exact": "7", "decimal": 7.0})
    assert cli("verify", "record.json").code == 1


def test_a_concept_that_is_not_installed_is_left_unchecked(cli):
    eq.save(eq.solve(SEXES), "record.json")
    edit(concept="somebody-elses")
    assert cli("verify", "record.json").code == 3


@pytest.mark.parametrize(
    ("model", "changes"),
    [
        (eq.Game.zero_sum([[7]]), {"source": "football", "question": "minimax"}),
        (eq.Chain.from_matrix([[1]]), {"source": "ducks", "question": "distribution"}),
        (eq.puzzle("chicken"), {"source": "chicken", "question": "correlated"}),
        (eq.puzzle("bridge"), {"source": "bridge", "settings": {"r": {"exact": "9/10", "decimal": 0.9}}}),
    ],
)
def test_an_answer_to_another_problem_says_nothing_about_the_puzzle(cli, model, changes):
    eq.save(eq.solve(model), "record.json")
    assert cli("verify", "record.json").code == 0
    edit(**changes)
    done = cli("verify", "record.json")
    assert done.code == 3 and "another problem" in done.out


def test_the_wording_of_a_record_is_never_repeated_as_checked(cli):
    eq.save(eq.puzzle("football").solve(), "record.json")
    edit(checked=["Pigs fly."], notes=["Pigs fly."])
    done = cli("verify", "record.json")
    assert "Pigs" not in done.out and "that of the installed puzzle" in done.out


def test_a_model_that_was_not_compared_with_its_puzzle_is_said_to_be(cli, tmp_path):
    (pond := tmp_path / "pond.txt").write_text("a b\nb c\nc a")
    eq.save(eq.puzzle("ducks", graph=str(pond), start="a", ducks=2).solve("meeting-time"), "record.json")
    pond.unlink()
    done = cli("verify", "record.json")
    assert done.code == 0 and "not compared with 'ducks'" in " ".join(done.out.split())

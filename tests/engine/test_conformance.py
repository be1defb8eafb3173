import random
from dataclasses import replace

import pytest

import equipoise as eq
from equipoise.engine.registry import installed
from equipoise.kinds.tables.nash.pure import PureNash
from equipoise.testing import check_plugin

FOOTBALL = replace(eq.puzzle("football"), name="mine")


def plugin(kind, item):
    return type("Plugin", (), {f"equipoise_{kind}s": eq.hookimpl(lambda self: [item])})()


def faults(*plugin_parts):
    with pytest.raises(AssertionError) as failure:
        check_plugin(plugin(*plugin_parts))
    return str(failure.value)


@pytest.mark.parametrize("name", [each.name for each in installed().plugins])
def test_every_installed_plugin_conforms(name):
    check_plugin(name)


def test_a_plugin_need_not_be_installed_and_is_not_left_behind():
    check_plugin(plugin("puzzle", FOOTBALL))
    assert "mine" not in installed().claims("puzzle")
    for subject, fault in (("mine", "no installed plugin"), (object(), "declares nothing")):
        with pytest.raises(AssertionError, match=fault):
            check_plugin(subject)


def asking(**fields):
    return {"questions": [eq.Question("q", **fields)]}


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"name": "football"}, "both claim"),
        ({"name": "two words"}, "one word"),
        ({"summary": ""}, "summary"),
        ({"model": lambda **values: None}, "returns nothing"),
        ({"model": lambda typo: None}, "unexpected keyword"),
        ({"model": lambda **values: eq.Game.zero_sum([[random.random()]])}, "different games"),
        ({"model": lambda one_open, **_: eq.Game.zero_sum([["24/25", 1 / one_open]])}, "at one_open=0"),
        ({"parameters": [eq.Parameter("n")]}, "needs a default"),
        ({"parameters": [eq.Parameter("n", 5, max=4)]}, "out of range"),
        ({"questions": FOOTBALL.questions * 2}, "repeated"),
        (asking(concept="minmax"), "Did you mean 'minimax'"),
        (asking(concept="minimax", known={"value": "0.95"}), "known answer"),
        (asking(answer=lambda puzzle: eq.Result(status="solved", bounds=(0.9, 1))), "float"),
        (asking(answer=lambda puzzle: eq.Result(status="undecided")), "undecided"),
        (asking(answer=lambda puzzle: "three"), "Result"),
    ],
)
def test_faulty_puzzles(changes, fault):
    assert fault in faults("puzzle", replace(FOOTBALL, **changes))


def stamp(self, problem, candidate):
    return eq.Play(problem.model, eq.read_profile(problem.model, candidate))


def refuse(self, problem):
    raise eq.NotApplicable("Never.")


@pytest.mark.parametrize(
    ("members", "fault"),
    [
        ({"examine": stamp}, "examine accepts the findings"),
        ({"kind": None}, "another kind"),
        ({"require": refuse}, "fits none"),
        ({"conclude": lambda self, *_: eq.Result(status="none")}, "no proof"),
        ({"check": lambda self, *_: eq.Verdict("mine", False, {}, {})}, "check refuses"),
        ({"check": lambda self, *_: eq.Verdict("mine", True, {}, {})}, "check accepts"),
        ({"to_evidence": lambda self, finding: []}, "does not verify"),
    ],
)
def test_faulty_concepts(members, fault):
    sound = {"name": "mine", "family": "pure-nash", "__doc__": "Mine."}
    assert fault in faults("concept", type("Mine", (PureNash,), sound | members)())


def test_a_refinement_whose_check_is_only_that_of_nash():
    def conclude(self, problem, findings, exhaustive):
        return PureNash.conclude(self, problem, findings[:1], exhaustive)

    members = {"name": "mine", "family": "pure-nash", "__doc__": "Mine.", "conclude": conclude}
    assert "not in the complete list" in faults("concept", type("Mine", (PureNash,), members)())


def test_a_refinement_whose_check_passes_mixed_equilibria_that_it_leaves_out():
    def check(self, problem, profile):
        return replace(eq.check(problem.model, profile, "nash"), concept="mine")

    members = {"name": "mine", "family": "pure-nash", "__doc__": "Mine.", "check": check}
    assert "check accepts" in faults("concept", type("Mine", (PureNash,), members)())


def test_what_is_known_must_be_named():
    with pytest.raises(eq.InputError, match="must be like"):
        eq.Question("value", concept="minimax", known="1/3")


def first_only(problem):
    return [*eq.solve(problem.model, "pure-nash", method="cell-scan").solutions[:1], eq.Exhausted()]


@pytest.mark.parametrize(
    ("concept", "run", "fault"),
    [
        ("pure-nash", first_only, "called complete, but lacks"),
        ("pure-nash", lambda problem: [1 / 0], "ZeroDivisionError"),
        ("pure-nash", lambda problem: ["uniform"], "ever accepted"),
        ("pure-nsah", list, "No installed concept"),
    ],
)
def test_faulty_methods(concept, run, fault):
    assert fault in faults("method", eq.Method("mine", "Mine", (concept,), run))


def test_faulty_formats():
    lossy = eq.Format("mine", "Mine", (".mine",), lambda path: eq.Game.zero_sum([[1]]), lambda game: b"1")
    assert "come back changed" in faults("format", lossy)
    assert "must raise eq.InputError" in faults("format", replace(lossy, read=lambda path: int(path.read_bytes())))

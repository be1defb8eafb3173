"""The rules for concepts and methods."""

from contextlib import suppress
from itertools import islice, permutations, product

from equipoise.core.concept import Concept
from equipoise.core.result import Result, Solution
from equipoise.core.strategy import read_profile
from equipoise.engine.choosing import serves
from equipoise.engine.hooks import LazyConcept, Method
from equipoise.engine.registry import installed
from equipoise.engine.solving import check, pose, solve
from equipoise.errors import NotApplicable, Rejected, TooLarge
from equipoise.files.result_json import answer_json
from equipoise.testing.faults import Fault, Trial, guarded, require
from equipoise.testing.results import check_result, holds

_FITS_NOTHING = "It fits none of the sample models. Give it some: check_plugin(..., models=[...])."
_CELLS_CHECKED = 16


def check_concept(declared: Concept | LazyConcept, trial: Trial) -> list[str]:
    name, faults, results = declared.name, list[str](), dict[str, Result]()
    require((own := installed().created(declared)).name == name, "It is declared under a name that is not its own.")
    require(not _fits(name, object()), "require must raise eq.NotApplicable for a model of another kind.")
    for label, model in _fitting(name, own.kind, trial):
        with guarded(faults, f"on {label}"):
            concept, problem = pose(model, name, {})
            empty = concept.conclude(problem, [], False)
            require(empty.status == "undecided", f"With no findings and no proof, it concludes {empty.status}.")
            try:
                result = solve(model, name, time_limit=trial.time_limit)
            except NotApplicable:
                require(type(concept).check is not Concept.check, "No method solves it, and it has no check.")
                str(check(model, "uniform", name))
                continue
            require(result.status != "undecided", f"It ends undecided. {' '.join(result.notes)}")
            check_result(result)
            _check_profiles(result, trial)
            results[label] = result
    for (label, result), (other, foreign) in permutations(results.items(), 2):
        if not faults and _shape(result) and _shape(result) == _shape(foreign):
            with guarded(faults, f"on {label}, examine accepts the findings for {other}"):
                _check_refusal(result, foreign)
    pairs = [(one, other) for one, other in permutations(results.values(), 2) if one.evidence and other.evidence]
    if not faults and pairs and all(_adopts(result, foreign) for result, foreign in pairs):
        faults.append("On each sample, examine accepts the findings for every other sample. Let it raise eq.Rejected.")
    return faults


def check_method(method: Method, trial: Trial) -> list[str]:
    registry, faults, runs = installed(), list[str](), list[Result]()
    served = [concept for concept in map(registry.created, registry.all("concept")) if serves(method, concept)]
    offered = {name for other in registry.all("method") if other is not method for name in other.concepts}
    is_known = served or offered.intersection(method.concepts) or method in registry.plugins[0].declared["method"]
    require(is_known, f"No installed concept is called {', '.join(method.concepts)}.")
    for name, kind in ((concept.name, concept.kind) for concept in served):
        for label, model in _fitting(name, kind, trial):
            with guarded(faults, f"{name} on {label}"):
                concept, problem = pose(model, name, {}, method.name)
                problem = concept.for_methods(problem)
                if not (serves(method, concept) and method.accepts(problem)):
                    continue
                runs.append(result := solve(model, name, method=method.name, time_limit=trial.time_limit))
                for note in result.notes:
                    require(not note.startswith(f"The method {method.name} failed"), note)
                rivals = [m for m in registry.all("method") if m.name != method.name and serves(m, concept)]
                for rival in (m for m in rivals if m.accepts(problem) and m.suits(problem)):
                    _compare(result, solve(model, name, method=rival.name, time_limit=trial.time_limit))
    if runs and not any(run.evidence or run.exhaustive for run in runs):
        faults.append(f"None of its candidates is ever accepted. {' '.join(runs[0].rejections)}")
    return faults


def _fits(name: str, model: object) -> bool:
    try:
        pose(model, name, {})
    except (NotApplicable, TooLarge):
        return False
    return True


def _fitting(name: str, kind: str | None, trial: Trial) -> list[tuple[str, object]]:
    for samples in trial.samples(kind):
        if found := [(label, model) for label, model in samples.items() if _fits(name, model)]:
            return found
    raise Fault(_FITS_NOTHING)


def _shape(result: Result) -> tuple[int, ...]:
    """How many actions each player has, in a model that says so."""
    return getattr(result.model, "shape", ()) if hasattr(result.model, "actions") else ()


def _check_profiles(result: Result, trial: Trial) -> None:
    """Judging a cell or a Nash equilibrium must work, and agree with a proof that there is no solution, or no other."""
    if not _shape(result):
        return
    profiles: list[tuple[object, ...]] = list(islice(product(*result.model.actions), _CELLS_CHECKED))
    if _lists_every_profile(result):
        equilibria = solve(result.model, "nash", time_limit=trial.time_limit).solutions
        profiles += [tuple(each.strategies.values()) for each in equilibria[:_CELLS_CHECKED]]
    for cell in profiles:
        passes = holds(result, list(cell))
        require(not (passes and result.status == "none"), f"solve finds none, but check accepts {cell}.")
        if passes and _lists_every_profile(result):
            profile = read_profile(result.model, list(cell))
            is_listed = any(tuple(solution.strategies.values()) == profile for solution in result.solutions)
            require(is_listed, f"check accepts {cell}, which is not in the complete list that solve gives.")


def _lists_every_profile(result: Result) -> bool:
    if not result.complete or (result.judge and result.judge.is_infinite(result)):
        return False
    players = list(result.model.players)
    return all(isinstance(each, Solution) and list(each.strategies) == players for each in result.solutions)


def _check_refusal(result: Result, foreign: Result) -> None:
    """Another game's findings must be refused, or else be right for this game too."""
    concept, problem = pose(result.model, result.concept, {})
    accepted = []
    for finding in foreign.evidence:
        with suppress(Exception):  # any refusal will do
            accepted.append(concept.examine(problem, concept.from_evidence(problem, concept.to_evidence(finding))))
    with suppress(Rejected):  # findings that only make sense together are judged together
        _compare(result, concept.conclude(problem, accepted, False))


def _adopts(result: Result, foreign: Result) -> bool:
    """Whether another model's findings all pass, and lead to an answer that is not this model's."""
    concept, problem = pose(result.model, result.concept, {})
    try:
        saved = map(concept.to_evidence, foreign.evidence)
        findings = [concept.examine(problem, concept.from_evidence(problem, evidence)) for evidence in saved]
        adopted = concept.conclude(problem, findings, foreign.exhaustive)
        return adopted.status != "undecided" and answer_json(adopted) != answer_json(result)
    except Exception:  # any refusal will do
        return False


def _compare(result: Result, other: Result) -> None:
    """What one result claims to have proved, the other must not contradict."""
    source = f"the method {other.method}" if other.method else "what examine accepted"
    if "undecided" not in (result.status, other.status):
        require(result.status == other.status, f"It ends {result.status}, but {source} ends {other.status}.")
        agree = result.value is None or other.value is None or result.value == other.value
        require(agree, f"The value is {result.value}, but {source} gives {other.value}.")
    if result.complete and not (result.judge and result.judge.is_infinite(result)):
        for solution in (each for each in other.solutions if isinstance(each, Solution)):
            found = any(solution.strategies == own.strategies for own in result.solutions)
            require(found, f"The list is called complete, but lacks {dict(solution.strategies)}, from {source}.")

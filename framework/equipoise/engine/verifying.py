"""Confirming each claim of a record: from its evidence where that is enough, and otherwise by working it out again.

A record holds only data. It may name an installed puzzle, concept or method, but never brings code.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import isfinite
from os import PathLike

import numpy as np

from equipoise.budget import OutOfTime, budget
from equipoise.core.concept import Concept, Problem
from equipoise.core.result import ACCOUNT, ANSWER, ORIGIN, Result, Verification
from equipoise.core.walking import Json
from equipoise.engine import model_json
from equipoise.engine.choosing import judges_for, named_method, serves, suitable_methods
from equipoise.engine.comparing import bears_out, contradiction, is_same
from equipoise.engine.hooks import Method
from equipoise.engine.origins import is_as_named, named_puzzle
from equipoise.engine.records import FORMAT, KIND
from equipoise.engine.registry import installed
from equipoise.engine.solving import Search, checked_seconds, pose, solve
from equipoise.errors import InputError, NotApplicable, OutOfReach, Rejected, TooLarge, UnknownName, quote
from equipoise.files.disk import reading
from equipoise.files.json_text import json_digest, read_json
from equipoise.files.result_json import answer_json

Entry = Mapping[str, Json]

_MALFORMED = (LookupError, TypeError, AttributeError, ValueError, ArithmeticError, RecursionError)
_WHOLE = "The whole answer."
_OUT_OF_TIME = "The time limit was reached."


def verify(
    path: str | PathLike[str], *, evidence_only: bool = False, time_limit: float | None = None
) -> "Verifications":
    """Confirm every claim of each result in a record.

    A claim without a certificate, such as "there are no others", is confirmed by repeating the search or the installed
    puzzle's own function, unless `evidence_only`. `time_limit` is in seconds for each result.
    """
    seconds = checked_seconds(time_limit)
    with reading(path) as file:
        record = read_json(file, exact=False)
        if not (isinstance(record, dict) and record.get("kind") == KIND and isinstance(record.get("results"), list)):
            raise InputError("This is not an Equipoise record. Make one with solve --save.")
        if record.get("format") != FORMAT:
            raise InputError(f"The record has format {quote(record.get('format'))}; this release reads {FORMAT}.")
    found = [_verify_entry(entry, evidence_only, seconds) for entry in record["results"]]
    if record.get("sha256") != json_digest(record["results"]) or not found:
        found.append(Verification("record", faults=("Its checksum does not match: it was edited after it was saved.",)))
    return Verifications(found)


class Verifications(tuple[Verification, ...]):
    """The findings of `verify`, one for each saved result. It is true only if all of them hold."""

    @property
    def holds(self) -> bool | None:
        """False if some claim is false, and otherwise None if some claim is left unchecked."""
        if any(found.holds is False for found in self):
            return False
        return True if all(self) else None

    def __bool__(self) -> bool:
        return self.holds is True

    def __str__(self) -> str:
        return "\n\n".join(map(str, self))


@np.errstate(all="ignore")
def _verify_entry(entry: Entry, evidence_only: bool, seconds: float | None) -> Verification:
    subject = "result"
    try:
        subject = " ".join(dict.fromkeys(str(entry[key]) for key in ("source", "question", "concept") if entry[key]))
        with budget(seconds):
            if entry["concept"] is None or ("model_left_out" in entry and "model" not in entry):
                return _from_puzzle(subject, entry, evidence_only)
            return _from_evidence(subject, entry, evidence_only)
    except OutOfTime:
        return Verification(subject, not_rechecked=(f"{_WHOLE} {_OUT_OF_TIME}",))
    except (UnknownName, TooLarge, OutOfReach) as reason:
        return Verification(subject, not_rechecked=(f"{_WHOLE} {reason}",))
    except Rejected as reason:
        return Verification(subject, faults=(f"The evidence fails the exact check: {reason}",))
    except InputError as error:
        return Verification(subject, faults=(f"The model or the evidence is not valid: {error}",))
    except _MALFORMED as error:
        return Verification(subject, faults=(f"Part of it is missing or malformed: {error!r}",))


def _from_evidence(subject: str, entry: Entry, evidence_only: bool) -> Verification:
    model = model_json.from_data(entry["model"])
    concept, problem, saved = _derived(model, entry, _method_or_stand_in(model, entry))
    answer = answer_json(saved)
    if differing := _differing(entry, answer):
        return Verification(subject, faults=tuple(f'"{key}" does not follow from the evidence.' for key in differing))

    checked, searched, added = saved.checked, saved.searched, _added(entry, answer)
    if saved.exhaustive and not searched:  # a concept may lean on the method's word and not say so
        unvouched = concept.conclude(problem, list(saved.evidence), False)
        searched = () if is_same(answer, answer_json(unvouched)) else ("The search missed nothing.",)
    searched = (*searched, *concept.numerical_claims(saved))
    if searched and not evidence_only:
        try:
            method = _confirming_method(concept, problem, saved, entry["method"])
        except Rejected as reason:
            return Verification(subject, checked, faults=(f"A new search contradicts it. {reason}",))
        except (OutOfReach, OutOfTime) as reason:
            searched = tuple(f"{claim} {str(reason) or _OUT_OF_TIME}" for claim in searched)
        else:
            checked, searched = (*checked, *(f"By a new search with {method}: {claim}" for claim in searched)), ()
    return _with_origin(Verification(subject, checked, (*searched, *added)), entry, model, evidence_only)


def _with_origin(found: Verification, entry: Entry, model: object, evidence_only: bool) -> Verification:
    """A true answer to another problem says nothing about the puzzle. But a puzzle may change, so it is no fault."""
    claim = "The problem is that of the installed puzzle."
    try:
        is_genuine = is_as_named(entry, model, evidence_only)
        doubt = "The puzzle of this name now poses another problem, so only the saved one was checked."
    except (OutOfReach, OutOfTime) as reason:
        is_genuine, doubt = False, f"{claim} {str(reason) or _OUT_OF_TIME}"
    if is_genuine is False:
        return replace(found, not_rechecked=(*found.not_rechecked, doubt))
    if is_genuine:
        return replace(found, rechecked=(*found.rechecked, claim))
    scope = f"This holds for the model in the record, which was not compared with {quote(entry['source'])}."
    return replace(found, notes=(scope,)) if entry["source"] else found


def _derived(model: object, entry: Entry, method: str | None) -> tuple[Concept, Problem, Result]:
    """The answer that follows from the evidence, by the version of the concept that the method serves."""
    evidence = entry["evidence"]
    concept, problem = pose(model, entry["concept"], evidence["options"], method)
    examined = (concept.examine(problem, concept.from_evidence(problem, saved)) for saved in evidence["findings"])
    findings, exhaustive = list(dict.fromkeys(examined)), evidence["exhaustive"] is True
    result = concept.conclude(problem, findings, exhaustive)
    return concept, problem, replace(result, model=problem.model, evidence=tuple(findings), exhaustive=exhaustive)


def _method_or_stand_in(model: object, entry: Entry) -> str | None:
    """A method that is not installed may have served any version of the concept. Find one that fits the record."""
    if entry["method"] is not None and entry["method"] not in installed().claims("method"):
        for judge in judges_for(model, entry["concept"])[1:]:
            stand_in = next((method.name for method in installed().all("method") if serves(method, judge)), None)
            with suppress(Rejected, OutOfReach, *_MALFORMED):
                if not _differing(entry, answer_json(_derived(model, entry, stand_in)[2])):
                    return stand_in
    return entry["method"]


def _confirming_method(concept: Concept, problem: Problem, saved: Result, recorded: str) -> str | None:
    """The method whose search bears the result out. Raises `Rejected` if one refutes it, and else `OutOfReach`."""
    if saved.exhaustive or saved.complete:
        problem = replace(problem, options={name: value for name, value in problem.options.items() if name != "first"})
    claimed = {json_digest(concept.to_evidence(finding)) for finding in saved.evidence}
    tried: set[str | None] = set()
    for methods in _attempts(concept, problem, recorded):
        if methods[0].name in tried:
            continue
        found: set[str] = set()

        def is_enough(finding: Hashable, found: set[str] = found) -> bool:
            """A search that was stopped early need only be repeated as far as it got."""
            found.add(json_digest(concept.to_evidence(finding)))
            return not saved.exhaustive and claimed <= found

        search = Search(concept, problem, is_enough=is_enough)
        search.run(methods)
        if found == claimed and search.exhaustive >= saved.exhaustive:
            return search.method
        new = search.result(None)
        if reason := contradiction(concept, saved, new):
            raise Rejected(reason)
        if (claimed <= found and not saved.exhaustive) or bears_out(concept, saved, new):
            return search.method
        if claimed < found and saved.complete and new.complete:
            raise Rejected("It finds solutions that the record leaves out.")
        tried.add(search.method)
    raise OutOfReach("A new search neither confirms nor refutes this.")


def _attempts(concept: Concept, problem: Problem, recorded: str) -> Iterator[Sequence[Method]]:
    """The usual methods come first, so that a faulty one is not left to vouch for itself."""
    with suppress(NotApplicable):
        yield suitable_methods(concept, problem, None)
    with suppress(NotApplicable, UnknownName):
        yield [named_method(recorded, concept, problem)]


def _from_puzzle(subject: str, entry: Entry, evidence_only: bool) -> Verification:
    """An answer with no model beside it can only be asked of the puzzle again."""
    claims = [entry[key] for key in entry.keys() - {*ORIGIN, *ACCOUNT, "status"}]
    if entry["status"] == "undecided" and not any(claims):
        return Verification(subject)
    origin = entry.get("model_left_out", "The puzzle's own code worked it out.")

    def unchecked(reason: str) -> Verification:
        return Verification(subject, not_rechecked=(f"{_WHOLE} {origin} {reason}".strip(),))

    if evidence_only:
        return unchecked("")
    if entry["source"] not in installed().claims("puzzle"):
        return unchecked("It comes from no installed puzzle.")
    try:
        new = _asked_again(entry)
    except InputError as error:
        return unchecked(str(error))
    if new.stopped == "interrupt":
        raise KeyboardInterrupt
    answer = answer_json(new)
    differing = _differing(entry, answer)
    if not differing:
        return Verification(subject, ("The installed puzzle gives the same answer.",), _added(entry, answer))
    if entry["concept"] is not None:
        # The method and, in older records, the options may have been others, so only these are sure to be alike.
        sure = ("status", "value") if "evidence" in entry and entry["value"] else ("status",)
        differing = [key for key in differing if key in sure]
    is_estimate = isinstance(new.value, float) and isfinite(new.value)  # a simulation need not come out the same twice
    if not differing or is_estimate or "undecided" in (entry["status"], new.status):
        return unchecked(_OUT_OF_TIME if new.stopped else "The installed puzzle neither confirms nor refutes it.")
    return Verification(subject, faults=tuple(f'The installed puzzle gives another "{key}".' for key in differing))


def _asked_again(entry: Entry) -> Result:
    target, options = named_puzzle(entry), entry.get("evidence", {}).get("options", {})
    if entry["question"] is None:
        return solve(target, entry["concept"], **options)
    return target.solve(entry["question"], **options)


def _differing(entry: Entry, answer: Entry) -> list[str]:
    """A record that gives no value claims nothing about it."""
    claimed = {key: value for key, value in answer.items() if key != "value" or entry.get(key, "") is not None}
    return [key for key, value in claimed.items() if key not in entry or not is_same(entry[key], value)]


def _added(entry: Entry, answer: Entry) -> tuple[str, ...]:
    grounds = ("model" if "model" in entry else "model_left_out", "evidence")
    added = sorted(entry.keys() - {*answer, *ORIGIN, *ANSWER, *ACCOUNT, *grounds})
    return tuple(f"The key {quote(key)}, on which the evidence has nothing to say." for key in added)

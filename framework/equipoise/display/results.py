"""Results, verdicts and verifications."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from equipoise.concepts.result import Result, Verdict, Verification
from equipoise.display.equilibria import equilibrium_parts
from equipoise.display.strategies import action_name, mix, subject
from equipoise.display.text import grid, text, with_decimal
from equipoise.exact.numbers import Number

_STEPS = 200


def result_parts(result: Result) -> Iterator[RenderableType]:
    heading = ": ".join(filter(None, (result.source, result.question or result.concept)))
    settings = ", ".join(f"{name} = {value}" for name, value in result.settings.items())
    yield text(f"{heading} ({settings})" if settings else heading, "bold")
    if result.status != "solved":
        yield text("None exists." if result.status == "none" else "Undecided.", "bold yellow")
    if result.value is not None:
        yield Text.assemble(text(f"{result.value_name}: "), text(with_decimal(result.value), "bold green"))
    if result.bounds:
        yield text(f"{result.value_name}: from {with_decimal(result.bounds[0])} to {with_decimal(result.bounds[1])}")
    yield from _details(result.details)
    yield from equilibrium_parts(result)
    yield Group(*_claims(result))


def verdict_parts(verdict: Verdict) -> Iterator[RenderableType]:
    outcome = {True: ("holds", "green"), False: ("does not hold", "red"), None: ("is undecided", "yellow")}
    words, colour = outcome[verdict.holds]
    yield text(f"{verdict.concept} {words} for this profile.", f"bold {colour}")
    rows = [(who, with_decimal(payoff), with_decimal(verdict.regrets[who])) for who, payoff in verdict.payoffs.items()]
    yield grid(rows, ("player", "payoff", "regret"))
    sentences = [
        text(f"{subject(who)} gains {with_decimal(deviation.gains[who])} by switching to {mix(to)}.")
        for deviation in verdict.deviations
        for who, to in deviation.strategies.items()
    ]
    yield Group(*sentences, *(text(note, "dim") for note in verdict.notes))


def verification_parts(found: Verification) -> Iterator[RenderableType]:
    words, colour = ("verified", "green") if found.holds else ("REJECTED", "red")
    kinds = (("Re-checked", found.rechecked), ("Needs a new search", found.not_rechecked), ("Fault", found.faults))
    rows = [(kind, claim) for kind, claims in kinds for claim in claims]
    yield Group(text(f"{found.subject}: {words}", f"bold {colour}"), grid(rows or [("It claims nothing.",)]))


def _details(details: Mapping[str, Any]) -> Iterator[RenderableType]:
    for key, value in details.items():
        if key == "steps" and value:
            rows = [
                (step.round, subject(step.player), action_name(step.action), mix(step.dominated_by))
                for step in value[:_STEPS]
            ]
            rows += [("", "", f"{len(value) - _STEPS:,} more", "see --json")] * (len(value) > _STEPS)
            yield grid(rows, ("round", "player", "removes", "which is always beaten by"))
        elif key == "survivors":
            left = [(subject(who), ", ".join(map(action_name, actions))) for who, actions in value.items()]
            yield grid(left, ("player", "is left with"))
        elif key not in ("steps", "components", "convex_sets", "families"):
            yield text(f"{key}: {with_decimal(value) if isinstance(value, Number) else value}")


def _claims(result: Result) -> Iterator[Text]:
    if result.checked:
        yield text("Checked exactly: " + " ".join(result.checked))
    if result.searched:
        yield text(f"Proved by {result.method}: " + " ".join(result.searched))
    yield from (text(note, "dim") for note in result.notes)

"""Results, verdicts and verifications."""

from collections.abc import Iterator

from equipoise.core.result import Result, Verdict, Verification
from equipoise.display.answers import answer_line, answer_parts
from equipoise.display.media import most, style
from equipoise.display.parts import Block, Part, Text
from equipoise.display.strategies import deviation_sentence
from equipoise.display.text import bounds_text, grid, text, with_decimal
from equipoise.exact.functions.piecewise import Piecewise

_DEVIATIONS = 20


def result_parts(result: Result) -> Iterator[Part]:
    yield text(result.title, "bold")
    yield from body_parts(result)
    yield Block(*_claims(result))


def body_parts(result: Result) -> Iterator[Part]:
    """The status and the value, and then the rest as the concept shows it."""
    if result.status != "solved":
        yield text("None exists." if result.status == "none" else "Undecided.", "bold yellow")
    if result.value is not None and not isinstance(result.value, Piecewise):
        yield text(f"{result.value_name}: ") + text(with_decimal(result.value), "bold green")
    if result.bounds:
        yield text(f"{result.value_name}: {bounds_text(*result.bounds)}")
    yield from result.judge.show(result) if result.judge else answer_parts(result)


def result_line(result: Result) -> str:
    """The answer in a few words."""
    if result.status == "solved":
        return result.judge.gist(result) if result.judge else answer_line(result)
    return "none exists" if result.status == "none" else "undecided"


def verdict_parts(verdict: Verdict) -> Iterator[Part]:
    outcome = {True: ("holds", "green"), False: ("does not hold", "red"), None: ("is undecided", "yellow")}
    words, colour = outcome[verdict.holds]
    yield text(f"{verdict.concept} {words} for this profile.", f"bold {colour}")
    rows = [
        (who, with_decimal(payoff), with_decimal(verdict.regrets[who]) if verdict.regrets else "")
        for who, payoff in verdict.payoffs.items()
    ]
    if rows:
        yield grid(rows, ("player", "payoff", "regret" if verdict.regrets else ""))
    sentences = [text(deviation_sentence(deviation)) for deviation in verdict.deviations[: most(_DEVIATIONS)]]
    yield Block(*sentences, *(text(note, "dim") for note in verdict.notes))


def verification_parts(found: Verification) -> Iterator[Part]:
    outcome = {True: ("verified", "green"), False: ("REJECTED", "red"), None: ("not verified", "yellow")}
    words, colour = outcome[found.holds]
    kinds = (("Re-checked", found.rechecked), ("Not checked", found.not_rechecked), ("Fault", found.faults))
    rows = [(kind, claim) for kind, claims in (*kinds, ("Note", found.notes)) for claim in claims]
    yield Block(text(f"{found.subject}: {words}", f"bold {colour}"), grid(rows or [("It claims nothing.",)]))


def _claims(result: Result) -> Iterator[Text]:
    if result.checked and style().proofs:
        yield text("Checked exactly: " + " ".join(result.checked))
    if result.searched and style().proofs:
        yield text(f"Proved by {result.method}: " + " ".join(result.searched))
    yield from (text(note, "dim") for note in result.notes)

"""Results, verdicts and verifications."""

from collections.abc import Iterator, Mapping

from rich.console import Group, RenderableType
from rich.text import Text

from equipoise.concepts.result import Result, Solution, Verdict, Verification
from equipoise.display.text import decimal, exact, grid, text, with_decimal
from equipoise.exact.numbers import Number
from equipoise.models.labels import player_name
from equipoise.models.strategy import Strategy

_ACTIONS = 50


def result_parts(result: Result) -> Iterator[RenderableType]:
    subject = ": ".join(filter(None, (result.source, result.question or result.concept)))
    settings = ", ".join(f"{name} = {value}" for name, value in result.settings.items())
    yield text(f"{subject} ({settings})" if settings else subject, "bold")
    if result.status != "solved":
        yield text("None exists." if result.status == "none" else "Undecided.", "bold yellow")
    if result.value is not None:
        yield Text.assemble(text(f"{result.value_name}: "), text(with_decimal(result.value), "bold green"))
    if result.bounds:
        yield text(f"{result.value_name}: from {with_decimal(result.bounds[0])} to {with_decimal(result.bounds[1])}")
    for solution in result.solutions:
        yield _solution_table(solution, with_payoffs=result.value is None)
    yield Group(*_claims(result))


def verdict_parts(verdict: Verdict) -> Iterator[RenderableType]:
    outcome = {True: ("holds", "green"), False: ("does not hold", "red"), None: ("is undecided", "yellow")}
    words, colour = outcome[verdict.holds]
    yield text(f"{verdict.concept} {words} for this profile.", f"bold {colour}")
    rows = [(who, with_decimal(payoff), with_decimal(verdict.regrets[who])) for who, payoff in verdict.payoffs.items()]
    yield grid(rows, ("player", "payoff", "regret"))
    sentences = [
        text(f"{_capital(player_name(who))} gains {with_decimal(deviation.gains[who])} by switching to {_mix(to)}.")
        for deviation in verdict.deviations
        for who, to in deviation.strategies.items()
    ]
    yield Group(*sentences, *(text(note, "dim") for note in verdict.notes))


def verification_parts(found: Verification) -> Iterator[RenderableType]:
    words, colour = ("verified", "green") if found.holds else ("REJECTED", "red")
    kinds = (("Re-checked", found.rechecked), ("Needs a new search", found.not_rechecked), ("Fault", found.faults))
    rows = [(kind, claim) for kind, claims in kinds for claim in claims]
    yield Group(text(f"{found.subject}: {words}", f"bold {colour}"), grid(rows or [("It claims nothing.",)]))


def _solution_table(solution: Solution, with_payoffs: bool) -> RenderableType:
    rows: list[tuple[object, ...]] = []
    for who, strategy in solution.strategies.items():
        lines: list[tuple[object, ...]] = [(action, exact(p), decimal(p)) for action, p in _played(strategy).items()]
        if len(strategy.support) > _ACTIONS:
            lines.append((text(f"{len(strategy.support) - _ACTIONS} more", "dim"), text("see --json", "dim")))
        if with_payoffs:
            lines.append((text("payoff", "dim"), exact(solution.payoffs[who]), decimal(solution.payoffs[who])))
        rows += [(text("" if i else _capital(player_name(who)), "bold"), *line) for i, line in enumerate(lines)]
    return grid(rows)


def _claims(result: Result) -> Iterator[Text]:
    if result.checked:
        yield text("Checked exactly: " + " ".join(result.checked))
    if result.searched:
        yield text(f"Proved by {result.method}: " + " ".join(result.searched))
    yield from (text(note, "dim") for note in result.notes)


def _played(strategy: Strategy) -> Mapping[str, Number]:
    return {strategy.actions[index]: strategy.probabilities[index] for index in strategy.support[:_ACTIONS]}


def _mix(strategy: Strategy) -> str:
    return ", ".join(action if p == 1 else f"{action} with {exact(p)}" for action, p in _played(strategy).items())


def _capital(name: str) -> str:
    return name.replace("player ", "Player ", 1) if name.startswith("player ") else name

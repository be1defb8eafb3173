"""Results as rows of data: one fact to a cell, exact numbers, and zeros included."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from equipoise.core.result import JointSolution, Result, Solution, Verdict, Verification
from equipoise.core.unchecked import is_bare_number
from equipoise.core.walking import as_data, fields_of
from equipoise.display.strategies import extra_fields
from equipoise.display.text import varies
from equipoise.exact.numbers import Number, number_text

Row = dict[str, Any]


def result_rows(result: Result) -> list[Row]:
    """The concept's rows. What holds for the whole answer is on every one."""
    shared: Row = {"status": result.status, "complete": result.complete}
    if is_bare_number(result.value):
        shared["value"] = result.value
    shared |= dict(zip(("low", "high"), result.bounds or ()))
    return _on_every_row(result.judge.rows(result) if result.judge else answer_rows(result), shared)


def answer_rows(result: Result) -> list[Row]:
    return with_details(numbered(map(solution_rows, result.solutions)), result.details)


def numbered(groups: Iterable[Iterable[Row]], column: str = "solution") -> list[Row]:
    return [{column: number} | row for number, rows in enumerate(groups, 1) for row in rows]


def solution_rows(solution: object) -> list[Row]:
    """A row for each probability, and for each entry of any other field."""
    if isinstance(solution, JointSolution):
        payoffs = {f"payoff of {who}": payoff for who, payoff in solution.payoffs.items()}
        rows = [
            {f"action of {who}": a for who, a in zip(solution.payoffs, actions)} | {"probability": chance} | payoffs
            for actions, chance in solution.joint.items()
        ]
        return with_details(rows, extra_fields(solution, JointSolution))
    if isinstance(solution, Solution):
        rows = [
            {"player": who, "action": action, "probability": chance, "payoff": solution.payoffs[who]}
            for who, strategy in solution.strategies.items()
            for action, chance in strategy.items()
        ]
        return with_details(rows, extra_fields(solution, Solution))
    return with_details([], fields_of(solution) or {"answer": solution})


def with_details(rows: Iterable[Row], details: Mapping[str, object]) -> list[Row]:
    """A detail with entries adds a row for each. Any other goes on every row."""
    body, shared = list(rows), {}
    for key, detail in as_data(details).items():
        if isinstance(detail, dict) and detail:
            body += _entry_rows(key, detail)
        elif isinstance(detail, list) and detail and all(isinstance(entry, dict) for entry in detail):
            body += [{name: cell(fact) for name, fact in entry.items()} for entry in detail]
        else:
            shared[key] = cell(detail)
    return _on_every_row(body, shared)


def verdict_rows(verdict: Verdict) -> list[Row]:
    rows = []
    for who, payoff in verdict.payoffs.items():
        gainful = "; ".join(cell(as_data(deviation)) for deviation in verdict.deviations if who in deviation.gains)
        rows.append({"player": who, "payoff": payoff, "regret": verdict.regrets.get(who), "deviations": gainful})
    return _on_every_row(rows, {"concept": verdict.concept, "holds": verdict.holds})


def verification_rows(found: Verification) -> list[Row]:
    kinds = ("rechecked", "not_rechecked", "faults", "notes")
    return [{"kind": kind, "claim": claim} for kind in kinds for claim in getattr(found, kind)]


def cell(data: object) -> Any:
    """A number or a label as it is, and anything with parts as text."""
    if isinstance(data, list):
        return ", ".join(map(_cell_text, data))
    return _cell_text(data) if isinstance(data, dict) else data


def rounded(content: object) -> object:
    """A float, unless the cell is no number, depends on a parameter or is past the range of floats."""
    try:
        return float(content) if isinstance(content, Number) and not varies(content) else content
    except OverflowError:
        return content


def _cell_text(data: object) -> str:
    if isinstance(data, dict):
        return "{" + ", ".join(f"{name}: {_cell_text(part)}" for name, part in data.items() if part != "") + "}"
    if isinstance(data, list):
        return f"[{cell(data)}]"
    return number_text(data) if isinstance(data, Number) else str(data)


def _entry_rows(key: str, entries: Mapping[str, object], path: tuple[str, ...] = ()) -> Iterator[Row]:
    for name, entry in entries.items():
        if isinstance(entry, dict) and entry:
            yield from _entry_rows(key, entry, (*path, name))
        else:
            yield {"name": ": ".join((*path, name)), key: cell(entry)}


def _on_every_row(rows: Iterable[Row], shared: Row) -> list[Row]:
    return [row | {key: fact for key, fact in shared.items() if key not in row} for row in list(rows) or [{}]]

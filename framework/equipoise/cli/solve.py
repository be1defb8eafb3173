from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import click

import equipoise as eq
from equipoise.cli.output import ANSWERED, BAD_INPUT, FAILED, UNDECIDED, complain, display, json_option, report, worst
from equipoise.cli.targets import Opener, concept_options, refuse_to_overwrite, target_options
from equipoise.errors import EquipoiseError, InputError, NotApplicable, located


@click.command()
@click.argument("targets", nargs=-1, metavar="TARGET...")
@click.option("--all", "everything", is_flag=True, help="Solve every installed puzzle, and compare with known answers.")
@click.option("--ask", "questions", multiple=True, metavar="QUESTION", help="A puzzle's question (default: all).")
@click.option("--concept", metavar="NAME", help="A concept to apply to the file or to the puzzle's model.")
@click.option("--first", is_flag=True, help="One solution is enough.")
@click.option(
    "--objective",
    metavar="welfare|PLAYER",
    help="Find the best equilibrium overall or for one player. Correlated ones also take worst.",
)
@click.option("--horizon", type=int, metavar="STEPS", help="waiting-time: how many steps to cover (default: 20).")
@click.option("--simulate", type=int, metavar="RUNS", help="Chains: add a seeded simulation as a cross-check.")
@click.option("--memory", type=int, metavar="MB", help="Board games: room for the search's table (default: 1400).")
@click.option("--proof-limit", type=int, metavar="MOVES", help="Board games: check strategies up to this size (5000).")
@concept_options
@click.option("--method", metavar="NAME", help="Use this method and no other.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="Stop each question after this long.")
@click.option("--save", "record", metavar="RECORD", help="Save the model, answer and evidence for verify.")
@json_option
@target_options
def solve(
    targets: tuple[str, ...],
    everything: bool,
    questions: tuple[str, ...],
    concept: str | None,
    record: str | None,
    as_json: bool,
    opener: Opener,
    **options: Any,
) -> int:
    """Solve puzzles, by name, or the games in files."""
    from equipoise.engine.registry import installed

    if bool(targets) == everything:
        raise InputError("Name a puzzle or a file, or give --all, but not both. `equipoise list` shows the puzzles.")
    if questions and concept:
        raise InputError("A question names its own concept. Give --ask or --concept, not both.")
    if record:
        refuse_to_overwrite(record, targets, with_record=True)
    options = {name: value for name, value in options.items() if value is not None}
    batch = _Batch(opener, questions, concept, options, everything, as_json)
    batch.run(tuple(installed().claims("puzzle")) if everything else targets)
    try:
        if record and batch.results:
            eq.save(batch.results, record)
    finally:
        if as_json and (batch.results or BAD_INPUT not in batch.statuses):
            report(batch.results, as_json)
    if everything and not as_json:
        batch.summarise()
    return worst(batch.statuses)


@dataclass
class _Batch:
    """Solves targets one by one. A failure is reported, and never costs the other results."""

    opener: Opener
    questions: tuple[str, ...]
    concept: str | None
    options: dict[str, Any]
    compare: bool
    quiet: bool
    results: list[eq.Result] = field(default_factory=list)
    statuses: list[int] = field(default_factory=list)
    summary: list[tuple[str, str, str]] = field(default_factory=list)

    def run(self, targets: tuple[str, ...]) -> None:
        for target in targets:
            opened = self._attempt(target, partial(self.opener.open, target))
            for job in self._jobs(target, opened) if opened is not None else ():
                if result := self._attempt(target, job):
                    self._record(opened, result)
                    if result.stopped == "interrupt":
                        return

    def summarise(self) -> None:
        from rich.console import Group

        from equipoise.display.text import grid, text

        display(Group("", text("Summary", "bold"), grid(self.summary)))

    def _jobs(self, target: str, opened: Any) -> Iterator[Callable[[], eq.Result]]:
        if isinstance(opened, eq.Puzzle) and not self.concept:
            for question in self.questions or [question.name for question in opened.questions]:
                yield partial(opened.solve, question, **self.options)
        else:
            yield partial(self._apply_concept, target, opened)

    def _apply_concept(self, target: str, model: Any) -> eq.Result:
        with located(target):
            if self.questions:
                raise InputError("Only puzzles have questions. For a file, name a concept with --concept.")
            result = eq.solve(model, self.concept, **self.options)
        return replace(result, source=target, settings=getattr(model, "settings", self.opener.settings))

    def _attempt(self, target: str, job: Callable[[], Any]) -> Any:
        try:
            with redirect_stdout(sys.stderr):  # whatever a plugin prints must not end up in the JSON
                return job()
        except EquipoiseError as error:
            skipped = self.compare and bool(self.concept) and isinstance(error, NotApplicable)
            self.summary.append((target, self.concept or "", "does not fit" if skipped else "error"))
            if not skipped:
                complain(error)
                self.statuses.append(BAD_INPUT)
            return None

    def _record(self, opened: Any, result: eq.Result) -> None:
        differences = opened.disagreements(result) if self.compare else None
        outcome = {True: "differs from the known answer", False: "agrees with the known answer"}[bool(differences)]
        for difference in differences or ():
            complain(f"{result.source}, {result.question}: {difference}.")
        self.summary.append(
            (
                str(result.source),
                str(result.question or result.concept),
                result.status if differences is None else outcome,
            )
        )
        self.statuses.append(FAILED if differences else UNDECIDED if result.status == "undecided" else ANSWERED)
        if not self.quiet:
            if self.results:
                display("")
            report([result], as_json=False)
        self.results.append(result)

"""Running a sweep: check everything, find what is left to do, and write each row as it arrives."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from equipoise.engine.asking import Request, explained
from equipoise.engine.files import load
from equipoise.engine.puzzles import Puzzle, puzzle
from equipoise.engine.registry import installed
from equipoise.engine.sweeps.cluster import on_cluster
from equipoise.engine.sweeps.executors import Executor, Outcomes, on_this_machine
from equipoise.engine.sweeps.grid import read_grid
from equipoise.engine.sweeps.identity import fingerprint, row_keys
from equipoise.engine.sweeps.job import Job, Task
from equipoise.engine.sweeps.outcome import Sweep
from equipoise.errors import EquipoiseError, InputError, quote
from equipoise.formats.disk import reading
from equipoise.formats.sweep_file import SweepFile
from equipoise.formats.sweep_rows import Entry
from equipoise.models.parameters import read_settings

MAX_JOBS = 1024


def sweep(
    target: Any,
    over: Mapping[str, Any],
    *,
    output: str | os.PathLike[str] | None = None,
    ask: str | Sequence[str] = (),
    concept: str | None = None,
    settings: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    scheduler: Any = None,
    name: str | None = None,
    **options: Any,
) -> Sweep:
    """Solve a puzzle or a parametric game, or the one of this name or file, at every point of a grid.

    `over` gives each swept parameter its values, as a list or as text such as "1/2:1:51", and `settings` fixes
    others. `ask` picks questions, and the options are those of `solve`. Rows go to `output`, a .csv or .jsonl file,
    as they arrive, and the same call later carries on from there. Ctrl-C returns the rows so far.
    The work is shared among `jobs` processes, by default one a core, or on the Dask cluster at `scheduler`.
    `name` is what the rows call the target.
    """
    if jobs is not None and not (isinstance(jobs, int) and 1 <= jobs <= MAX_JOBS):
        raise InputError(f"The number of jobs, {quote(jobs)}, is not a whole number from 1 to {MAX_JOBS}.")
    request = Request.checked([ask] if isinstance(ask, str) else ask, concept, options)
    job, grid, questions = _plan(target, over, settings or {}, request, name)
    keys = row_keys(job, grid, questions)
    table, resumed, interrupted = SweepFile(output, fingerprint(job, list(grid)), keys), 0, True
    with suppress(KeyboardInterrupt), table:
        waiting = table.unfinished(request.options.get("time_limit"))
        resumed = len(keys) - len(waiting)
        if waiting:
            if scheduler is None:
                workers = on_this_machine(job.packed(), jobs, len(waiting))
            else:
                workers = on_cluster(job.packed(), jobs, scheduler)
            with workers as executor, _progress(len(keys), resumed) as advance:
                for row, entry in _solved(executor, job, deque(waiting), partial(_task, grid, questions)):
                    table.add(row, entry)
                    advance()
        interrupted = False
    return Sweep(table, len(keys), resumed, interrupted)


def _plan(
    target: Any, over: Mapping[str, Any], settings: Mapping[str, Any], request: Request, name: str | None
) -> tuple[Job, dict[str, list[Any]], list[str | None]]:
    source = getattr(target, "name", None)
    if isinstance(target, str | os.PathLike):
        source = os.fspath(target)
        target = puzzle(source) if source in installed().claims("puzzle") or not Path(source).suffix else load(source)
    if not getattr(target, "parameters", None):
        raise InputError("There is no parameter to sweep over. Name a puzzle, or a JSON game that declares some.")
    questions = request.questions_for(target)
    for question in filter(None, questions):
        target.question(question)
    grid = read_grid(target.parameters, over, len(questions))
    for both in grid.keys() & settings.keys():
        raise InputError(f"The parameter {both} is both set and swept over. Choose one.")
    fixed = {**(target.settings if isinstance(target, Puzzle) else {}), **read_settings(target.parameters, settings)}
    files = {}
    for each in (each for each in target.parameters if each.kind == "text" and not each.choices):
        for value in grid.get(each.name, [fixed.get(each.name, each.default)]):
            if isinstance(value, str) and os.path.isfile(os.path.expanduser(value)):
                with reading(value) as file:
                    files[value] = file.read_bytes()
                fixed.setdefault(each.name, value)
    return Job(target, name or source, fixed, request, files), grid, questions


def _task(grid: Mapping[str, Sequence[Any]], questions: Sequence[str | None], row: int) -> Task:
    """Questions vary fastest, and then the last parameter."""
    rest, question = divmod(row, len(questions))
    point = dict.fromkeys(grid)
    for name in reversed(point):
        rest, position = divmod(rest, len(grid[name]))
        point[name] = grid[name][position]
    return Task(point, questions[question])


def _solved(
    executor: Executor, job: Job, waiting: deque[int], task: Callable[[int], Task]
) -> Iterator[tuple[int, Entry]]:
    """The rows, as they arrive. Batches grow for as long as they come back whole."""
    arrived: SimpleQueue[Outcomes] = SimpleQueue()
    under_way: dict[Outcomes, list[int]] = {}
    size = 1
    while waiting or under_way:
        with _cluster_may_fail():
            while waiting and len(under_way) < (capacity := executor.capacity()):
                batch = [waiting.popleft() for _ in range(min(size, 1 + len(waiting) // (capacity + 1)))]
                under_way[future := executor.submit(list(map(task, batch)))] = batch
                future.add_done_callback(arrived.put)
            try:
                batch = under_way.pop(future := arrived.get(timeout=0.25))
            except Empty:
                continue
            outcomes = _outcomes(future)
        for row, outcome in zip(batch, outcomes):
            yield row, job.failure(task(row), outcome) if isinstance(outcome, str) else outcome
        waiting.extendleft(reversed(batch[len(outcomes) :]))
        size = min(2 * size, executor.largest_batch) if len(outcomes) == len(batch) else max(1, len(outcomes))


def _outcomes(future: Outcomes) -> list[Entry | str]:
    if type(future.exception()).__name__ == "KilledWorker":  # Dask has given up; only the first task takes the blame
        return ["Several of the cluster's workers died at this point."]
    return future.result()


@contextmanager
def _cluster_may_fail() -> Iterator[None]:
    try:
        yield
    except EquipoiseError:
        raise
    except Exception as error:
        raise EquipoiseError(
            f"The workers were lost or cannot run Equipoise ({explained(error)}). Run the sweep again to resume."
        ) from error


@contextmanager
def _progress(total: int, done: int) -> Iterator[Callable[[], None]]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as bar:
        rows = bar.add_task("", total=total, completed=done)
        yield lambda: bar.advance(rows)

"""Where a sweep runs: on this machine's cores, or on a Dask cluster."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from loky import cpu_count  # it respects a container's quota

from equipoise.engine.sweeps.job import Task
from equipoise.engine.sweeps.pool import Pool
from equipoise.formats.sweep_rows import Entry

Outcomes = Future[list[Entry | str]]


@dataclass(frozen=True)
class Executor:
    """`submit` runs `Pool.run` somewhere. `capacity()` is how many batches should be under way."""

    submit: Callable[[Sequence[Task]], Outcomes]
    capacity: Callable[[], int]
    largest_batch: int


@contextmanager
def on_this_machine(package: bytes, jobs: int | None, tasks: int) -> Iterator[Executor]:
    cores = cpu_count()
    workers = min(jobs or cores, tasks)
    pool, threads = Pool(package, max(1, min(jobs or cores, cores) // workers)), ThreadPoolExecutor(workers)
    try:
        yield Executor(lambda batch: threads.submit(pool.run, batch), lambda: 4 * workers, largest_batch=1)
    finally:
        pool.close()
        threads.shutdown(cancel_futures=True)

"""Time limits and progress. Long loops call `checkpoint`, and the engine opens a `budget` around them."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf
from time import monotonic

QUIET_SECONDS = 1.0
REFRESH_SECONDS = 0.2
_CLEAR_LINE = "\r\x1b[K"


class OutOfTime(BaseException):
    """The time limit has passed. Like KeyboardInterrupt, it slips through `except Exception`."""


@dataclass
class _Budget:
    started: float
    deadline: float
    next_report: float
    activity: str = "working"
    reported: bool = False

    def report(self, now: float) -> None:
        line = f"{now - self.started:.0f} s: {self.activity}"[: shutil.get_terminal_size().columns - 1]
        print(_CLEAR_LINE + line, end="", file=sys.stderr, flush=True)
        self.next_report = now + REFRESH_SECONDS
        self.reported = True


_current: ContextVar[_Budget | None] = ContextVar("budget", default=None)


@contextmanager
def budget(seconds: float | None) -> Iterator[None]:
    """Limit the work inside to `seconds`, and to any enclosing budget. Progress goes to a terminal's stderr."""
    now, outer = monotonic(), _current.get()
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    state = outer or _Budget(now, inf, now + QUIET_SECONDS if on_terminal else inf)
    token, outer_deadline = _current.set(state), state.deadline
    state.deadline = min(outer_deadline, inf if seconds is None else now + seconds)
    try:
        yield
    finally:
        state.deadline = outer_deadline
        _current.reset(token)
        if state.reported and not outer:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


@contextmanager
def attempt(seconds: float) -> Iterator[None]:
    """Give up the work inside after `seconds`, and carry on. The enclosing time limit still stops everything."""
    try:
        with budget(seconds):
            yield
    except OutOfTime:
        checkpoint()


def deadline() -> float:
    """When the present budget ends, by the monotonic clock."""
    state = _current.get()
    return state.deadline if state else inf


def seconds_left() -> float:
    return deadline() - monotonic()


def checkpoint(activity: str | None = None) -> None:
    """Stop here if time is up. `activity` says what is going on, for the progress line."""
    state = _current.get()
    if state is None:
        return
    now = monotonic()
    if now >= state.deadline:
        raise OutOfTime
    state.activity = activity or state.activity
    if now >= state.next_report:
        state.report(now)

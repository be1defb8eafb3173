"""Running a kernel as plain Python until it has earned the half second that loading numba costs."""

from collections.abc import Callable
from math import inf
from time import perf_counter
from types import FunctionType
from typing import Any

from equipoise.budget import checkpoint

_PATIENCE_SECONDS = 0.25
_INTERPRETED_SHARE = 200


class Kernel:
    """A resumable function whose first argument is the work that one call may do, so that signals get through.

    It may call the functions of its own file and of `tableau.py`. numba's cache notices changes to the first only.
    """

    def __init__(self, function: Callable[..., Any], work: int) -> None:
        self._function, self._work = function, work
        self._compiled: Callable[..., Any] | None = None
        self._interpreted_seconds = 0.0

    def __call__(self, *arguments: Any) -> Any:
        if self._interpreted_seconds > _PATIENCE_SECONDS:
            self._compiled = self._compiled or self._compile(arguments)
            return self._compiled(self._work, *arguments)
        started = perf_counter()
        result = self._function(self._work // _INTERPRETED_SHARE, *arguments)
        self._interpreted_seconds += perf_counter() - started
        return result

    def hurry(self) -> None:
        """Compile at the next call, because even one step would take too long as plain Python."""
        self._interpreted_seconds = inf

    def _compile(self, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        from numba import njit
        from numba.core.event import Listener, install_listener

        class Checkpoints(Listener):  # type: ignore[misc]
            def on_start(self, event: object) -> None:
                checkpoint("compiling, which happens only once")

            on_end = on_start

        namespace = dict(self._function.__globals__)
        for name, value in list(namespace.items()):
            if isinstance(value, FunctionType):
                copy = FunctionType(value.__code__, namespace, name)
                try:
                    namespace[name] = njit(cache=True, error_model="numpy")(copy)
                except RuntimeError:  # no folder for the cache is writable
                    namespace[name] = njit(error_model="numpy")(copy)
        compiled = namespace[self._function.__name__]
        with install_listener("numba:run_pass", Checkpoints()):
            compiled(0, *arguments)
        return compiled

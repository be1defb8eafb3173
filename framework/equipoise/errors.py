"""The exceptions that Equipoise raises on purpose."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from traceback import walk_tb


class EquipoiseError(Exception):
    """Base of every error that is meant for the user's eyes."""


class InputError(EquipoiseError, ValueError):
    """A game, file, number or option cannot be used as given."""


class TooLarge(InputError):
    """The input is past a documented limit."""


class NotApplicable(InputError):
    """A concept, method or format does not fit this model."""


class UnknownName(InputError):
    """Nothing goes by this name."""


class PluginError(EquipoiseError):
    """Two plugins claim one name, or a plugin's code cannot be loaded."""


class Rejected(EquipoiseError):
    """A concept's exact check refuses a candidate answer."""


class OutOfReach(EquipoiseError):
    """A question could not be decided. Raised by a method, it becomes a note on an undecided result."""


def quote(thing: object, width: int = 60) -> str:
    """Show a user's text in a message: in quotes, on one line and of bounded length."""
    text = str(thing)
    return repr(text if len(text) <= width else text[: width - 3] + "...")


def unknown(kind: str, name: object, known: Iterable[str]) -> UnknownName:
    """The error for a mistyped name, with the nearest known name as a suggestion."""
    names = list(known)
    by_lower_case = {other.lower(): other for other in names}
    message = f"There is no {kind} called {quote(name)}."
    for near in get_close_matches(str(name).lower(), by_lower_case, n=1):
        message += f" Did you mean {quote(by_lower_case[near])}?"
    if names:
        message += f" Choose from: {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"
    return UnknownName(message)


@contextmanager
def blamed(part: str) -> Iterator[None]:
    """Report any unexpected exception inside as a fault of this part of a plugin."""
    try:
        yield
    except (EquipoiseError, OSError, MemoryError):
        raise
    except Exception as error:
        raise PluginError(f"The {part} failed: {described(error)}") from error


def described(error: BaseException) -> str:
    """An exception, and the line of the plugin's own file that led to it."""
    hosts = {"equipoise", "pluggy", "importlib_metadata", *sys.stdlib_module_names}
    lines = [
        (frame.f_code.co_filename, line)
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in hosts
    ]
    places = [f" ({file}, line {line})" for file, line in lines if file == lines[0][0]]
    return f"{type(error).__name__}: {error}{''.join(places[-1:])}"


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place` in front of the message of any input error raised inside."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None

"""Where a layout is going decides how much of it is shown, and whether its formulas are typeset."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum

FORMULA_MARK = os.urandom(12).hex()
"""Stands on both sides of a formula on its way through f-strings. It is random, so that no label holds it."""


class Medium(Enum):
    TERMINAL = "short and plain"
    NOTEBOOK = "short and typeset"
    DOCUMENT = "whole and typeset"


_medium = ContextVar("medium", default=Medium.TERMINAL)


@contextmanager
def laying_out_for(medium: Medium) -> Iterator[None]:
    token = _medium.set(medium)
    try:
        yield
    finally:
        _medium.reset(token)


def is_typeset() -> bool:
    return _medium.get() is not Medium.TERMINAL


def is_whole() -> bool:
    return _medium.get() is Medium.DOCUMENT


def most(count: int) -> int:
    """A limit that holds on a screen, but not in a document."""
    return sys.maxsize if is_whole() else count


def elsewhere(command: str = "--json") -> str:
    """Where to find what is left out."""
    return "to_markdown()" if is_typeset() else command


def formula(written: str) -> str:
    """Mathematics, to put into any text."""
    return f"{FORMULA_MARK}{written}{FORMULA_MARK}" if is_typeset() else written

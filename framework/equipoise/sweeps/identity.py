"""Telling one sweep from another, in a way that holds from one process to the next."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from dis import get_instructions
from functools import partial
from hashlib import sha256
from inspect import getmodule
from itertools import product
from pathlib import Path
from pkgutil import resolve_name
from types import CodeType, FunctionType, MethodType, ModuleType

import numpy as np

from equipoise.core.walking import Json, without
from equipoise.engine import model_json
from equipoise.engine.hooks import LazyConcept
from equipoise.engine.plugin_files import MODULE_PREFIX
from equipoise.engine.puzzles import Puzzle
from equipoise.engine.registry import Plugin, installed
from equipoise.errors import NotApplicable
from equipoise.exact.numbers import Number, number_text
from equipoise.sweeps.job import Job
from equipoise.sweeps.lines import digest

_LIBRARIES = {"equipoise", "networkx", "numpy", "scipy", "sympy", *sys.stdlib_module_names}  # upgrades change no answer
_LIBRARIES |= {"equipoise_concepts", "equipoise_kinds", "equipoise_puzzles"}
_RESOURCES = ("time_limit", "memory")  # they decide whether there is an answer, never what it is


def fingerprint(job: Job, swept: Sequence[str]) -> str:
    """A digest of all that decides the answers, but for the grid and the choice of questions, which may grow."""
    target, request = job.target, job.request
    fixed = {each.name: each.read(each.default) for each in target.parameters if each.default is not None}
    settings = {name: _value(job, value) for name, value in (fixed | dict(job.settings)).items() if name not in swept}
    if isinstance(target, Puzzle):
        free = [each for each in target.parameters if each.name not in (*settings, *swept)]
        ranges = [(each.name, each.min, each.max) for each in free]
        settings = without(settings, *(name for name in target.added_parameters if name not in job.settings))
        target = _described([target.name, target.model, ranges, _own_questions(target)], [])
    else:
        target = _content(target)
    names = {request.concept, *(question.concept for question in getattr(job.target, "questions", ()))}
    concepts = [
        _concept(p, c) for p in installed().plugins[1:] for c in p.declared.get("concept", ()) if c.name in names
    ]
    options = {name: str(value) for name, value in request.options.items() if name not in _RESOURCES}
    given = sorted(job.settings.keys() - set(swept))  # a puzzle may tell a setting from a default
    return digest([target, sorted(swept), settings, given, request.concept, _described(concepts, []), options], 12)


def _content(model: object) -> object:
    try:
        return without(model_json.to_data(model), "kind")  # the other keys tell, and saved sweeps were made without it
    except NotApplicable:
        return _described(model, [])


def _concept(plugin: Plugin, concept: object) -> object:
    """A release may declare more about a bundled concept."""
    if _is_bundled(plugin) and isinstance(concept, LazyConcept):
        return [LazyConcept, concept.name, concept.summary, concept.create]
    return concept


def _is_bundled(plugin: Plugin) -> bool:
    return plugin.name.endswith(" (equipoise)")


def _own_questions(puzzle: Puzzle) -> list[tuple[object, ...]]:
    """What its questions ask. Those of a bundled puzzle are left out, so that a release may add more."""
    bundled = filter(_is_bundled, installed().plugins)
    if any(known.questions is puzzle.questions for plugin in bundled for known in plugin.declared.get("puzzle", ())):
        return []
    return [(each.name, each.concept, each.method, each.model, each.answer) for each in puzzle.questions]


def row_keys(job: Job, grid: Mapping[str, Sequence[object]], questions: Sequence[str | None]) -> list[str]:
    """A key for each row, in grid order. It does not depend on the rest of the grid."""
    axes = [[f"{name}={_value(job, value)!r}" for value in values] for name, values in grid.items()]
    rows = product(*axes, [f"?{question or ''}" for question in questions])
    return [sha256(" ".join(sorted(row)).encode(errors="backslashreplace")).hexdigest()[:16] for row in rows]


def _value(job: Job, value: object) -> str:
    if isinstance(value, str):
        return f"{value} {sha256(job.files[value]).hexdigest()}" if value in job.files else value
    return str(_described(value, []))


def _described(thing: object, within: list[int]) -> Json:
    """Any object as JSON data that changes when its content or its code does, and holds no address."""
    if thing is None or isinstance(thing, str | bool | float | bytes):
        return repr(thing)
    if isinstance(thing, Number | int):
        return number_text(thing)
    if id(thing) in within:
        return "itself"
    inner = partial(_described, within=[*within, id(thing)])
    match thing:
        case Mapping():
            return [[inner(key), inner(value)] for key, value in thing.items()]
        case list() | tuple():
            return list(map(inner, thing))
        case set() | frozenset():
            return sorted(map(inner, thing), key=str)
        case np.ndarray():
            return inner(thing.tolist())
        case CodeType() | FunctionType() | MethodType() | ModuleType() | partial() | property() | type():
            return inner(list(_code(thing)))
        case _ if hasattr(thing, "__wrapped__"):
            return inner(thing.__wrapped__)
        case _ if is_dataclass(thing):
            return inner([type(thing), *(getattr(thing, field.name) for field in fields(thing))])
    try:  # pickle's protocol is the one way to see any object's content
        parts = thing.__reduce_ex__(4)
        if isinstance(parts, str):
            return parts
        return inner([type(thing), *(list(part) if isinstance(part, Iterator) else part for part in parts[1:])])
    except Exception:  # it cannot reach the workers by value either
        return type(thing).__name__


def _code(
    thing: CodeType | FunctionType | MethodType | ModuleType | partial[object] | property | type,
) -> Iterator[object]:
    """Code in a file is known by that file. A notebook's is known by its instructions and the globals that it uses."""
    match thing:
        case CodeType():
            yield from (thing.co_code, thing.co_consts, thing.co_names, thing.co_varnames, thing.co_exceptiontable)
            yield thing.co_argcount, thing.co_kwonlyargcount
        case MethodType():
            yield from (thing.__func__, thing.__self__)
        case partial() if getattr(thing.func, "__module__", None) == "equipoise.imports":
            yield resolve_name(thing.args[0])
        case partial():
            yield from (thing.func, thing.args, thing.keywords)
        case property():
            yield thing.fget
        case ModuleType():
            yield _source(thing)
        case type():
            yield thing.__qualname__, (source := _source(getmodule(thing)))
            if not source:
                yield thing.__bases__, {k: v for k, v in vars(thing).items() if callable(v) or not k.startswith("_")}
        case _:
            yield thing.__qualname__, thing.__defaults__, thing.__kwdefaults__
            yield [cell.cell_contents for cell in thing.__closure__ or ()]
            yield _source(getmodule(thing)) or (
                thing.__code__,
                [thing.__globals__.get(n) for n in _names(thing.__code__)],
            )


def _names(code: CodeType) -> list[str]:
    own = [step.argval for step in get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
    return own + [name for inner in code.co_consts if isinstance(inner, CodeType) for name in _names(inner)]


def _source(module: ModuleType | None) -> str | None:
    """A digest of a module's file and of those beside it in its package. None for a notebook or a script."""
    if module is None or module.__name__ == "__main__":
        return None
    file, package = getattr(module, "__file__", None), module.__name__.partition(".")[0]
    if package.startswith(MODULE_PREFIX) or package in _LIBRARIES:
        return package
    if not file or not Path(file).is_file():
        return None
    files = sorted(Path(file).parent.glob("*.py")) if module.__package__ else [Path(file)]
    return sha256(b"".join(each.read_bytes() for each in files)).hexdigest()

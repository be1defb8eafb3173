"""The plugin that declares the framework's own concepts, methods and formats, without importing any of them."""

from equipoise.engine.builtin import boards, chains, files, games, trees
from equipoise.engine.hooks import Format, LazyConcept, Method, hookimpl

_FAMILIES = (games, trees, chains, boards)


@hookimpl
def equipoise_concepts() -> list[LazyConcept]:
    return [concept for family in _FAMILIES for concept in family.concepts()]


@hookimpl
def equipoise_methods() -> list[Method]:
    return [method for family in _FAMILIES for method in family.methods()]


@hookimpl
def equipoise_formats() -> list[Format]:
    return files.formats()

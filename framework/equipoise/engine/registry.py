"""The plugin host. One faulty plugin never takes the others down."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from inspect import isroutine
from typing import Any

import pluggy

from equipoise.concepts.concept import Concept
from equipoise.engine import builtin, hooks
from equipoise.errors import PluginError, described, quote, unknown

KINDS = ("puzzle", "concept", "method", "format")


class PluginWarning(UserWarning):
    """An installed plugin could not be loaded."""


@dataclass
class Plugin:
    """What one plugin declares, by kind, or why it could not be loaded."""

    name: str
    declared: dict[str, list[Any]] = field(default_factory=dict)
    failure: str | None = None
    source: object = None


class Registry:
    def __init__(self) -> None:
        self._manager = pluggy.PluginManager("equipoise")
        self._manager.add_hookspecs(hooks)
        self.plugins: list[Plugin] = []

    def load(self, name: str, load_plugin: Callable[[], object]) -> Plugin:
        """Add one plugin, whole or not at all."""
        plugin, key = Plugin(name), f"{len(self.plugins)}: {name}"
        try:
            module = plugin.source = load_plugin()
            self._manager.register(module, key)
            try:
                self._manager.check_pending()
                plugin.declared = {kind: self._ask(module, kind) for kind in KINDS}
            except BaseException:
                self._manager.unregister(name=key)
                raise
        except (Exception, SystemExit) as error:
            plugin.failure = f"The plugin {name} failed to load: {described(error)}"
        self.plugins.append(plugin)
        return plugin

    def _ask(self, module: object, kind: str) -> list[Any]:
        from equipoise.engine.puzzles import Puzzle

        expected: dict[str, tuple[type, ...]] = {
            "puzzle": (Puzzle,),
            "concept": (Concept, hooks.LazyConcept),
            "method": (hooks.Method,),
            "format": (hooks.Format,),
        }
        others = [other for other in self._manager.get_plugins() if other is not module]
        hook = self._manager.subset_hook_caller(f"equipoise_{kind}s", others)
        answers = hook()
        if not answers and isroutine(getattr(module, hook.name, None)):
            raise TypeError(f"{hook.name} must be decorated with @eq.hookimpl, and must return a list")
        items = [item for answer in answers for item in ([answer] if isinstance(answer, expected[kind]) else answer)]
        for item in items:
            if isinstance(item, type):
                raise TypeError(f"{hook.name} returned a class. Return an instance: {item.__name__}()")
            if not isinstance(item, expected[kind]) or not isinstance(item.name, str):  # type: ignore[attr-defined]
                raise TypeError(f"equipoise_{kind}s returned {quote(item)}, not a named {expected[kind][0].__name__}")
        return items

    def claims(self, kind: str) -> dict[str, list[tuple[str, Any]]]:
        """For each name of this kind, the plugins that claim it and what they declare."""
        claims: dict[str, list[tuple[str, Any]]] = {}
        for plugin in self.plugins:
            for item in plugin.declared.get(kind, ()):
                claims.setdefault(item.name, []).append((plugin.name, item))
        return claims

    def all(self, kind: str) -> list[Any]:
        return [item for plugin in self.plugins for item in plugin.declared.get(kind, ())]

    def get(self, kind: str, name: str) -> Any:
        claims = self.claims(kind)
        if name not in claims:
            raise unknown(kind, name, claims)
        if len(claims[name]) > 1:
            raise clash(f"the {kind} {quote(name)}", [plugin for plugin, _ in claims[name]])
        return claims[name][0][1]

    def concept(self, name: str) -> Concept:
        declared = self.get("concept", name)
        try:
            return declared.create() if isinstance(declared, hooks.LazyConcept) else declared
        except Exception as error:
            plugin = self.claims("concept")[name][0][0]
            raise PluginError(f"The plugin {plugin} failed to load its concept {name}: {error}") from error


def clash(what: str, plugins: list[str]) -> PluginError:
    return PluginError(f"The plugins {' and '.join(plugins)} both claim {what}. Uninstall or rename one of them.")


@cache
def installed() -> Registry:
    """The built-in plugin and every installed one, found on first use."""
    registry = Registry()
    registry.load("built-in", lambda: builtin)
    # pluggy's own loader stops at the first broken entry point and skips repeated names in silence.
    for entry in entry_points(group="equipoise"):
        with redirect_stdout(sys.stderr):  # whatever a plugin prints must not end up in JSON output
            plugin = registry.load(f"{entry.name} ({entry.dist.name})" if entry.dist else entry.name, entry.load)
        if plugin.failure:
            warnings.warn(plugin.failure, PluginWarning, stacklevel=1)
    return registry


def register(plugin: object, name: str | None = None) -> None:
    """Add a module or object with `@hookimpl` functions to this process, without packaging it."""
    registry = installed()
    loaded = registry.load(name or getattr(plugin, "__name__", type(plugin).__name__), lambda: plugin)
    if loaded.failure:
        registry.plugins.remove(loaded)
        raise PluginError(loaded.failure)

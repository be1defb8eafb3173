from typing import Any

import click

from equipoise.cli.output import complain, display, json_option, print_json

_SECTIONS = ("puzzles", "concepts", "methods", "formats", "plugins")


@click.command("list")
@click.argument("section", required=False, type=click.Choice(_SECTIONS, case_sensitive=False))
@json_option
def list_installed(section: str | None, as_json: bool) -> None:
    """List what is installed."""
    from rich.console import Group

    from equipoise.display.text import grid, text

    listing = {name: _entries(name) for name in ([section] if section else _SECTIONS)}
    if as_json:
        print_json(
            {"format": 1} | {name: [{"name": n, "summary": s} for n, s in rows] for name, rows in listing.items()}
        )
    else:
        parts = [part for name, rows in listing.items() for part in ("", text(name.title(), "bold"), grid(rows))]
        display(Group(*parts[1:]))


def _entries(section: str) -> list[tuple[str, str]]:
    from equipoise.engine.registry import installed
    from equipoise.errors import PluginError

    registry, kind = installed(), section.removesuffix("s")
    if kind == "plugin":
        return [(plugin.name, plugin.failure or _counts(plugin.declared)) for plugin in registry.plugins]
    entries = []
    for name in registry.claims(kind):
        try:
            entries.append((name, _summary(kind, registry.get(kind, name))))
        except PluginError as error:
            complain(error)
            entries.append((name, "unusable: more than one plugin claims this name"))
    return entries


def _summary(kind: str, item: Any) -> str:
    scope = item.concepts if kind == "method" else item.suffixes if kind == "format" else ()
    return f"{item.summary} ({', '.join(scope)})" if scope else item.summary


def _counts(declared: dict[str, list[Any]]) -> str:
    return ", ".join(f"{len(items)} {kind}{'s' * (len(items) > 1)}" for kind, items in declared.items() if items)

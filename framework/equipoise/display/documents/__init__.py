"""Layouts written as HTML, Markdown and LaTeX."""

from collections.abc import Callable

from equipoise.display.documents import html, latex, markdown
from equipoise.display.layout import spaced, view
from equipoise.display.media import Medium, laying_out_for
from equipoise.display.parts import Part

_WRITERS = {"html": html.write, "latex": latex.write, "markdown": markdown.write}


def document(language: str, *things: object, layout: Callable[[object], Part] = view) -> str:
    """Models and results with nothing left out and no number shortened."""
    with laying_out_for(Medium.DOCUMENT):
        return _WRITERS[language](spaced(map(layout, things))) + "\n"


def notebook_html(thing: object) -> str:
    """As much as a terminal would show."""
    with laying_out_for(Medium.NOTEBOOK):
        return html.write(view(thing))

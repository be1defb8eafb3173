import click

import equipoise as eq
from equipoise.cli.output import display
from equipoise.cli.targets import Opener, target_options


@click.command()
@click.argument("target")
@target_options
def show(target: str, opener: Opener) -> None:
    """Show a puzzle's story, parameters, questions and payoffs, or the game in a file."""
    from equipoise.display.games import parameter_table
    from equipoise.display.terminal import spaced, view
    from equipoise.display.text import grid, paragraphs, text

    opened = opener.open(target)
    if not isinstance(opened, eq.Puzzle):
        display(view(opened))
        return
    parts = [
        text(f"{opened.name}: {opened.summary}", "bold"),
        *paragraphs(opened.story),
        *paragraphs(opened.origin and f"Origin: {opened.origin}", "dim"),
        *([parameter_table(opened.parameters, opened.settings)] if opened.parameters else []),
        grid([(question.name, question.text) for question in opened.questions], ("question", "")),
        view(opened.build()),
    ]
    display(spaced(parts))

import click

import equipoise as eq
from equipoise.cli.output import complain
from equipoise.cli.targets import Opener, refuse_to_overwrite, target_options


@click.command()
@click.argument("source", metavar="IN")
@click.argument("output", metavar="OUT")
@target_options
def convert(source: str, output: str, opener: Opener) -> None:
    """Write the game in a file, or a puzzle's game, in the format of OUT's suffix. Nothing is lost unsaid."""
    refuse_to_overwrite(output, (source,))
    model = opener.open(source)
    model = model.build() if isinstance(model, eq.Puzzle) else model
    try:
        eq.save(model, output)
    except eq.NotApplicable:
        if not isinstance(model, eq.Tree) or output.lower().endswith(".efg"):
            raise
        eq.save(model := model.normal_form(), output)  # its note, below, says what is not kept
    for note in getattr(model, "notes", ()):
        complain(note, "Note")

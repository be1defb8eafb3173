import click

import equipoise as eq
from equipoise.cli.output import complain
from equipoise.cli.targets import Opener, refuse_to_overwrite, target_options


@click.command()
@click.argument("source", metavar="IN")
@click.argument("output", metavar="OUT")
@target_options
def convert(source: str, output: str, opener: Opener) -> None:
    """Write the game in a file, or a puzzle's game, in the format of OUT's suffix. Nothing is lost."""
    refuse_to_overwrite(output, (source,))
    model = opener.open(source)
    eq.save(model, output)
    for note in getattr(model, "notes", ()):
        complain(note, "Note")

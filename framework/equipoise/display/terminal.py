"""Any model or result, laid out for a terminal."""

from collections.abc import Iterable

from rich.console import Group, RenderableType

from equipoise.concepts.result import Result, Verdict, Verification
from equipoise.display.boards import board_parts
from equipoise.display.chains import chain_parts
from equipoise.display.games import game_parts
from equipoise.display.results import result_parts, verdict_parts, verification_parts
from equipoise.display.text import console, rendered, text
from equipoise.display.trees import tree_parts
from equipoise.models.boards.game import BoardGame
from equipoise.models.chains.chain import Chain
from equipoise.models.game import Game
from equipoise.models.parametric import ParametricGame
from equipoise.models.trees.tree import Tree


def view(thing: object) -> RenderableType:
    match thing:
        case Game() | ParametricGame():
            return spaced(game_parts(thing))
        case Tree():
            return spaced(tree_parts(thing))
        case Chain():
            return spaced(chain_parts(thing))
        case BoardGame():
            return spaced(board_parts(thing))
        case Result():
            return spaced(result_parts(thing))
        case Verdict():
            return spaced(verdict_parts(thing))
        case Verification():
            return spaced(verification_parts(thing))
    return text(repr(thing))


def spaced(parts: Iterable[RenderableType]) -> RenderableType:
    return Group(*[piece for part in parts for piece in ("", part)][1:])


def plain_text(thing: object) -> str:
    return rendered(view(thing), console(force_terminal=False, force_jupyter=False))

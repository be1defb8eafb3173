"""Game trees, and behaviour in them."""

from collections.abc import Iterator
from itertools import islice

from rich.console import Group, RenderableType

from equipoise.concepts.result import Result
from equipoise.concepts.trees.concept import TreeSolution
from equipoise.display.equilibria import equilibrium_parts
from equipoise.display.strategies import action_name, mix, set_name, subject
from equipoise.display.text import exact, grid, paragraphs, text, with_decimal
from equipoise.models.labels import player_name
from equipoise.models.trees.behaviour import Behaviour
from equipoise.models.trees.parts import CHANCE
from equipoise.models.trees.tree import Tree

_NODES, _DEPTH, _SETS, _SOLUTIONS = 200, 20, 40, 12


def tree_parts(tree: Tree) -> Iterator[RenderableType]:
    if tree.title:
        yield text(tree.title, "bold")
    yield from paragraphs(tree.description)
    if tree.teams:
        yield text("Teams: " + " against ".join(" + ".join(team) for team in tree.teams))
    kind = "perfect information" if tree.has_perfect_information else f"{'im' * bool(tree.lapses)}perfect recall"
    sets = ", ".join(f"{len(own):,} for {player_name(who)}" for who, own in zip(tree.players, tree.sets_of))
    yield text(
        f"A tree of {len(tree.nodes):,} nodes, with {kind}. Information sets: {sets}. Payoffs are in that order."
    )
    yield from (text(lapse.explanation, "yellow") for lapse in tree.lapses.values())
    lines = list(islice(_lines(tree), _NODES))
    yield Group(*map(text, lines))
    if len(lines) < len(tree.nodes):
        yield text(f"{len(tree.nodes) - len(lines):,} more nodes; convert writes all of them.", "dim")
    yield from (text(note, "dim") for note in tree.notes)


def tree_solution_parts(result: Result) -> Iterator[RenderableType]:
    """Behaviour by information set. An answer from the normal form shows its plans first."""
    solutions = [solution for solution in result.solutions if isinstance(solution, TreeSolution)]
    has_plans = not solutions or not isinstance(next(iter(solutions[0].strategies.values())), Behaviour)
    if has_plans:
        yield from equilibrium_parts(result)
        if not solutions or max(map(len, result.model.sets_of)) < 2:  # then the plans are the actions
            return
        solutions = list({_chances(solution): solution for solution in solutions}.values())  # mixes may play alike
    for number, solution in enumerate(solutions[:_SOLUTIONS], 1):
        count = f", {number} of {len(solutions):,}" * (len(solutions) > 1)
        title = ("By information set" if has_plans else "Equilibrium") + count
        heading = [text(title, "bold")] if has_plans or count else []
        yield Group(*heading, _behaviour_table(solution, with_payoffs=result.value is None))
    if len(solutions) > _SOLUTIONS:
        yield text(f"{len(solutions) - _SOLUTIONS:,} more are in --json.", "dim")


def _chances(solution: TreeSolution) -> tuple[object, ...]:
    return tuple(tuple(local.values()) for own in solution.behaviour.values() for local in own.values())


def _behaviour_table(solution: TreeSolution, with_payoffs: bool) -> RenderableType:
    rows: list[tuple[object, ...]] = []
    for who, own in solution.behaviour.items():
        lines: list[tuple[object, object]] = []
        for name, local in islice(own.items(), _SETS):
            tied = [action_name(a) for a in getattr(solution, "ties", {}).get(who, {}).get(name, ()) if not local[a]]
            lines.append((set_name(name), mix(local) + f" (tied with {', '.join(tied)})" * bool(tied)))
        if len(own) > _SETS:
            lines.append((text(f"{len(own) - _SETS:,} more", "dim"), text("see --json", "dim")))
        if with_payoffs:
            lines.append((text("→ payoff", "dim"), text(with_decimal(solution.payoffs[who]), "dim")))
        rows += [(text("" if k else subject(who), "bold"), *line) for k, line in enumerate(lines)]
    return grid(rows)


def _lines(tree: Tree) -> Iterator[str]:
    """One line for each node: the move that leads to it, and what happens there."""
    pending = [(0, "", "")]  # a node, the start of its line, and the start of its children's
    while pending:
        node, lead, indent = pending.pop()
        at, outcome, name = tree.nodes[node]
        facts = [f"({', '.join(map(exact, outcome.payoffs))})"] if outcome else ["end"] * (at is None)
        if at is not None:
            player, called, actions, chances = tree.sets[at]
            mover = "chance" if player == CHANCE else f"{subject(tree.players[player])} at {set_name(called)}"
            is_shown = len(indent) < 3 * _DEPTH
            facts.append(mover + " ..." * (not is_shown))
            for k in reversed(range(min(len(actions), _NODES) * is_shown)):
                branch, rail = ("└─ ", "   ") if k == len(actions) - 1 else ("├─ ", "│  ")
                move = actions[k] + (f" [{exact(chances[k])}]" if chances else "")
                pending.append((tree.children[node][k], f"{indent}{branch}{move} → ", indent + rail))
        names = [label for label in (name, outcome and outcome.name) if label]
        yield lead + ", then ".join(facts) + f"  # {'; '.join(names)}" * bool(names)

"""Which concept judges a tree."""

from typing import Any

from equipoise.concepts.concept import Concept
from equipoise.models.trees.tree import Tree


def judge_of(model: Any, named: Concept) -> Concept:
    """The concept as it applies to this model. A concept of tables gets a tree's reduced normal form."""
    if not isinstance(model, Tree):
        return named
    from equipoise.concepts.trees.concept import TreeConcept
    from equipoise.concepts.trees.minimax import TreeMinimax
    from equipoise.concepts.trees.normal_form import NashOfTree, OfNormalForm

    if isinstance(named, TreeConcept):
        return named
    if named.name == TreeMinimax.name:
        return TreeMinimax()
    return NashOfTree(named) if named.name == "nash" else OfNormalForm(named)

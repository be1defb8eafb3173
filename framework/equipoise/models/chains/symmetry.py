"""Finding symmetries of a random walk without listing them, since there may be 30! of them.

Two placements of walkers are matched by refining node colours until every node has its own. Hashes only suggest
the match: it is used once the permutation is checked to preserve every transition probability exactly.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from equipoise.budget import checkpoint
from equipoise.exact.arrays import Array

Chances = Sequence[Mapping[int, Fraction]]
Placement = dict[int, int]

_KEPT_SYMMETRIES = 8


class Symmetry:
    def __init__(self, chances: Chances) -> None:
        kinds: dict[Fraction, int] = {}
        edges = [(i, j, kinds.setdefault(p, len(kinds))) for i, own in enumerate(chances) for j, p in own.items()]
        self._tails, self._heads, self._kinds = np.array(edges).T
        self._salts = _mixed(self._kinds.astype(np.uint64))
        self._base = self._refined(np.zeros(len(chances), dtype=np.uint64))
        self._form = self._edges(np.arange(len(chances)))
        self._seen: dict[int, Placement] = {}
        self.is_trivial = len(np.unique(self._base)) == len(chances)
        self.known: list[list[int]] = []

    def representative(self, placement: Placement) -> Placement:
        """An earlier placement onto which a symmetry maps this one, or else itself."""
        ranks = self._ranks(placement)
        key = hash((self._edges(ranks).tobytes(), frozenset((int(ranks[node]), n) for node, n in placement.items())))
        earlier = self._seen.setdefault(key, placement)
        if earlier is placement:
            return placement
        move = np.argsort(self._ranks(earlier))[ranks]
        if {int(move[node]): n for node, n in placement.items()} != earlier or (self._edges(move) != self._form).any():
            return placement
        if len(self.known) < _KEPT_SYMMETRIES and move.tolist() not in self.known:
            self.known.append(move.tolist())
        return earlier

    def _edges(self, renumbered: Array) -> Array:
        size = len(renumbered)
        return np.sort((self._kinds * size + renumbered[self._tails]) * size + renumbered[self._heads])

    def _ranks(self, placement: Placement) -> Array:
        """An order of the nodes that depends, as far as refinement can tell, only on the shape of the placement."""
        colours = self._base.copy()
        colours[list(placement)] += np.array(list(placement.values()), dtype=np.uint64)
        while True:
            checkpoint()
            colours = self._refined(colours)
            order = np.argsort(colours)
            tied = np.flatnonzero(np.diff(colours[order]) == 0)
            if not len(tied):
                return np.argsort(order)
            colours[order[tied[0] : tied[0] + 1]] += np.uint64(1)

    def _refined(self, colours: Array) -> Array:
        """Recolour each node by its neighbours' colours until that tells no more nodes apart."""
        count = 0
        while count < (count := len(set(colours.tolist()))) < len(colours):
            mixed = _mixed(colours)
            colours = _mixed(mixed)
            np.add.at(colours, self._tails, _mixed(mixed[self._heads] ^ self._salts))
            np.add.at(colours, self._heads, _mixed(mixed[self._tails] + self._salts))
        return colours


def twin_classes(chances: Chances) -> list[list[int]]:
    """Sets of nodes of which any two can be swapped while all others stay put."""
    incoming: list[dict[int, Fraction]] = [{} for _ in chances]
    for node, own in enumerate(chances):
        for other, chance in own.items():
            incoming[other][node] = chance

    def can_swap(a: int, b: int) -> bool:
        swap = {a: b, b: a}
        return all({swap.get(k, k): p for k, p in edges[a].items()} == edges[b] for edges in (chances, incoming))

    classes: list[list[int]] = []
    by_neighbours: dict[frozenset[int], list[list[int]]] = {}
    for node, own in enumerate(chances):
        keys = frozenset(own) - {node}, frozenset(own) | {node}  # twins are either joined or not
        twins = next((c for key in keys for c in by_neighbours.get(key, [])[:20] if can_swap(c[0], node)), None)
        if twins is None:
            classes.append(twins := [])
            for key in keys:
                by_neighbours.setdefault(key, []).append(twins)
        twins.append(node)
    return [twins for twins in classes if len(twins) > 1]


def _mixed(values: Array) -> Array:
    values = (values + np.uint64(0x9E3779B97F4A7C15)) * np.uint64(0xBF58476D1CE4E5B9)
    return values ^ (values >> np.uint64(29))

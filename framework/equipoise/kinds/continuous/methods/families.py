"""The solutions in one region after another, as single profiles and as families with few and short conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from equipoise.errors import OutOfReach
from equipoise.exact.numbers import sign
from equipoise.exact.semialgebraic import Cell
from equipoise.exact.semialgebraic.regions import Region
from equipoise.exact.semialgebraic.ring import Point, Polynomial
from equipoise.kinds.continuous.concepts import Continuum, Finding
from equipoise.kinds.continuous.methods.conditions import ANY_SIGN, Condition, ProfileSet, size
from equipoise.kinds.continuous.methods.faces import Faces, Position

Signs = list[frozenset[int]]
"""For each of some polynomials, the signs that it may have."""


@dataclass
class _Group:
    cells: list[Cell]
    signs: Signs


class Listing:
    """Lists the profiles at which the `repliers` are content.

    Payoffs are continuous, so a limit of such profiles is one too, if it is part of the game. A convex family is
    therefore listed with its boundary, and what lies on that boundary is left out when its own region comes up.
    """

    def __init__(self, faces: Faces, repliers: Sequence[int]) -> None:
        self.faces, self.repliers = faces, repliers
        self._closed: list[ProfileSet] = []

    def within(self, region: Region, positions: Sequence[Position]) -> list[Finding]:
        families, points = self._solutions(region, positions)
        names, closed = [choice.name for choice in self.faces.game.choices], list(self._closed)
        found: list[Finding] = []
        for family in families:
            if not any(other.closure_covers(family) for other in closed):
                simple = family.simplified()
                found.append(Continuum(self.faces.profile(simple.member), simple.texts(names)))
                if simple.is_convex:
                    closed.append(simple)
        found += [self.faces.profile(at) for at in points if not any(other.closure_has(at) for other in closed)]
        self._closed = closed  # only now, since the work may run out before the families are listed
        return found

    def _solutions(self, region: Region, positions: Sequence[Position]) -> tuple[list[ProfileSet], list[Point]]:
        faces, points = self.faces, []
        for cell in region.cells():
            if cell.is_infinite:
                break
            points.append(cell.point)
        else:
            return [], [point for point in points if faces.are_content(point, self.repliers)]
        deciding = faces.deciding(region, positions, self.repliers)
        try:
            return self._with_continua(region, deciding)
        except OutOfReach:  # two roots of one polynomial differ in the signs of its derivatives
            slopes = [polynomial.derivative(player + 1) for polynomial in deciding for player in faces.players]
            return self._with_continua(region, faces.factors([*deciding, *slopes]))

    def _with_continua(self, region: Region, deciding: Sequence[Polynomial]) -> tuple[list[ProfileSet], list[Point]]:
        """On each cell all profiles are solutions or none is, so its sample speaks for it."""
        wanted, unwanted = list[Cell](), list[Cell]()
        for cell in region.cells(lambda: deciding):
            (wanted if self.faces.are_content(cell.point, self.repliers) else unwanted).append(cell)
        groups, points = _grouped(region, deciding, wanted, unwanted)
        families = []
        for group in groups:
            conditions = [*self._of_region(region, group.cells), *map(Condition, deciding, group.signs)]
            telling = [each for each in conditions if each.signs != ANY_SIGN and not each.polynomial.is_constant()]
            families.append(ProfileSet(region.ring, group.cells[0].point, region.intervals, telling))
        return families, points

    def _of_region(self, region: Region, cells: Sequence[Cell]) -> Iterator[Condition]:
        """In place of an equation stands one of its factors, if that vanishes on all the cells."""
        for equation in self.faces.equations(region):
            factors = self.faces.factors([equation])
            enough = (f for f in factors if all(region.ring.value(f, cell.point) == 0 for cell in cells))
            yield Condition(next(enough, equation), frozenset([0]))
        yield from (Condition(region.fixed(p), frozenset([1])) for p in region.positive)
        yield from (Condition(region.fixed(p), frozenset([0, 1])) for p in region.non_negative)


def _grouped(
    region: Region, deciding: Sequence[Polynomial], wanted: Sequence[Cell], unwanted: Sequence[Cell]
) -> tuple[list[_Group], list[Point]]:
    """The wanted cells, as groups and single points. Together with the unwanted ones, they must cover the region.

    The `deciding` polynomials keep their signs on each cell. Cells form a group if the signs that they have among
    them fit no unwanted cell.
    """

    def signs_at(cell: Cell) -> Signs:
        return [frozenset([sign(region.ring.value(p, cell.point))]) for p in deciding] if unwanted else []

    barred = list(map(signs_at, unwanted))

    def is_clear(allowed: Signs) -> bool:
        return not any(all(map(frozenset.issubset, signs, allowed)) for signs in barred)

    groups, points = list[_Group](), list[Point]()
    for cell in sorted(wanted, key=lambda cell: not cell.is_infinite):
        own = signs_at(cell)
        for group in groups:
            if is_clear(wider := list(map(frozenset.union, group.signs, own))):
                group.cells, group.signs = [*group.cells, cell], wider
                break
        else:
            if not cell.is_infinite:
                points.append(cell.point)
            elif is_clear(own):
                groups.append(_Group([cell], own))
            else:
                raise OutOfReach("The solutions could not be told from other profiles by the signs of polynomials.")
    for group in groups:
        for k in sorted(range(len(group.signs)), key=lambda k: size(deciding[k]), reverse=True):
            if is_clear([*group.signs[:k], ANY_SIGN, *group.signs[k + 1 :]]):
                group.signs[k] = ANY_SIGN
    return groups, points

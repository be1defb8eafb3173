"""What `solve` and `check` return."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Protocol

from equipoise.core.concept import Concept
from equipoise.core.kind import Presenter
from equipoise.core.printable import Printable
from equipoise.core.strategy import HasActions, Strategy
from equipoise.core.unchecked import is_unchecked
from equipoise.errors import NotApplicable, PluginError, quote
from equipoise.exact.numbers import Number, brief_text
from equipoise.imports import lazy

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Status = Literal["solved", "none", "undecided"]
ORIGIN = ("source", "question", "settings", "concept", "method")
ANSWER = ("status", "complete", "value", "bounds", "solutions")
ACCOUNT = ("checked", "searched", "rejections", "stopped", "notes")
_RESERVED = frozenset((*ORIGIN, *ANSWER, *ACCOUNT, "model", "model_left_out", "evidence"))


class Played(Protocol):
    """A game played with one strategy for each player."""

    @property
    def game(self) -> HasActions: ...

    @property
    def profile(self) -> Sequence[Strategy]: ...

    @property
    def payoffs(self) -> Sequence[Number]: ...


@dataclass(frozen=True)
class Solution:
    """Each player's strategy and expected payoff, by name."""

    strategies: Mapping[str, Strategy]
    payoffs: Mapping[str, Number]

    @staticmethod
    def of(play: Played) -> Solution:
        return Solution(dict(zip(play.game.players, play.profile)), dict(zip(play.game.players, play.payoffs)))


@dataclass(frozen=True)
class JointSolution:
    """The probability of each cell that a mediator may draw, by its actions, and each player's expected payoff."""

    joint: Mapping[tuple[str, ...], Number]
    payoffs: Mapping[str, Number]

    def as_fields(self) -> dict[str, object]:
        cells = [{"actions": actions, "probability": chance} for actions, chance in self.joint.items()]
        return {each.name: getattr(self, each.name) for each in fields(self) if each.repr} | {"joint": cells}


@dataclass(frozen=True, kw_only=True, repr=False)
class Result(Printable):
    """A checked answer. It has this shape for every concept and every model."""

    status: Status
    """`none` is proved non-existence; `undecided` means stopped early or out of reach."""
    complete: bool = False
    """True only if it is proved that there are no other solutions."""
    value: Number | None = None
    value_name: str = "Value"
    bounds: tuple[Number, Number] | None = None
    solutions: tuple[Any, ...] = ()
    """Each is a `Solution`, a `JointSolution`, or a dataclass of the concept's own."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Parts of the answer that are particular to the concept. Each becomes a key of the JSON."""
    checked: tuple[str, ...] = ()
    """Claims that the concept has checked exactly from the evidence."""
    searched: tuple[str, ...] = ()
    """Claims that rest on the method's search. `verify` repeats the search to confirm them."""
    notes: tuple[str, ...] = ()
    picture: Callable[[Result, Figure], object] | None = field(default=None, compare=False)
    """Draws this result on a matplotlib figure, in place of the usual picture."""

    # The engine fills in the rest.
    concept: str | None = None
    judge: Concept | None = field(default=None, compare=False)
    """The concept itself, which shows, tabulates and draws the answer."""
    method: str | None = None
    model: Any = None
    options: Mapping[str, Any] = field(default_factory=dict)
    evidence: tuple[Any, ...] = ()
    exhaustive: bool = False
    """Whether the method vouches that its search missed nothing."""
    rejections: tuple[str, ...] = ()
    """Why methods were given up: a candidate failed the check, or the problem was out of their reach."""
    stopped: Literal["time-limit", "interrupt"] | None = None
    source: str | None = None
    """The puzzle or file that was solved."""
    question: str | None = None
    settings: Mapping[str, object] = field(default_factory=dict)

    presenter = Presenter(
        show=lazy("equipoise.display.results:result_parts"),
        rows=lazy("equipoise.display.rows:result_rows"),
        draw=lazy("equipoise.display.pictures:draw_result"),
    )

    def __post_init__(self) -> None:
        if taken := _RESERVED.intersection(self.details):
            raise PluginError(f"A result's details cannot have the key {quote(min(taken))}, which is the result's own.")

    def picturing(self, number: int) -> Result:
        """The same result, whose picture shows the solution with this number. They count from 1, as in print."""
        if not (self.judge and isinstance(number, int) and 1 <= number <= len(self.solutions)):
            raise NotApplicable(f"There is no solution {number} to draw: the result lists {len(self.solutions):,}.")
        return replace(self, picture=partial(self.judge.draw_solution, position=number - 1))

    def answer_fields(self) -> dict[str, object]:
        """What the result claims, without the account of how it was found."""
        value = Fraction(self.value) if isinstance(self.value, int) else self.value
        return {name: getattr(self, name) for name in ANSWER} | {"value": value, **self.details}

    @property
    def title(self) -> str:
        heading = ": ".join(filter(None, (self.source, self.question or self.concept)))
        settings = ", ".join(f"{name} = {value}" for name, value in self.settings.items())
        return f"{heading} ({settings})" if settings else heading

    def __repr__(self) -> str:
        shown = self.value if self.value is None or is_unchecked(self.value) else brief_text(self.value)
        value = "" if shown is None else f", value {shown}"
        found = f"{len(self.solutions)} solution(s), {'complete' if self.complete else 'not complete'}"
        return f"<Result {self.concept or self.question}: {self.status}{value}, {found}>"


@dataclass(frozen=True)
class Deviation:
    """Players who gain by changing strategy: what they change to, and how much each gains."""

    strategies: Mapping[str, Mapping[str, Number]]
    gains: Mapping[str, Number]
    when_told: str = ""
    """In a correlated equilibrium, the advice that is disobeyed."""
    by: str = ""
    """In words, a move that is not a change of strategy."""

    @property
    def players(self) -> list[str]:
        return list(self.gains)

    def as_fields(self) -> dict[str, object]:
        own = {each.name: getattr(self, each.name) for each in fields(self)}
        return {"players": self.players} | {name: fact for name, fact in own.items() if fact != ""}


@dataclass(frozen=True)
class Verdict(Printable):
    """Whether a profile meets a concept. `holds` is None if that could not be decided."""

    concept: str
    holds: bool | None
    payoffs: Mapping[str, Number]
    regrets: Mapping[str, Number]
    deviations: tuple[Deviation, ...] = ()
    """The profitable deviations that were found, largest gain first."""
    notes: tuple[str, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    """What is particular to the concept, such as beliefs and trembles. Each becomes a key of the JSON."""
    finding: Any = field(default=None, compare=False, repr=False)
    """If the profile holds, the concept may give it here with its proof, as `examine` would return it."""
    result: Result | None = field(default=None, compare=False, repr=False)
    """That finding as an answer, which `save` writes as a record for `verify`. The engine fills it in."""

    presenter = Presenter(
        show=lazy("equipoise.display.results:verdict_parts"), rows=lazy("equipoise.display.rows:verdict_rows")
    )

    @property
    def deviation(self) -> Deviation | None:
        return self.deviations[0] if self.deviations else None

    def __bool__(self) -> bool:
        return self.holds is True


@dataclass(frozen=True)
class Verification(Printable):
    """What `verify` found out about one saved result."""

    subject: str
    rechecked: tuple[str, ...] = ()
    not_rechecked: tuple[str, ...] = ()
    """Claims that are neither confirmed nor refuted."""
    faults: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    presenter = Presenter(
        show=lazy("equipoise.display.results:verification_parts"),
        rows=lazy("equipoise.display.rows:verification_rows"),
    )

    @property
    def holds(self) -> bool | None:
        """False if some claim is false, and otherwise None if some claim is left unchecked."""
        if self.faults:
            return False
        return None if self.not_rechecked else True

    def __bool__(self) -> bool:
        return self.holds is True

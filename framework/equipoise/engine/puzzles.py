"""Puzzles: a story with typed parameters, a model and named questions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from equipoise.core.parameters import SOUGHT, Parameter, bind, freed, only_free, read_settings
from equipoise.engine.registry import installed
from equipoise.errors import InputError, NotApplicable, PluginError, blamed, unknown

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from equipoise.core.result import Result

_NEEDS_AN_INT = re.compile(r"(TypeError|IndexError): (?!.*kind=).*(Fraction|integers)")


@dataclass(frozen=True)
class Question:
    """One thing to ask about a puzzle.

    Most name a `concept`, and may prefer a `method` or bring a `model` of their own. The rest give `answer`, a
    function from the puzzle to a `Result`, or to a number, which is then labelled as unchecked. `known` holds
    published facts at the default parameters, by the name of a field of the result or of one of its solutions,
    such as `{"value": "24/25"}` or `{"payoffs": ["0.3082", "0.3296"]}`; `solutions` is their number, and `profile`
    is one of them. They are only compared with; no method sees them. `picture(result, figure)` draws a solved
    result on a matplotlib figure, in place of the usual picture.
    """

    name: str
    text: str = ""
    concept: str | None = None
    method: str | None = None
    model: Callable[..., object] | None = None
    answer: Callable[[Puzzle], object] | None = None
    known: Mapping[str, object] = field(default_factory=dict)
    picture: Callable[[Result, Figure], object] | None = None
    first: bool = False
    """Whether one solution answers the question."""
    free: str | None = None
    """A parameter that the question leaves free, unless it is set."""
    seek: Mapping[str, str] = field(default_factory=dict)
    """What is sought over the free parameter, as `solve` takes it: `{"maximise": "value"}`, say."""

    def __post_init__(self) -> None:
        if (self.concept is None) == (self.answer is None):
            raise InputError(f"The question {self.name} needs a concept or an answer function, and not both.")
        if not isinstance(self.known, Mapping):
            raise InputError(f'What is known about the question {self.name} must be like {{"value": "24/25"}}.')


@dataclass(frozen=True, repr=False)
class Puzzle:
    """`model` takes the parameters as keyword arguments. `settings` holds those that differ from the default.

    The model may be left out if each question has an answer function, or a model of its own.
    """

    name: str
    summary: str
    model: Callable[..., object] | None = None
    questions: Sequence[Question] = ()
    parameters: Sequence[Parameter] = ()
    story: str = ""
    origin: str = ""
    settings: Mapping[str, object] = field(default_factory=dict)
    added_parameters: Sequence[str] = ()
    """Those that came with later questions. At their defaults they do not count in telling one sweep from another."""

    def __post_init__(self) -> None:
        if not self.questions or not all(isinstance(question, Question) for question in self.questions):
            raise InputError(f"The puzzle {self.name} needs a list of one or more Question objects.")
        if not all(isinstance(parameter, Parameter) for parameter in self.parameters):
            raise InputError(f"The parameters of the puzzle {self.name} must be a list of Parameter objects.")
        if self.model is None:
            if needy := [each.name for each in self.questions if each.concept and not each.model]:
                raise InputError(f"The puzzle {self.name} needs a model: its question {needy[0]} names a concept.")
        elif not callable(self.model):
            raise InputError(f"The model of the puzzle {self.name} must be a function, such as lambda: game.")

    def __repr__(self) -> str:
        return f"<Puzzle {self.name}: {', '.join(question.name for question in self.questions)}>"

    def at(self, /, **settings: object) -> Puzzle:
        """The same puzzle with some parameters set."""
        return replace(self, settings={**self.settings, **read_settings(self.parameters, settings)})

    fixing = at

    def freeing(self, name: str, low: object = None, high: object = None) -> Puzzle:
        """The same puzzle with one parameter left free, on its whole range or from `low` to `high`."""
        settings = {other: value for other, value in self.settings.items() if other != name}
        return replace(self, parameters=freed(self.parameters, name, low, high), settings=settings)

    @property
    def is_free(self) -> bool:
        """Whether some parameter has no value, so that `solve` answers for every value."""
        return bool(self._unset)

    @property
    def _unset(self) -> list[Parameter]:
        return [each for each in self.parameters if each.default is None and each.name not in self.settings]

    @property
    def values(self) -> dict[str, Any]:
        """The value of every parameter."""
        return bind(self.parameters, self.settings)

    def build(self) -> Any:
        """The model at these settings. With a free parameter, it is a `ParametricGame`."""
        if (make := self.model) is None:
            raise NotApplicable(f"The puzzle {self.name} has no model. Ask one of its questions.")
        with self._whole_number_hint(), blamed(f"puzzle {self.name}"):
            if not self.is_free:
                if (model := make(**self.values)) is None:
                    raise PluginError(f"The model function of the puzzle {self.name} returns nothing.")
                return model
            free = only_free(self._unset)
            values = bind([other for other in self.parameters if other is not free], self.settings)
            parametric = installed().parametric_kind.model_class
            return parametric.from_function(partial(make, **values), parameters=[free]).written_out()

    @contextmanager
    def _whole_number_hint(self) -> Iterator[None]:
        """A count that was declared without a kind arrives as a Fraction, which `range` and lists refuse."""
        try:
            yield
        except PluginError as error:
            counts = [each.name for each in self.parameters if each.kind == "number" and type(each.default) is int]
            if not (counts and _NEEDS_AN_INT.search(str(error))):
                raise
            advice = f'If {" or ".join(counts)} is a whole number, give its Parameter kind="integer".'
            raise PluginError(f"{error}. {advice}") from error.__cause__

    def question(self, name: str) -> Question:
        by_name = {question.name: question for question in self.questions}
        if name not in by_name:
            raise unknown(f"{self.name} question", name, by_name)
        return by_name[name]

    def solve(self, question: str | None = None, **options: Any) -> Result:
        """Answer a question, by default the first. The options are those of `equipoise.solve`."""
        from equipoise.engine.solving import LIMITS, derive, solve

        if "free" in options:
            return self.freeing(options.pop("free")).solve(question, **options)
        asked = self.questions[0] if question is None else self.question(question)
        if asked.free and asked.free not in self.settings and not self.is_free:
            return self.freeing(asked.free).solve(question, **options)
        if asked.free in [each.name for each in self._unset] and options.keys().isdisjoint(SOUGHT):
            options |= asked.seek
        if asked.answer:
            if self.is_free:
                unset = self._unset[0].name
                raise NotApplicable(f"The question {asked.name} needs a value for {unset}. Set one, or use sweep.")
            if given := [name for name, value in options.items() if value and name not in (*LIMITS, "first")]:
                raise NotApplicable(
                    f"The question {asked.name} has no option {given[0]}. Set its parameters with --set."
                )
            with self._whole_number_hint():
                result = derive(partial(asked.answer, self), f"puzzle {self.name}", *map(options.get, LIMITS))
        else:
            if asked.first:
                options["first"] = True
            result = solve(
                replace(self, model=asked.model or self.model), asked.concept, prefer=asked.method, **options
            )
        picture = None if self.is_free else result.picture or asked.picture
        return replace(result, source=self.name, question=asked.name, settings=self.settings, picture=picture)

    def disagreements(self, result: Result) -> list[str] | None:
        """Where a result differs from its question's known answer, or None if there is none to compare with."""
        from equipoise.engine.known import differences

        known = self.question(result.question).known if result.question else {}
        if not known or self.settings or self.is_free or result.status == "undecided":
            return None
        return list(differences(result, known))


def puzzle(name: str, /, **settings: object) -> Puzzle:
    """An installed puzzle, with any of its parameters set."""
    return installed().get("puzzle", name).at(**settings)

"""Check a learner's function against a solution, and recognise the usual mistakes."""

import ast
import copy
import html
import inspect
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from coursepkg.practice.compare import same_numbers, shape_in_words

Outcome = Literal["passed", "untouched", "failed"]
BADGES: dict[Outcome, tuple[str, str]] = {
    "passed": ("✓ Correct.", "#009E73"),
    "untouched": ("○ Your turn.", "#56B4E9"),
    "failed": ("✗ Not yet.", "#E69F00"),
}


@dataclass(frozen=True)
class Verdict:
    """The result of a check. It is true if the check passed."""

    outcome: Outcome
    message: str

    def __bool__(self) -> bool:
        return self.outcome == "passed"

    def __repr__(self) -> str:
        return f"{BADGES[self.outcome][0]} {self.message}"

    def _repr_html_(self) -> str:
        badge, shade = BADGES[self.outcome]
        style = f"border-left:4px solid {shade};background:{shade}22;padding:6px 10px"
        return f'<div style="{style}"><b>{badge}</b> {html.escape(self.message)}</div>'


@dataclass(frozen=True)
class Exercise:
    """A solution, whose docstring explains it, and the means to judge another attempt."""

    solution: Callable[..., Any]
    cases: Sequence[tuple]  # the arguments of each trial, simplest first
    hint: str
    # What to tell the learner -> a function that makes that mistake.
    mistakes: dict[str, Callable[..., Any]] = field(default_factory=dict)
    # For a bug hunt: the symptom, and the faulty function that the notebook starts with.
    bug: tuple[str, Callable[..., Any]] | None = None
    same: Callable[[Any, Any], bool] = same_numbers

    @property
    def explanation(self) -> str:
        return inspect.getdoc(self.solution) or ""

    @property
    def source(self) -> str:
        """The solution as a learner would write it: no decorator, annotations or docstring."""
        text = inspect.getsource(self.solution)
        function: Any = ast.parse(text).body[0]
        body = "\n".join(text.splitlines()[function.body[0].end_lineno :])
        return f"def {function.name}({', '.join(self._parameters)}):\n{body}"

    @property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def check(self, attempt: Callable[..., Any]) -> Verdict:
        name = self.solution.__name__
        answers, expected = self._run(attempt), self._run(self.solution)
        if all(answer is ... or isinstance(answer, NotImplementedError) for answer in answers):
            return Verdict(
                "untouched",
                "Put your code in place of the dots and run the cell again. "
                f"For help, run lesson.hint({name}) or lesson.solution({name}).",
            )
        wrong = [i for i, answer in enumerate(answers) if not self._agree(answer, expected[i])]
        if not wrong:
            return Verdict("passed", f"{name} gave the right answer on all {len(answers)} inputs.")
        if self.bug and self._behaves_like(self.bug[1], answers):
            advice = f"Find the bug and mend it. For help, run lesson.hint({name})."
            return Verdict("untouched", f"{self.bug[0]} {advice}")
        for advice, mistake in self.mistakes.items():
            if self._behaves_like(mistake, answers):
                return Verdict("failed", advice)
        first = wrong[0]
        fault = self._describe(attempt, self.cases[first], answers[first], expected[first])
        tally = f"{len(answers) - len(wrong)} of {len(answers)} inputs pass."
        return Verdict("failed", f"{fault} {tally} For help, run lesson.hint({name}).")

    def _run(self, function: Callable[..., Any]) -> list[Any]:
        """The answer to each case, or the exception that it raised."""
        answers = []
        for case in self.cases:
            try:
                with np.errstate(all="ignore"):
                    answers.append(function(*copy.deepcopy(case)))
            except Exception as error:
                answers.append(error)
        return answers

    def _agree(self, answer: Any, other: Any) -> bool:
        if isinstance(answer, Exception) or isinstance(other, Exception):
            return type(answer) is type(other)
        try:
            return answer is not None and self.same(answer, other)
        except (TypeError, ValueError):  # not even the right kind of value
            return False

    def _behaves_like(self, function: Callable[..., Any], answers: list[Any]) -> bool:
        if all(isinstance(answer, Exception) for answer in answers):
            return False  # too many mistakes raise the same error to name one
        return all(map(self._agree, answers, self._run(function)))

    def _describe(self, attempt: Callable[..., Any], case: tuple, answer: Any, right: Any) -> str:
        """Say what went wrong on one input, without giving the right answer away."""
        given = ", ".join(f"{n}={_brief(v)}" for n, v in zip(self._parameters, case, strict=False))
        if isinstance(answer, Exception):
            own_file = getattr(getattr(attempt, "__code__", None), "co_filename", None)
            frames = traceback.extract_tb(answer.__traceback__)
            lines = [frame.line for frame in frames if frame.filename == own_file and frame.line]
            where = f" at `{lines[-1]}`" if lines else ""
            return f"With {given}, your code raised {type(answer).__name__}{where}: {answer}."
        if answer is None:
            return "Your function returned nothing. Does it end with `return`?"
        if shape_in_words(answer) != shape_in_words(right):
            return (
                f"With {given}, you returned {shape_in_words(answer)}, "
                f"but the answer is {shape_in_words(right)}."
            )
        return f"With {given}, you returned {_brief(answer)}, which is not right."


def _brief(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_brief, value))})"
    if isinstance(value, list) and len(value) <= 16:
        return f"[{', '.join(map(_brief, value))}]"
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, np.ndarray | np.generic) and value.size <= 16:
        return str((value.round(4) if value.dtype.kind == "f" else value).tolist())
    text = str(value)
    return text if len(text) <= 80 and "\n" not in text else f"({shape_in_words(value)})"

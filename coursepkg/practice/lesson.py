"""A lesson's exercises and quizzes, and what a learner can ask of them."""

import importlib
import pkgutil
from collections.abc import Callable
from typing import Any, TypeVar

from IPython.display import HTML, Markdown, display

from coursepkg.practice import lessons
from coursepkg.practice.exercise import Exercise, Verdict
from coursepkg.practice.quiz import Choice, Number, quiz_html

Function = TypeVar("Function", bound=Callable[..., Any])


class Lesson:
    """Checks a learner's functions, gives hints and solutions, and shows quizzes."""

    def __init__(self) -> None:
        self.exercises: dict[str, Exercise] = {}
        self.quizzes: dict[str, tuple[Choice | Number, ...]] = {}

    def check(self, attempt: Callable[..., Any]) -> Verdict:
        """Try your function on several inputs. It must keep the name that the exercise gave it."""
        if not callable(attempt):
            raise ValueError("Pass the function itself, with no brackets or quotes: check(name).")
        return self._exercise(attempt).check(attempt)

    def hint(self, exercise: str | Callable[..., Any]) -> None:
        """Show a nudge in the right direction. Pass the exercise's function, or its name."""
        display(Markdown(f"**Hint.** {self._exercise(exercise).hint}"))

    def solution(self, exercise: str | Callable[..., Any]) -> None:
        """Show a worked solution. Pass the exercise's function, or its name."""
        found = self._exercise(exercise)
        display(Markdown(f"```python\n{found.source}\n```\n\n{found.explanation}"))

    def quiz(self, name: str) -> None:
        """Show one of the lesson's quizzes."""
        display(HTML(quiz_html(_look_up(self.quizzes, name, "quiz"))))

    def exercise(self, **details: Any) -> Callable[[Function], Function]:
        """For authors: decorate a solution to make it an exercise. See Exercise for the details."""

        def add(solution: Function) -> Function:
            self.exercises[solution.__name__] = Exercise(solution, **details)
            return solution

        return add

    def add_quiz(self, name: str, *questions: Choice | Number) -> None:
        """For authors: add a quiz."""
        self.quizzes[name] = questions

    def _exercise(self, exercise: str | Callable[..., Any]) -> Exercise:
        return _look_up(self.exercises, getattr(exercise, "__name__", str(exercise)), "exercise")


def lesson(name: str) -> Lesson:
    """The exercises and quizzes of a notebook, named like its file: ``lesson("optics_cutoff")``."""
    modules = {module.name: module.name for module in pkgutil.iter_modules(lessons.__path__)}
    return importlib.import_module(f"{lessons.__name__}.{_look_up(modules, name, 'lesson')}").lesson


def _look_up(known: dict[str, Any], name: str, kind: str) -> Any:
    if name not in known:
        raise ValueError(f"There is no {kind} called {name!r}; choose from {', '.join(known)}.")
    return known[name]

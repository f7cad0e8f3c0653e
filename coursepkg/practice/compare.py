"""When two answers count as the same."""

from typing import Any

import numpy as np

from coursepkg.inputs import NOISE


def same_numbers(answer: Any, expected: Any) -> bool:
    """Equal but for rounding error. Tuples are compared part by part."""
    if isinstance(expected, tuple):
        return len(answer) == len(expected) and all(map(same_numbers, answer, expected))
    given, wanted = np.asarray(answer, dtype=float), np.asarray(expected, dtype=float)
    return given.shape == wanted.shape and np.allclose(given, wanted, 1e-6, 1e-9, equal_nan=True)


def same_clusters(answer: Any, expected: Any) -> bool:
    """The same groups and the same noise, however the groups are numbered."""
    given, wanted = np.asarray(answer), np.asarray(expected)
    if given.shape != wanted.shape or not np.array_equal(given == NOISE, wanted == NOISE):
        return False
    pairs = set(zip(given.flat, wanted.flat, strict=True))
    return len(pairs) == len(set(given.flat)) == len(set(wanted.flat))


def shape_in_words(value: Any) -> str:
    """Name the kind of a value, for a learner who returned the wrong kind."""
    if isinstance(value, tuple):
        return f"a tuple of {len(value)} values"
    if isinstance(value, int | float | np.number | np.bool_):
        return "a single number"
    if isinstance(value, list) or hasattr(value, "shape"):
        return f"an array of shape {np.asarray(value, dtype=object).shape}"
    return "the dots (...)" if value is ... else f"a {type(value).__name__}"

"""Turn what a user passes into clean arrays and numbers, or say what is wrong with it."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

NOISE = -1


def as_points(X: ArrayLike, name: str = "X") -> np.ndarray:
    """Return a private copy of X as floats, a row per point. A flat list is one column."""
    points = _as_floats(X, name)
    if points.ndim == 1:
        points = points[:, None]
    if points.ndim != 2:
        raise ValueError(
            f"{name} has {points.ndim} dimensions; pass a table with one row per point."
        )
    if points.size == 0:
        raise ValueError(f"{name} is empty; pass at least one row and one column.")
    if not np.isfinite(points).all():
        row, column = np.argwhere(~np.isfinite(points))[0]
        fault = "a missing value (NaN)" if np.isnan(points[row, column]) else "an infinite value"
        label = repr(X.columns[column]) if hasattr(X, "columns") else column
        raise ValueError(
            f"{name} has {fault} in row {row}, column {label}; drop such rows or fill them in."
        )
    return points


def _as_floats(X: Any, name: str) -> np.ndarray:
    if hasattr(X, "select_dtypes"):  # a DataFrame, so the culprits have names
        others = X.infer_objects().select_dtypes(exclude=["number", "bool"]).columns
        if len(others) and len(X):
            raise ValueError(
                f"{name} has text or dates in {', '.join(map(repr, others))}; "
                "keep only the columns that hold numbers."
            )
        return np.array(X.astype(float), order="C")
    try:
        if np.asarray(X).dtype.kind not in "cmM":  # complex numbers and dates convert silently
            return np.array(X, dtype=float, order="C")
    except (TypeError, ValueError):
        pass
    raise ValueError(
        f"{name} holds text or other values that are not real numbers, or its rows differ in "
        "length; pass a table of numbers with one row per point."
    )


def as_count(value: object, name: str, low: int = 1, high: int | None = None) -> int:
    """Return value as an int, if it is a whole number from low to high."""
    if isinstance(value, Integral) and low <= int(value) and (high is None or int(value) <= high):
        return int(value)
    bounds = f"of at least {low}" if high is None else f"from {low} to {high:,}"
    raise ValueError(f"{name} is {value!r}; choose a whole number {bounds}.")


def as_positive(value: object, name: str, allow_infinity: bool = False) -> float:
    """Return value as a float, if it is a number above zero."""
    if isinstance(value, Real) and float(value) > 0 and (allow_infinity or float(value) < np.inf):
        return float(value)
    kind = "number" if allow_infinity else "finite number"
    raise ValueError(f"{name} is {value!r}; choose a {kind} above 0.")


def require_choice(value: object, name: str, choices: tuple[str, ...]) -> None:
    """Refuse a value that is not one of the choices."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} is {value!r}; choose {' or '.join(map(repr, choices))}.")

"""Put the scores of a sweep on one scale, combine them, and pick a winner."""

from collections.abc import Mapping
from numbers import Real

import numpy as np
import pandas as pd

from coursepkg.inputs import require_choice

# 1 where higher is better, -1 where lower is.
SIGNS = {
    "silhouette": 1,
    "davies_bouldin": -1,
    "calinski_harabasz": 1,
    "ari": 1,
    "ami": 1,
    "dbcv": 1,
}
BLIND_TO_NOISE = ("silhouette", "davies_bouldin", "calinski_harabasz")
MIN_COVERAGE = 0.5
TIE = 1e-12  # scores this close, relative to their size, differ only by rounding


def normalise(table: pd.DataFrame) -> pd.DataFrame:
    """Return a copy of a sweep in which each score runs from 0 (worst) to 1 (best).

    Finite values are min-max scaled, and are all 1 if they are equal. An infinity becomes 0 or 1,
    and NaN stays. Unless the sweep scored noise as a cluster, the silhouette, Davies-Bouldin and
    Calinski-Harabasz become NaN in rows that discard more than half of the points.
    """
    scaled = {name: _min_max(merit) for name, merit in _merits(table).items()}
    return table.assign(**scaled)


def vote(table: pd.DataFrame, weights: Mapping[str, float] | None = None) -> pd.Series:
    """Return each row's weighted mean of the scores, normalised as by ``normalise``.

    ``weights`` is a dict such as ``{"silhouette": 2, "ari": 1}``; by default all scores weigh the
    same. A score that is NaN in every row, as ARI is without a truth, has no say. A row that
    lacks any other weighted score gets NaN.
    """
    merits = _merits(table)
    weights = dict.fromkeys(merits, 1) if weights is None else _as_weights(weights, tuple(merits))
    voters = [name for name in weights if weights[name] > 0 and table[name].notna().any()]
    votes = np.full(len(table), np.nan)
    if voters:
        total = sum(weights[name] for name in voters)
        votes = np.sum([weights[name] * _min_max(merits[name]) for name in voters], axis=0) / total
    return pd.Series(votes, index=table.index, name="vote")


def best(table: pd.DataFrame, by: str | Mapping[str, float] | None = None) -> pd.Series:
    """Return the first best row of a sweep, by one score's name or by the weights of a ``vote``.

    NaN never wins. Nor does a row that excludes more than half of the points from its scores.
    """
    if isinstance(by, str):
        merits = _merits(table)
        require_choice(by, "by", tuple(merits))
        merit = merits[by]
    else:
        merit = vote(table, by).to_numpy()
    if np.isnan(merit).all():
        raise ValueError(
            f"No row can win by {by if isinstance(by, str) else 'this vote'}: ARI and AMI need a "
            "truth, and the other scores need two clusters that hold at least half of the "
            "points; try other settings, or give another score a weight above 0."
        )
    return table.iloc[np.isclose(merit, np.nanmax(merit), rtol=TIE, atol=0).argmax()]


def _merits(table: pd.DataFrame) -> dict[str, np.ndarray]:
    """The table's scores, signed so that higher is better, and NaN where a row may not win."""
    names = [name for name in SIGNS if name in table] if isinstance(table, pd.DataFrame) else []
    if not names:
        raise ValueError("table has no score columns; pass the result of a sweep.")
    merits = {name: SIGNS[name] * table[name].to_numpy(float, na_value=np.nan) for name in names}
    if "coverage" in table and table.attrs.get("noise") != "cluster":
        discards_most = table["coverage"].to_numpy() < MIN_COVERAGE
        for name in merits.keys() & BLIND_TO_NOISE:
            merits[name][discards_most] = np.nan
    return merits


def _min_max(merit: np.ndarray) -> np.ndarray:
    finite = merit[np.isfinite(merit)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 0)
    if high - low <= TIE * abs(high):
        return np.clip(merit - low + 1, 0, 1).round()
    return np.clip((merit - low) / (high - low), 0, 1)


def _as_weights(weights: Mapping[str, float], names: tuple[str, ...]) -> Mapping[str, float]:
    if not isinstance(weights, Mapping):
        raise ValueError(f"weights is {weights!r}; pass a dict such as {{'silhouette': 1}}.")
    for name, weight in weights.items():
        require_choice(name, "The name of a weight", names)
        if not (isinstance(weight, Real) and 0 <= float(weight) < np.inf):
            raise ValueError(
                f"The weight of {name} is {weight!r}; choose a number of at least 0, since "
                "every score already has the right sign."
            )
    if not any(weights.values()):
        raise ValueError("No score has any weight; give at least one a weight above 0.")
    return weights

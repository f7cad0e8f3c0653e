"""Run a scikit-learn clusterer without changing the one that the user passed."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils import get_tags

DEFAULT_REG_COVAR = 1e-6


def is_clusterer(candidate: object) -> bool:
    """Is this a scikit-learn object that can label points?"""
    return isinstance(candidate, BaseEstimator) and hasattr(candidate, "fit_predict")


def takes_matrix(clusterer: Any) -> bool:
    """Does the clusterer read X as a square matrix, with a row and a column per point?"""
    precomputed = getattr(clusterer, "metric", None) == "precomputed"
    return precomputed or get_tags(clusterer).input_tags.pairwise


def fresh_copy(clusterer: Any, points: np.ndarray, seed: int) -> Any:
    """An unfitted copy whose answer is repeatable and does not depend on a small unit."""
    changes: dict[str, float] = {
        name: seed
        for name, value in clusterer.get_params().items()
        if name.endswith("random_state") and value is None
    }
    # A mixture adds reg_covar to every variance, which would drown data in a small unit.
    if getattr(clusterer, "reg_covar", None) == DEFAULT_REG_COVAR:
        changes["reg_covar"] = DEFAULT_REG_COVAR * min(1, points.var(axis=0).mean() or 1)
    return clone(clusterer).set_params(**changes)

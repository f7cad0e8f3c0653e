"""ARI and AMI of two labelings that have no noise. scikit-learn does the arithmetic."""

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.metrics import adjusted_rand_score as adjusted_rand

__all__ = ["adjusted_mutual_information", "adjusted_rand"]


def adjusted_mutual_information(first: np.ndarray, second: np.ndarray) -> float:
    """The information that the labelings share, from 0 for chance to 1 for all of it."""
    counts = {len(np.unique(first)), len(np.unique(second))}
    if len(first) in counts:  # with every point alone, the formula can come to 0 / 0
        return float(len(counts) == 1)
    return float(adjusted_mutual_info_score(first, second))

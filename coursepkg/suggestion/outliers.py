"""Which points lie too far out to belong to their cluster."""

import numpy as np

from .valleys import log_distances

FENCE, FLOOR, ROUNDS = 2.5, 2, 1


def outlying(cores: np.ndarray, labels: np.ndarray, picks: np.ndarray) -> np.ndarray:
    """Mark core distances beyond the box-plot fence of their cluster, on a log scale."""
    logs, beyond = log_distances(cores), np.zeros(len(cores), bool)
    for label in np.unique(labels[picks]):
        own = logs[picks[labels[picks] == label]]
        fence = np.inf
        for _ in range(ROUNDS):
            low, high = np.percentile(own[own <= fence], [25, 75])
            fence = high + max(FENCE * (high - low), np.log(FLOOR))
        beyond |= (labels == label) & (logs > fence)
    return beyond

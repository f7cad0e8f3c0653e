"""Seeded inputs of many kinds, shared by the benchmarks."""

import numpy as np
from sklearn.datasets import make_blobs


def course_blobs(n):
    return make_blobs(n, centers=4, cluster_std=2.0, random_state=42)[0]


def blobs(n, columns=2):
    return make_blobs(n, n_features=columns, centers=6, cluster_std=1.3, random_state=7)[0]


def uneven(n):
    spreads = [0.02, 0.1, 0.4, 1.0, 3.0]
    return make_blobs(n, centers=len(spreads), cluster_std=spreads, random_state=11)[0]


def uniform(n, columns=2):
    return np.random.default_rng(5).uniform(size=(n, columns))


def coarse_grid(n):
    """Heavy ties and duplicates."""
    return np.round(blobs(n) * 2) / 2

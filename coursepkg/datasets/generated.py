"""Made-up points, for which the right answer is known."""

import numpy as np
from sklearn.datasets import make_blobs


def course_blobs() -> tuple[np.ndarray, np.ndarray]:
    """1,000 points in four round blobs, two of which touch, and the blob each point came from."""
    return make_blobs(n_samples=1000, centers=4, cluster_std=2.0, random_state=42)


def uneven_blobs() -> tuple[np.ndarray, np.ndarray]:
    """Two tight blobs side by side and a wide, thin one, and the blob each point came from."""
    return make_blobs(
        n_samples=[150, 150, 200],
        centers=[(0, 0), (1.8, 0), (11, 1)],
        cluster_std=[0.25, 0.25, 2.2],
        random_state=0,
    )


def dozen_points() -> np.ndarray:
    """Twelve points to follow by hand: a tight group, a looser group and one stray."""
    tight = [(1, 1), (2, 1), (1, 2), (2, 2.5), (3, 1.5), (2.5, 0)]
    loose = [(7, 4), (8.5, 5), (7, 6), (9, 3), (10.5, 5)]
    return np.array([*tight, *loose, (1, 8)], dtype=float)

"""The four ways in which OPTICS can measure how far apart two points are."""

import numpy as np
from scipy.spatial.distance import cdist

METRICS = ("euclidean", "manhattan", "haversine", "precomputed")
EARTH_RADIUS_KM = 6371.0088


def distances_from(points: np.ndarray, row: int, metric: str) -> np.ndarray:
    if metric == "precomputed":
        return points[row]
    if metric == "haversine":
        radians = np.radians(points)
        sines = np.sin((radians - radians[row]) / 2) ** 2
        cosines = np.cos(radians[:, 0])
        halves = np.sqrt(sines[:, 0] + cosines * cosines[row] * sines[:, 1])
        return 2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(halves, 1))
    return cdist(points[[row]], points, "cityblock" if metric == "manhattan" else metric)[0]

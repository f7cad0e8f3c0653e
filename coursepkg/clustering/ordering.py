"""The OPTICS walk: always visit the unvisited point that is easiest to reach."""

import numpy as np

from .distances import distances_from


def walk(points: np.ndarray, min_samples: int, max_eps: float, metric: str) -> tuple:
    n = len(points)
    ordering, predecessor = np.empty(n, dtype=int), np.full(n, -1)
    reachability, core = np.full(n, np.inf), np.full(n, np.inf)
    waiting = np.ones(n, dtype=bool)
    for step in range(n):
        rows = np.flatnonzero(waiting)
        point = ordering[step] = rows[reachability[rows].argmin()]
        waiting[point] = False
        distances = distances_from(points, point, metric)
        radius = np.partition(distances, min_samples - 1)[min_samples - 1]
        if radius <= max_eps:
            core[point] = radius.round(15)
            offers = np.maximum(distances, radius).round(15)
            better = waiting & (offers < reachability) & (distances <= max_eps)
            reachability[better], predecessor[better] = offers[better], point
    return ordering, reachability, core, predecessor

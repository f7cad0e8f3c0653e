"""How far apart points are, under each of the four metrics that OPTICS accepts."""

import numpy as np
from scipy.spatial.distance import cdist

METRICS = ("euclidean", "manhattan", "haversine", "precomputed")
EARTH_RADIUS_KM = 6371.0088
DECIMALS = 15  # scikit-learn rounds to these, which decides what counts as a tie
ORDINARY_EXTENTS = (1e-3, 1e100)  # below, that rounding blurs the data; above, squares overflow


def working_unit(points: np.ndarray, metric: str) -> float:
    """Return the length that counts as 1 while distances are measured and rounded."""
    if metric == "haversine":
        return EARTH_RADIUS_KM
    extent = np.ptp(points, axis=0).max()
    if extent == 0 or ORDINARY_EXTENTS[0] <= extent <= ORDINARY_EXTENTS[1]:
        return 1.0
    return float(2 ** np.floor(np.log2(extent)))  # dividing by a power of two loses no digit


def in_working_units(points: np.ndarray, metric: str, unit: float) -> np.ndarray:
    """Return the points in the form that the functions below expect."""
    if metric == "haversine":
        return np.radians(points)
    return points if unit == 1 else points / unit


def paired(points: np.ndarray, rows: np.ndarray, others: np.ndarray, metric: str) -> np.ndarray:
    """Return the distance from each rows[i] to each others[i, j].

    The arithmetic follows scikit-learn's step for step, so that the same distances tie.
    """
    gaps = (column.take(others) - column[rows, None] for column in points.T)
    if metric == "manhattan":
        return np.asarray(sum(np.abs(gap) for gap in gaps))
    if metric == "euclidean":
        return np.sqrt(sum(gap * gap for gap in gaps))
    north, east = (np.sin(gap / 2) for gap in gaps)
    shrink = np.cos(points[rows, :1]) * np.cos(points[others, 0])
    return arc(2 * np.sqrt(north * north + shrink * east * east))


def to_all(points: np.ndarray, rows: np.ndarray, metric: str) -> np.ndarray:
    """Return the distance from each of the rows to every point."""
    if metric == "precomputed":
        return points[rows]
    if metric == "haversine":
        return paired(points, rows, np.arange(len(points)), metric)
    return cdist(points[rows], points, "cityblock" if metric == "manhattan" else metric)


def offers_from(distances: np.ndarray, core: np.ndarray, max_eps: float) -> np.ndarray:
    """Return reachability distances: never below the core distance, infinite past max_eps."""
    offers = np.maximum(distances, core)
    if max_eps < np.inf:
        offers[offers > max_eps] = np.inf
    return offers.round(DECIMALS, out=offers)


def on_sphere(radians: np.ndarray) -> np.ndarray:
    """Turn latitude and longitude into x, y, z, where the same points are nearest each other."""
    latitude, longitude = radians.T
    ring = np.cos(latitude)
    return np.column_stack([ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)])


def arc(chord: np.ndarray) -> np.ndarray:
    """Turn a straight distance through the unit sphere into the distance over its surface."""
    # Fed backwards, NumPy always uses the C library's arcsine. The one it prefers on some
    # processors differs in the last digit, which is enough to break a tie the other way.
    sines = np.minimum(chord / 2, 1).ravel()
    return 2 * np.arcsin(sines[::-1])[::-1].reshape(chord.shape)


def require_fit(points: np.ndarray, metric: str) -> None:
    """Refuse points that the metric cannot measure."""
    if metric == "haversine":
        _require_degrees(points)
    elif metric == "precomputed":
        _require_distance_matrix(points)


def _require_degrees(points: np.ndarray) -> None:
    if points.shape[1] != 2:
        raise ValueError(
            f"The haversine metric needs 2 columns and X has {points.shape[1]}; "
            "pass latitude, then longitude, in degrees."
        )
    for column, name, limit in zip(points.T, ("latitude", "longitude"), (90, 360), strict=True):
        row = np.abs(column).argmax()
        if abs(column[row]) > limit:
            raise ValueError(
                f"Row {row} has {name} {column[row]:g}, beyond {limit} degrees; check that the "
                "columns are in degrees and not swapped: latitude comes first, then longitude."
            )


def _require_distance_matrix(matrix: np.ndarray) -> None:
    slack = 1e-6 * abs(matrix.max())
    bands = (slice(row, row + 64) for row in range(0, len(matrix), 64))
    if matrix.shape[0] != matrix.shape[1]:
        fault = "is not square"
    elif matrix.min() < 0:
        fault = "has a negative entry"
    elif matrix.diagonal().max() > slack:
        fault = "is not 0 on its diagonal"
    elif any(np.abs(matrix[band] - matrix[:, band].T).max() > slack for band in bands):
        fault = "is not symmetric"
    else:
        return
    raise ValueError(
        f"X {fault}, so it is not a matrix of distances; pass the distance between every two "
        "points, or the points themselves with another metric."
    )

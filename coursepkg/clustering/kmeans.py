"""Lloyd's algorithm for K-means, with a record of every step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csc_array
from scipy.spatial.distance import cdist
from sklearn.cluster import kmeans_plusplus

from coursepkg.inputs import as_count, as_points, require_choice
from coursepkg.progress import progress_bar

MAX_RECORD = 100_000_000  # numbers that a record of steps may come to hold
TIE = 1 + 1e-10  # squared distances within this ratio are equal, and the first one wins


@dataclass(frozen=True, repr=False, eq=False)
class KMeansSteps:
    """Every step of K-means. The first axis of each array is the step; step 0 is the start.

    ``labels[t]`` gives each point's nearest of ``centres[t]``, and ``inertia[t]`` sums the
    squared distances to it. ``centres[t + 1]`` are the means of those clusters. ``emptied``
    lists each (step, cluster) that had no point, and so restarted on the worst-served point.
    """

    centres: np.ndarray
    labels: np.ndarray
    inertia: np.ndarray
    emptied: tuple[tuple[int, int], ...]
    converged: bool

    @property
    def n_steps(self) -> int:
        """The number of moves, which is also the index of the last step."""
        return len(self.inertia) - 1

    def __repr__(self) -> str:
        return (
            f"K-means, k = {self.centres.shape[1]}: inertia {self.inertia[0]:.5g} to "
            f"{self.inertia[-1]:.5g}; {describe_ending(self.converged, self.n_steps)}"
            + f"; empty clusters restarted: {len(self.emptied)}"
            * bool(self.emptied)
        )


def kmeans_steps(
    X: ArrayLike, k: int | ArrayLike, init: str = "random", seed: int = 0, max_steps: int = 300
) -> KMeansSteps:
    """Run K-means once, until no label changes, and keep every step.

    ``k`` is the number of clusters, or the starting centres with one row each. Given a number,
    ``init`` picks the centres among the points: ``"random"`` or ``"k-means++"``.
    """
    points = as_points(X)
    n, max_steps = len(points), as_count(max_steps, "max_steps")
    start = starting_centres(points, k, init, seed)
    require_room(n * max(max_steps, len(start)))
    origin = points.mean(axis=0)
    points -= origin
    centres = start - origin
    # Row j of this matrix marks the points of cluster j, so a product gives the clusters' sums.
    members = csc_array((np.ones(n), np.zeros(n, int), np.arange(n + 1)), (len(centres), n))
    record: list[tuple[np.ndarray, np.ndarray, float]] = []
    emptied = []
    with progress_bar(max_steps, "K-means", "steps") as bar:
        for step in range(max_steps + 1):
            labels, errors = _nearest(points, centres)
            sizes = np.bincount(labels, minlength=len(centres))
            converged = bool(step and sizes.all() and np.array_equal(labels, record[-1][1]))
            record.append((centres, labels, errors.sum()))
            if converged or step == max_steps:
                break
            members.indices[:] = labels
            for cluster in np.flatnonzero(sizes == 0):
                require_distinct(points, len(centres))
                spare = np.where(sizes[members.indices] > 1, errors, -1)
                worst = (spare * TIE >= spare.max()).argmax()
                sizes[labels[worst]] -= 1
                members.indices[worst], sizes[cluster] = cluster, 1
                emptied.append((step, int(cluster)))
            centres = members @ points / sizes[:, None]
            bar.update()
    all_centres, all_labels, inertia = map(np.array, zip(*record, strict=True))
    return KMeansSteps(all_centres + origin, all_labels, inertia, tuple(emptied), converged)


def _nearest(points: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each point's nearest centre, and the squared distance to it."""
    k, squares = len(centres), cdist(centres, points, "sqeuclidean")
    least = squares.min(axis=0)
    countdown = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]  # quicker than argmin
    return k - ((squares <= least * TIE) * countdown).max(axis=0).astype(np.int32), least


def starting_centres(points: np.ndarray, k: int | ArrayLike, init: str, seed: int) -> np.ndarray:
    """Return the centres that k holds or, if it is a number, that many of the points."""
    require_choice(init, "init", ("random", "k-means++"))
    seed = as_seed(seed)
    if np.iterable(k) and not isinstance(k, str):
        centres = as_points(k, "k")
        if centres.shape[1] != points.shape[1]:
            raise ValueError(
                f"The starting centres have {centres.shape[1]} columns and X has "
                f"{points.shape[1]}; pass one row per centre, with the columns of X."
            )
        return centres
    count = as_count(k, "k", high=len(points))
    if init == "random":
        return points[np.random.default_rng(seed).choice(len(points), count, replace=False)]
    offsets = points - points[0]
    # Rounding gives the same bits in any unit, so ties fall the same way.
    unitless = (offsets / (np.abs(offsets).max() or 1)).round(12)
    return points[kmeans_plusplus(unitless, count, random_state=seed)[1]]


def as_seed(seed: int) -> int:
    """Return the seed, if scikit-learn would take it."""
    return as_count(seed, "seed", low=0, high=2**32 - 1)


def require_distinct(points: np.ndarray, k: int) -> None:
    """Refuse more clusters than there are different points."""
    if len(np.unique(points[:, 0])) < k and (distinct := len(np.unique(points, axis=0))) < k:
        raise ValueError(f"k is {k} but X has {distinct} distinct rows; choose at most that many.")


def require_room(numbers: int) -> None:
    """Refuse a record of steps that could outgrow the memory."""
    if numbers > MAX_RECORD:
        raise ValueError(
            f"A record of every step could hold {numbers:,} numbers and the limit is "
            f"{MAX_RECORD:,}; pass a sample of the rows or lower max_steps."
        )


def describe_ending(converged: bool, n_steps: int) -> str:
    """Say how an iteration ended."""
    steps = f"{n_steps} step{'s' * (n_steps != 1)}"
    return f"converged in {steps}" if converged else f"not converged after {steps}"

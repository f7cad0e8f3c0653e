"""Expectation-maximisation for a Gaussian mixture, with a record of every step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from coursepkg.clustering.kmeans import (
    describe_ending,
    require_distinct,
    require_room,
    starting_centres,
)
from coursepkg.inputs import as_count, as_points, as_positive, require_choice
from coursepkg.progress import progress_bar

COVARIANCE_TYPES = ("full", "tied", "diag", "spherical")
VARIANCE_FLOOR = 1e-10  # added to every variance, as a share of the column's own


@dataclass(frozen=True, repr=False, eq=False)
class EMSteps:
    """Every step of EM. The first axis of each array is the step; step 0 is the start.

    ``responsibilities[t]`` and ``log_likelihood[t]`` (a sum over the points) come from the
    weights, means and full covariance matrices of step t, and give those of step t + 1.
    ``collapsed_components`` ended empty, or on a point, a line or a plane.
    """

    weights: np.ndarray
    means: np.ndarray
    covariances: np.ndarray
    responsibilities: np.ndarray
    log_likelihood: np.ndarray
    covariance_type: str
    collapsed_components: tuple[int, ...]
    converged: bool

    @property
    def labels(self) -> np.ndarray:
        """Each point's most responsible component, at each step."""
        return self.responsibilities.argmax(axis=2)

    @property
    def n_steps(self) -> int:
        """The number of updates, which is also the index of the last step."""
        return len(self.weights) - 1

    @property
    def collapsed(self) -> bool:
        """Whether any component has collapsed."""
        return bool(self.collapsed_components)

    def __repr__(self) -> str:
        return (
            f"EM, k = {self.weights.shape[1]}, {self.covariance_type} covariances: log-likelihood "
            f"{self.log_likelihood[0]:.1f} to {self.log_likelihood[-1]:.1f}; "
            + describe_ending(self.converged, self.n_steps)
            + describe_collapse(self.collapsed_components)
        )


def em_steps(
    X: ArrayLike,
    k: int | ArrayLike,
    covariance_type: str = "full",
    seed: int = 0,
    *,
    weights: ArrayLike | None = None,
    covariances: ArrayLike | None = None,
    tolerance: float = 1e-5,
    max_steps: int = 200,
) -> EMSteps:
    """Fit a Gaussian mixture once by expectation-maximisation, and keep every step.

    ``k`` is the number of components, started by k-means++, or the starting means with one row
    each. Unless given, the starting ``weights`` are equal and the ``covariances`` (a full matrix
    each) hold the columns' variances divided by k. EM stops once a step adds less than
    ``tolerance`` per point to the log-likelihood.
    """
    standard, origin, unit = standardise(as_points(X), covariance_type)
    tolerance, max_steps = as_positive(tolerance, "tolerance"), as_count(max_steps, "max_steps")
    means = starting_centres(standard, k, "k-means++", seed)
    if np.iterable(k):
        means = (means - origin) / unit
    require_distinct(standard, len(means))
    require_room(max_steps * len(means) * (len(standard) + len(unit) ** 2))
    model = _start(weights, means, covariances, unit)
    by_column = standard.T.copy()  # long rows are what NumPy is quick on
    record: list[tuple] = []
    with progress_bar(max_steps, "EM", "steps") as bar:
        for step in range(max_steps + 1):
            shares, fit = expect(by_column, *model)
            converged = bool(step and abs(fit - record[-1][-1]) < tolerance * len(standard))
            record.append((*model, shares, fit))
            if converged or step == max_steps:
                break
            model = maximise(by_column, shares, covariance_type)
            bar.update()
    all_weights, means, spreads, shares, fits = map(np.array, zip(*record, strict=True))
    return EMSteps(
        weights=all_weights,
        means=means * unit + origin,
        covariances=spreads * np.outer(unit, unit),
        responsibilities=shares.transpose(0, 2, 1),
        log_likelihood=fits - len(standard) * np.log(unit).sum(),
        covariance_type=covariance_type,
        collapsed_components=find_collapsed(standard, all_weights[-1], spreads[-1]),
        converged=converged,
    )


def _start(
    weights: ArrayLike | None, means: np.ndarray, covariances: ArrayLike | None, unit: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    k, columns = means.shape
    sizes = np.ones(k) if weights is None else as_points(weights, "weights").ravel()
    if len(sizes) != k or sizes.min() <= 0:
        raise ValueError(f"weights do not fit the means; pass {k} numbers above 0.")
    if covariances is None:
        return sizes / sizes.sum(), means, np.tile(np.eye(columns) / k, (k, 1, 1))
    try:
        spreads = np.reshape(covariances, (k, columns, columns)) / np.outer(unit, unit)
        valid = np.allclose(spreads, spreads.mT) and np.isfinite(np.linalg.cholesky(spreads)).all()
    except (TypeError, ValueError):
        valid = False
    if not valid:
        raise ValueError(
            f"covariances do not fit the means; pass {k} symmetric, positive definite "
            f"{columns} by {columns} matrices."
        )
    return sizes / sizes.sum(), means, spreads


def expect(
    by_column: np.ndarray, weights: np.ndarray, means: np.ndarray, covariances: np.ndarray
) -> tuple[np.ndarray, float]:
    """The E step: return the responsibilities, a row per component, and the log-likelihood."""
    roots = np.linalg.cholesky(covariances)
    logs = np.empty((len(means), by_column.shape[1]))
    for row, mean, whiten in zip(logs, means, np.linalg.inv(roots), strict=True):
        offsets = whiten @ (by_column - mean[:, None])
        np.einsum("ij,ij->j", offsets, offsets, out=row)
    log_volumes = np.log(np.sqrt(2 * np.pi) * roots.diagonal(axis1=1, axis2=2)).sum(axis=1)
    logs *= -0.5
    logs += (np.log(weights) - log_volumes)[:, None]
    largest = logs.max(axis=0)
    logs -= largest
    shares = np.exp(np.maximum(logs, -300, out=logs), out=logs)  # no component is quite empty
    totals = shares.sum(axis=0)
    return shares / totals, float((largest + np.log(totals)).sum())


def maximise(
    by_column: np.ndarray, shares: np.ndarray, covariance_type: str
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The M step: return the weights, means and covariances that suit the responsibilities."""
    sizes, identity = shares.sum(axis=1), np.eye(len(by_column))
    weights, means = sizes / sizes.sum(), shares @ by_column.T / sizes[:, None]
    covariances = np.empty((len(means), *identity.shape))
    for covariance, mean, share, size in zip(covariances, means, shares, sizes, strict=True):
        counted = share > 1e-20 * size  # in many columns, most points weigh nothing
        kept = counted if len(identity) > 4 and counted.mean() < 0.5 else slice(None)
        offsets = by_column[:, kept] - mean[:, None]
        offsets *= np.sqrt(share[kept] / size)
        covariance[:] = offsets @ offsets.T
    if covariance_type == "tied":
        covariances[:] = np.average(covariances, axis=0, weights=weights)
    elif covariance_type == "diag":
        covariances *= identity
    elif covariance_type == "spherical":
        covariances = covariances.trace(axis1=1, axis2=2)[:, None, None] * identity / len(identity)
    return weights, means, covariances + VARIANCE_FLOOR * identity


def standardise(
    points: np.ndarray, covariance_type: str
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the points with mean 0 and variance 1, then the origin and unit of each column."""
    require_choice(covariance_type, "covariance_type", COVARIANCE_TYPES)
    offsets = points - points[0]  # a constant column becomes exactly zero
    if not offsets.any():
        raise ValueError("The rows of X are all equal; a mixture needs points that differ.")
    centre, variances = offsets.mean(axis=0), offsets.var(axis=0)
    shared = (variances == 0) | (covariance_type == "spherical")  # spheres must stay spheres
    unit = np.sqrt(np.where(shared, variances.mean(), variances))
    # Rounding gives the same bits in any unit, so ties fall the same way.
    return ((offsets - centre) / unit).round(9), points[0] + centre, unit


def find_collapsed(
    standard: np.ndarray, weights: np.ndarray, covariances: np.ndarray
) -> tuple[int, ...]:
    """The components that are empty, or that have no width in a direction where the data has."""
    variances, axes = np.linalg.eigh(standard.T @ standard / len(standard))
    axes = axes[:, variances > 100 * VARIANCE_FLOOR]
    thinnest = np.linalg.eigvalsh(axes.T @ covariances @ axes)[:, 0]
    failed = (thinnest < 2 * VARIANCE_FLOOR) | (weights * len(standard) < 0.01)
    return tuple(np.flatnonzero(failed).tolist())


def describe_collapse(components: tuple[int, ...]) -> str:
    """The warning that ends a summary, if any component has collapsed."""
    names = ", ".join(map(str, components))
    return f"; COLLAPSED: component {names}, so do not trust the scores" if components else ""

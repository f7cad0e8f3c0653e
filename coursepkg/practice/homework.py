"""The homework's checks. They test what a right answer must be like, and hold no answers."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from scipy.stats import iqr, multivariate_normal
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from coursepkg.datasets import river_gauges
from coursepkg.datasets.simulated import simulated_gauges
from coursepkg.evaluation.scores import score
from coursepkg.inputs import as_points
from coursepkg.practice.exercise import Verdict

EXPONENTS = ["b", "f", "m"]
TARGET_ARI = 0.9
Function = Callable[..., Any]
_all_gauges = functools.cache(river_gauges)


class Mistake(Exception):
    """What is wrong with an answer, in words for its author."""


def _require(condition: object, advice: str) -> None:
    if not condition:
        raise Mistake(advice)


def _array(answer: Any, shape: tuple[int, ...], wanted: str) -> np.ndarray:
    _require(answer is not None, "Your function returned nothing. Does it end with `return`?")
    array = np.asarray(answer)
    _require(array.shape == shape, f"Return {wanted}: shape {shape}, not {array.shape}.")
    return array


def _labels(
    function: Function, gauges: pd.DataFrame, n_clusters: int, spare: int = 0
) -> np.ndarray:
    wanted = "a label for each row of the table that was passed in"
    answer = _array(function(gauges.copy(), n_clusters), (len(gauges),), wanted)
    names, labels = np.unique(answer, return_inverse=True)
    advice = f"With n_clusters={n_clusters}, you returned {len(names)} different labels."
    _require(n_clusters - spare <= len(names) <= n_clusters, advice)
    return labels


def _sample(random: np.random.Generator) -> pd.DataFrame:
    """Real gauges, renumbered, and leaning to one side of the cloud so that centres must move."""
    gauges = _all_gauges()
    lean = gauges[random.choice(EXPONENTS)].rank(pct=True, ascending=bool(random.integers(2)))
    rows = random.choice(len(gauges), random.integers(350, 450), False, lean**2 / sum(lean**2))
    return gauges.iloc[rows].reset_index(drop=True).assign(site_no=gauges["site_no"])


def _scalings(gauges: pd.DataFrame) -> list[np.ndarray]:
    """The exponents as they are, and under each of the usual scalers."""
    X = gauges[EXPONENTS].to_numpy()
    return [X / by for by in (1, X.std(axis=0), np.ptp(X, axis=0), iqr(X, axis=0), abs(X).max(0))]


def _log_densities(train: np.ndarray, labels: np.ndarray, points: np.ndarray) -> np.ndarray:
    """A row for each cluster: the log of its share times its Gaussian's density at each point."""
    rows = []
    for members in (train[labels == label] for label in np.unique(labels)):
        covariance = np.cov(members.T, bias=True) + 1e-6 * np.eye(train.shape[1])
        log_density = multivariate_normal.logpdf(points, members.mean(axis=0), covariance)
        rows.append(np.log(len(members) / len(train)) + log_density)
    return np.array(rows)


def held_out_log_likelihood(train: ArrayLike, labels: ArrayLike, test: ArrayLike) -> float:
    """Fit a Gaussian to each cluster of train, and return the mean log density of test.

    Pass both in their original units, whatever space the labels were found in. Higher is better.
    """
    train, test = as_points(train, "train"), as_points(test, "test")
    if np.shape(labels) != (len(train),) or train.shape[1] != test.shape[1]:
        raise ValueError("Pass one label for each row of train, and the same columns in test.")
    unit = np.where(train.std(axis=0) > 0, train.std(axis=0), 1)
    densities = _log_densities(train / unit, np.asarray(labels), test / unit)
    return float(logsumexp(densities, axis=0).mean() - np.log(unit).sum())


def labels_after(transform: Function, table: ArrayLike) -> np.ndarray:
    """The four clusters that plain K-means finds once transform has moved the points."""
    X = as_points(table)
    moved = transform(X)
    _array(moved, (len(X), *np.shape(moved)[1:2]), "a row for each row of X")
    return KMeans(4, n_init=10, random_state=0).fit(as_points(moved, "Your result")).labels_


# Each trial draws its data from a seed, and raises Mistake if the function falls short on them.


def finds_plain_groups(function: Function, n_clusters: int, seed: int) -> None:
    random = np.random.default_rng(seed)
    for _ in range(6):  # one success will do, since a right method can start badly
        gauges = _sample(random)
        groups = random.permutation(len(gauges)) % n_clusters
        for name in gauges.select_dtypes("number"):  # every column tells the same story
            steps = random.permutation(n_clusters)[groups] + random.normal(0, 0.05, len(gauges))
            gauges[name] = gauges[name].quantile(0.8) + 0.01 * steps
        if adjusted_rand_score(groups, _labels(function, gauges, n_clusters)) > 0.5:
            return
    raise Mistake("Your labels miss groups that lie far apart. Fit afresh to the table passed in.")


def is_k_means(function: Function, seed: int) -> None:
    gauges = _sample(np.random.default_rng(seed))
    labels = _labels(function, gauges, 4)
    shares = [
        np.mean(cdist(X, pd.DataFrame(X).groupby(labels).mean()).argmin(axis=1) == labels)
        for X in _scalings(gauges)
    ]
    advice = (
        "K-means leaves each gauge nearest to the centre of its own cluster, but in b, f and m "
        "many of yours are not. Do you use K-means, on those three columns alone?"
    )
    _require(max(shares) > 0.94, advice)


def is_mixture(function: Function, seed: int) -> None:
    gauges = _sample(np.random.default_rng(seed))
    X, labels = gauges[EXPONENTS].to_numpy(), _labels(function, gauges, 4)
    advice = "Your clusters are not Gaussians in b, f and m. Do you use those three columns alone?"
    _require(np.mean(_log_densities(X, labels, X).argmax(axis=0) == labels) > 0.7, advice)


def _finds_inner_group(function: Function, seed: int, length: float) -> bool:
    """Does it part a wide group from a tight one inside it, drawn out on a slant to this length?"""
    random = np.random.default_rng(seed)
    gauges = _sample(random)
    wide = random.permutation(len(gauges)) % 2
    spread = np.where(wide, 0.1, 0.005)[:, None]
    gauges[EXPONENTS] = random.dirichlet([9, 9, 9]) + spread * random.normal(size=(len(wide), 3))
    along = np.where(wide, 0, random.normal(0, length, len(wide)))
    gauges[EXPONENTS] += np.outer(along, random.choice([-1, 1], 3))
    # There are only two groups, so two of the four components may rightly win no gauge.
    counts = pd.crosstab(_labels(function, gauges, 4, spare=2), wide)
    return counts.max(axis=1).sum() > (0.9 if length else 0.97) * len(gauges)


def tells_spreads_apart(function: Function, seed: int) -> None:
    advice = (
        "A mixture can tell a tight group from a wide one around it, and yours does not. "
        "Fit a GMM to b, f and m, and let each cluster have its own covariance."
    )
    _require(_finds_inner_group(function, seed, length=0), advice)


def follows_a_tilt(function: Function, seed: int) -> None:
    advice = "Your mixture misses a thin, slanting group. Only a full covariance matrix can tilt."
    _require(_finds_inner_group(function, seed, length=0.1), advice)


def is_density(function: Function, seed: int) -> None:
    random = np.random.default_rng(seed)
    values = _sample(random)[random.choice(EXPONENTS)].to_numpy() * random.uniform(0.5, 2)
    grid = np.linspace(values.min() - 1, values.max() + 1, 1500)
    density = _array(function(values.copy(), grid.copy()), grid.shape, "a density for each of grid")
    area = np.trapezoid(density, grid)
    _require(density.min() >= 0, "A density is never negative or NaN. Is this its logarithm?")
    _require(abs(area - 1) < 0.03, f"The area under a density is 1; under yours it is {area:.3g}.")
    mean = np.average(grid, weights=density)
    spread = np.average((grid - mean) ** 2, weights=density) ** 0.5
    _require(abs(mean - values.mean()) < values.std() / 10, "Your curve is off the values' mean.")
    advice = "Your curve is too narrow or too wide. Variance in place of standard deviation?"
    _require(0.85 < spread / values.std() < 1.35, advice)


def gives_score(function: Function, name: str, seed: int) -> None:
    """The function's "silhouette" comes first, and its "davies_bouldin" second."""
    gauges = _sample(np.random.default_rng(seed))
    labels = pd.qcut(gauges[EXPONENTS[seed % 3]], 3 + seed % 2, labels=False).to_numpy()
    pair = _array(function(gauges.copy(), labels.copy()), (2,), "the two scores")
    answer = pair[["silhouette", "davies_bouldin"].index(name)]
    title = name.replace("davies_bouldin", "Davies-Bouldin index")
    _require(
        any(abs(answer - getattr(score(X, labels), name)) < 0.006 for X in _scalings(gauges)),
        f"Your {title} is off. Score the given labels on b, f and m, with the silhouette first.",
    )


def ari_after(transform: Function, seed: int) -> float:
    """How well K-means finds the types of a simulated region, with its columns in another order."""
    table, types = simulated_gauges(500 + seed % 100, seed)
    X = np.roll(table.to_numpy(), 1 + seed % 2, axis=1)
    return adjusted_rand_score(types, labels_after(transform, X))


def _check(trials: Callable[[Function], str]) -> Callable[[Function], None]:
    """Make a check that shows its verdict and never raises."""

    @functools.wraps(trials)
    def check(function: Function) -> None:
        with when_ready():
            try:
                display(Verdict("passed", trials(function)))
            except NotImplementedError:
                raise
            except Exception as error:
                in_words = type(error).__module__.startswith("coursepkg")
                cause = "" if in_words else f"{type(error).__name__}: "
                display(Verdict("failed", f"{cause}{error}"))

    return check


@contextlib.contextmanager
def when_ready() -> Iterator[None]:
    """Skip the rest of a ``with`` block, kindly, if it calls a function that is not written yet."""
    try:
        yield
    except NotImplementedError:
        advice = "Put your code in place of NotImplementedError above, and run both cells again."
        display(Verdict("untouched", advice))


@_check
def check_kmeans(function: Function) -> str:
    for seed, n_clusters in enumerate([4, 3]):
        finds_plain_groups(function, n_clusters, seed)
        is_k_means(function, seed)
    return "These are K-means clusters of b, f and m, on every table we tried."


@_check
def check_gmm(function: Function) -> str:
    finds_plain_groups(function, 4, seed=0)
    finds_plain_groups(function, 3, seed=1)
    is_mixture(function, seed=2)
    tells_spreads_apart(function, seed=3)
    follows_a_tilt(function, seed=4)
    return "These behave as a mixture's clusters should, on every table we tried."


@_check
def check_density(function: Function) -> str:
    for seed in range(2):
        is_density(function, seed)
    return "Your curves have an area of 1, and the right centre and width."


@_check
def check_scores(function: Function) -> str:
    gives_score(function, "silhouette", seed=0)
    gives_score(function, "davies_bouldin", seed=1)
    return "Both scores are right."


@_check
def check_transform(function: Function) -> str:
    ari = np.mean([ari_after(function, seed) for seed in (1, 2, 3)])
    result = f"On three simulated regions, K-means reaches a mean ARI of {ari:.2f}."
    _require(ari >= TARGET_ARI, f"{result} Part of the way earns part of the points; aim for 0.9.")
    return result

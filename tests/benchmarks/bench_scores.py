"""Scores, DBCV, sweeps and stability beside scikit-learn, and hdbscan if it is installed."""

from functools import partial
from importlib.util import find_spec

import numpy as np
from sklearn import metrics
from sklearn.cluster import OPTICS, KMeans, cluster_optics_dbscan, cluster_optics_xi

import coursepkg as cp
from tests.benchmarks import inputs
from tests.benchmarks.measure import Row, peak_megabytes, seconds

INTERNAL = metrics.silhouette_score, metrics.davies_bouldin_score, metrics.calinski_harabasz_score
EXTERNAL = metrics.adjusted_rand_score, metrics.adjusted_mutual_info_score
XIS = np.linspace(0.01, 1, 1000)[:-1]


def rows(options):
    yield from score_rows()
    yield from sweep_rows()
    yield from refit_rows()
    if find_spec("hdbscan"):
        yield from dbcv_rows()


def race(work, ours, peer, theirs, target=2, note=""):
    return Row(work, seconds(ours, 0.5), peer, seconds(theirs, 0.5), target, note)


def kmeans(X, k):
    return KMeans(k, n_init=1, random_state=0).fit_predict(X)


def plain_scores(X, labels, truth=None):
    internal = [score(X, labels) for score in INTERNAL if len(np.unique(labels)) > 1]
    return internal + [score(truth, labels) for score in EXTERNAL if truth is not None]


def score_rows():
    X, truth = cp.datasets.course_blobs()
    labels = kmeans(X, 4)
    ours, theirs = partial(cp.score, X, labels, truth), partial(plain_scores, X, labels, truth)
    ours()  # imports are not part of the race
    yield race("score with truth, 1,000 x 2", ours, "scikit-learn's five", theirs)

    cases = [("blobs", inputs.blobs(n, d), 6) for n in (500, 10_000) for d in (2, 3, 10, 50, 64)]
    cases += [("uniform", inputs.uniform(5000), 500), ("tied", inputs.coarse_grid(5000), 6)]
    cases += [("repeated", np.tile(inputs.blobs(500, 64), (10, 1)), 6)]
    for name, X, k in cases:
        labels = kmeans(X, k)
        ours, theirs = partial(cp.score, X, labels), partial(metrics.silhouette_score, X, labels)
        work, note = f"score, {name} {len(X):,} x {X.shape[1]}, {k} clusters", ""
        if X.shape == (10_000, 2):
            note = f"{peak_megabytes(ours):.0f} MB (limit 100) against {peak_megabytes(theirs):.0f}"
        yield race(work, ours, "silhouette_score alone", theirs, note=note)


def plain_xi_sweep(X, truth):
    fit = OPTICS(min_samples=15).fit(X)
    graph = {"reachability": fit.reachability_, "predecessor": fit.predecessor_}
    for xi in XIS:
        labels, _ = cluster_optics_xi(**graph, ordering=fit.ordering_, min_samples=15, xi=xi)
        plain_scores(X, labels, truth)


def plain_cutoff_sweep(order, cutoffs):
    graph = {"reachability": order.reachability, "core_distances": order.core_distances}
    for cutoff in cutoffs:
        labels = cluster_optics_dbscan(**graph, ordering=order.ordering, eps=cutoff)
        plain_scores(order.points, labels)


def sweep_rows():
    X, truth = cp.datasets.course_blobs()

    def fit_and_sweep():
        return cp.sweep_xi(cp.optics(X, 15), XIS, truth, noise="cluster")

    work = "fit and sweep 999 Xi values by five scores, 1,000 points"
    yield race(work, fit_and_sweep, "scikit-learn loop", partial(plain_xi_sweep, X, truth), 10)
    yield Row("vote, 999 rows", seconds(partial(cp.vote, fit_and_sweep())))

    for X, count in (inputs.uneven(1000), 100), (inputs.blobs(5000, 3), 20):
        order = cp.optics(X, 15)
        cutoffs = np.quantile(order.reachability, np.linspace(0.2, 0.98, count))
        yield race(
            f"sweep {count} cutoffs, {len(X):,} x {X.shape[1]}",
            partial(cp.sweep_cutoff, order, cutoffs, noise="cluster"),
            "scikit-learn loop",
            partial(plain_cutoff_sweep, order, cutoffs),
        )


def plain_k_sweep(X, ks):
    return [plain_scores(X, kmeans(X, k)) for k in ks]


def plain_stability(X, k):
    whole, random = kmeans(X, k), np.random.default_rng(0)
    samples = (random.choice(len(X), len(X) * 4 // 5, replace=False) for _ in range(20))
    return [metrics.adjusted_rand_score(whole[rows], kmeans(X[rows], k)) for rows in samples]


def refit_rows():
    model, ks = KMeans(6, n_init=1, random_state=0), range(2, 11)
    for X in inputs.blobs(500), inputs.blobs(5000, 10):
        size = f"{len(X):,} x {X.shape[1]}"
        ours, theirs = partial(cp.sweep_k, X, model, ks), partial(plain_k_sweep, X, ks)
        yield race(f"sweep k from 2 to 10, {size}", ours, "scikit-learn loop", theirs)
        ours, theirs = partial(cp.stability, X, model), partial(plain_stability, X, 6)
        note = "both make the same 21 K-means fits"
        yield race(f"stability, {size}", ours, "scikit-learn loop", theirs, note=note)


def dbcv_rows():
    from hdbscan.validity import validity_index

    for n, columns, k in (300, 2, 2), (1000, 3, 6), (1000, 10, 30), (5000, 64, 6), (10_000, 2, 6):
        X = inputs.blobs(n, columns)
        labels = kmeans(X, k)
        ours, theirs = partial(cp.dbcv, X, labels), partial(validity_index, X, labels)
        note = f"{peak_megabytes(ours):.0f} MB" if n == 10_000 else ""
        yield race(f"dbcv, {n:,} x {columns}, {k} clusters", ours, "hdbscan", theirs, note=note)

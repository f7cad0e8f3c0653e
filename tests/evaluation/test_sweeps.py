import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn import cluster, datasets, metrics
from sklearn.mixture import GaussianMixture

import coursepkg as cp
from coursepkg.evaluation import sweeps

X, TRUTH = cp.datasets.course_blobs()
XIS = np.linspace(0.01, 1, 1000)[:-1]


@pytest.fixture(scope="module")
def order():
    return cp.optics(X, 15)


def assert_rows_match(table, labelings, **options):
    for row, labels in zip(table[sweeps.COLUMNS].to_numpy(), labelings, strict=True):
        scores = cp.score(X, labels, **options)
        assert row == approx([getattr(scores, name) for name in sweeps.COLUMNS], nan_ok=True)


def test_figures_for_the_best_xi(order):
    table = cp.sweep_xi(order, XIS, TRUTH, noise="cluster")
    assert list(table) == ["xi", *sweeps.COLUMNS]
    winners = [cp.best(table, name) for name in table.columns[3:]]
    assert [round(row.xi, 6) for row in winners] == [0.172523, 0.097207, *[0.049640] * 3]
    assert (winners[0].n_clusters, winners[0].coverage) == (1, 0.25)
    assert round(table.xi[table.davies_bouldin.fillna(-1).idxmin()], 6) == 0.266667


def test_by_default_the_winner_keeps_most_points(order):
    table = cp.sweep_xi(order, XIS)
    assert table.coverage[table.silhouette.idxmax()] < 0.3
    for by in "silhouette", "davies_bouldin", "calinski_harabasz", None:
        assert round(cp.best(table, by).xi, 6) == 0.049640


def test_each_distinct_labeling_is_scored_once(order, monkeypatch):
    batches, score_all = [], sweeps.score_all
    monkeypatch.setattr(sweeps, "score_all", lambda *a: batches.append(len(a[1])) or score_all(*a))
    cp.sweep_xi(order, XIS)
    assert batches == [25]


@pytest.mark.parametrize("noise", ["exclude", "cluster"])
def test_rows_are_the_scores_of_each_labeling(order, noise):
    xis, cutoffs = [0.3, 0.02, 0.05, 0.02], np.linspace(0.2, 3, 120)
    table = cp.sweep_xi(order, iter(xis), TRUTH, noise, min_cluster_size=40)
    assert table.xi.tolist() == xis
    assert_rows_match(table, [order.xi(xi, 40) for xi in xis], truth=TRUTH, noise=noise)
    table = cp.sweep_cutoff(order, cutoffs, noise=noise)
    assert table.columns[0] == "cutoff"
    assert_rows_match(table, map(order.cut, cutoffs), noise=noise)


@pytest.mark.parametrize("metric", ["manhattan", "haversine", "precomputed"])
def test_a_sweep_uses_the_metric_of_its_ordering(metric):
    places = X[:200] + (70, 0)
    data = cdist(places, places, "chebyshev") if metric == "precomputed" else places
    order = cp.optics(data, 8, metric=metric)
    row = cp.sweep_xi(order, [0.05], noise="cluster").iloc[0]
    data = np.radians(data) if metric == "haversine" else data
    assert row.silhouette == approx(metrics.silhouette_score(data, order.xi(0.05), metric=metric))
    assert np.isnan(row.davies_bouldin)


def test_figures_for_silhouette_against_k():
    points, _ = datasets.make_blobs(500, centers=4, random_state=1)
    model = cluster.KMeans(random_state=10, n_init=1)
    table = cp.sweep_k(points, model, range(1, 7))
    expected = [np.nan, 0.704979, 0.588200, 0.650519, 0.561464, 0.485760]
    assert table.silhouette.tolist() == approx(expected, abs=5e-7, nan_ok=True)
    assert table.inertia[0] == approx(len(points) * points.var(axis=0).sum())
    assert model.n_clusters == 8 and not hasattr(model, "labels_")


def test_figures_for_calinski_harabasz_on_iris():
    sepals, model = datasets.load_iris().data[:, :2], cluster.KMeans(random_state=30, n_init=10)
    scores = cp.sweep_k(sepals, model, range(2, 11)).set_index("k").calinski_harabasz
    assert round(scores[3], 6) == 185.332668
    assert min(scores[5], scores[10]) > scores[3]


@pytest.mark.parametrize("unit", [1, 1e-4])
@pytest.mark.parametrize("model", [GaussianMixture(), cluster.AgglomerativeClustering()])
def test_other_clusterers_in_any_unit(model, unit):
    points, truth = datasets.make_blobs(90, centers=[(0, 0), (9, 0), (0, 9)], random_state=0)
    table = cp.sweep_k(points * unit, model, [2, 3, 4], truth)
    assert cp.best(table, "silhouette")[["k", "ari"]].tolist() == [3, 1]
    assert "inertia" not in table


def test_a_clusterer_of_distances_is_scored_on_them():
    model = cluster.AgglomerativeClustering(3, metric="precomputed", linkage="average")
    matrix = cdist(X[:90], X[:90])
    expected = metrics.silhouette_score(X[:90], model.fit_predict(matrix))
    assert cp.sweep_k(matrix, model, [3]).silhouette[0] == approx(expected)


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        (lambda order: cp.sweep_xi(X, [0.1]), "needs an OPTICS ordering"),
        (lambda order: cp.sweep_xi(order, []), "at least one value"),
        (lambda order: cp.sweep_cutoff(order, 0.5), "pass a list"),
        (lambda order: cp.sweep_xi(order, [0.1, 1]), "strictly between"),
        (lambda order: cp.sweep_xi(order, [0.1], truth=[0, 1]), "truth has 2 entries"),
        (lambda order: cp.sweep_xi(order, [0.1], noise="keep"), "'exclude' or 'cluster'"),
        (lambda order: cp.sweep_k(X, cluster.DBSCAN(), [2]), "no n_clusters"),
        (lambda order: cp.sweep_k(X, cluster.KMeans, [2]), "brackets"),
        (lambda order: cp.sweep_k(X, cluster.KMeans(), [2, 1001]), "from 1 to 1,000"),
        (lambda _: cp.sweep_k(X, cluster.SpectralClustering(affinity="precomputed"), [2]), "affin"),
    ],
)
def test_bad_input(order, sweep, message):
    with pytest.raises(ValueError, match=message):
        sweep(order)

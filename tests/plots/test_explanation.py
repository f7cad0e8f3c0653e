"""The suggestion's plot, and methods side by side."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import coursepkg as cp


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def dots(ax):
    """The x values drawn in each colour."""
    return {line.get_color(): sorted(line.get_xdata()) for line in ax.lines}


def test_each_bracket_spans_a_valley_above_its_bars():
    X, _ = cp.datasets.uneven_blobs()
    result = cp.suggest(X)
    left, right = result.plot()
    brackets = [line for line in left.lines if line.get_linestyle() == "-"]
    assert len(brackets) == 3
    for line in brackets:
        first, last = line.get_xdata()
        assert result.order.bars[first + 1 : last + 1].max() <= line.get_ydata()[0] * (1 + 1e-9)
    assert dots(right)[cp.plots.colour(0)] == sorted(X[result.labels == 0, 0])


@pytest.mark.parametrize("n", [3, 200])
def test_no_structure_is_drawn_and_named(n):
    _, right = cp.suggest(np.random.default_rng(0).uniform(size=(n, 2))).plot()
    assert right.get_title() == "no structure"


def test_side_by_side_gives_the_same_cluster_the_same_colour():
    X = np.c_[np.arange(6), np.arange(6)]
    labelings = {"a": [0, 0, 1, 1, 2, 2], "b": [2, 2, 0, 0, 1, 1], "c": [-1, -1, 1, 1, 0, 0]}
    a, b, c, noise = cp.plots.side_by_side(X, labelings | {"noise": [-1] * 6})
    assert dots(a) == dots(b)
    assert dots(c)[cp.plots.colour(2)] == [4, 5] and dots(c)[cp.plots.colour(-1)] == [0, 1]
    assert list(dots(noise)) == [cp.plots.colour(-1)]


def test_a_few_clusters_beside_very_many_still_differ_in_colour():
    many = np.arange(30)
    _, few = cp.plots.side_by_side(np.c_[many, many], {"many": many, "few": many // 10})
    assert len(dots(few)) == 3


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="needs a suggestion"):
        cp.plots.suggestion(np.eye(3))
    with pytest.raises(ValueError, match="pass a dict"):
        cp.plots.side_by_side(np.eye(3), [0, 1, 1])

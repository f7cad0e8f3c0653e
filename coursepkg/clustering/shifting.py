"""One Mean-Shift step for many positions at once. Every length here is in bandwidths."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

# How far a kernel is felt. The flat window includes its edge, whatever the rounding.
REACH = {"gaussian": 7.0, "flat": 1 + 1e-9}
POSITIONS_PER_BLOCK, POINTS_PER_TILE = 128, 512  # their table of weights fits in the cache
DOT_PRODUCT_RANGE = 500  # further from the origin, dot products lose too many digits
FAINT_DENSITY = 0.01  # below this, the Gaussian's far tail decides the direction
NODE_SPACING, NODE_MARGIN = 0.5, 9  # the lattice reaches 9 nodes beyond each point
MAX_NODES = 2_000_000


class Landscape:
    """The kernel density of points, each counted a number of times, and the way up it."""

    def __init__(self, points: np.ndarray, counts: np.ndarray, kernel: str) -> None:
        self.points, self.counts, self.kernel = points, counts, kernel
        self.near_origin = np.abs(points).max() < DOT_PRODUCT_RANGE
        # Weights times `terms` gives the weighted sum of the points and the sum of the weights.
        terms = np.c_[points * counts[:, None], counts]
        tiles = _neighbourhoods(points, POINTS_PER_TILE)
        lifted = np.c_[points, np.ones(len(points)), -0.5 * (points**2).sum(axis=1)]
        self.tiles = [(lifted[rows].T.copy(), terms[rows]) for rows in tiles]
        self.lows = np.array([points[rows].min(axis=0) for rows in tiles])
        self.highs = np.array([points[rows].max(axis=0) for rows in tiles])

    def shift(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the weighted mean of the points around each position, and the density there."""
        sums = self.lattice.sums(positions) if self.lattice else self._sums(positions)
        density = sums[:, -1]
        means = sums[:, :-1] / np.maximum(density, FAINT_DENSITY)[:, None]
        for row in np.flatnonzero(density < FAINT_DENSITY):
            means[row] = self._shift_from_afar(positions[row])
        return means, density

    @cached_property
    def lattice(self) -> "Lattice | None":
        """The Gaussian density on a lattice, where that is the quicker way to sum it."""
        n, columns = self.points.shape
        if self.kernel == "flat" or columns > 3 or n < 200 or not self.near_origin:
            return None
        margin = np.arange(-NODE_MARGIN, NODE_MARGIN + 1)
        nearest = np.rint(self.points / NODE_SPACING).T
        axes = [np.unique(np.unique(nodes)[:, None] + margin) * NODE_SPACING for nodes in nearest]
        nodes = np.prod([len(axis) for axis in axes])
        cost = nodes / 20 + 3 * nodes / len(axes[0]) + 3 * sum(map(len, axes))  # in direct pairs
        return Lattice(self.points, self.counts, axes) if cost < n and nodes < MAX_NODES else None

    def _sums(self, positions: np.ndarray) -> np.ndarray:
        sums = np.zeros((len(positions), positions.shape[1] + 1))
        limit = REACH[self.kernel] ** 2
        for rows in _neighbourhoods(positions, POSITIONS_PER_BLOCK):
            block = positions[rows]
            gaps = np.maximum(self.lows - block.max(axis=0), block.min(axis=0) - self.highs)
            within_reach = np.flatnonzero((np.maximum(gaps, 0) ** 2).sum(axis=1) <= limit)
            lifted = np.ones((len(block), block.shape[1] + 2))
            lifted[:, :-2], lifted[:, -2] = block, -0.5 * (block**2).sum(axis=1)
            total = sums[rows]
            for tile in within_reach:
                points, terms = self.tiles[tile]
                if self.near_origin:  # either way, minus half the squared distances
                    weights = lifted @ points
                else:
                    weights = -0.5 * cdist(block, points[:-2].T, "sqeuclidean")
                if self.kernel == "flat":
                    np.copyto(weights, weights >= -0.5 * limit)
                else:
                    np.exp(np.maximum(weights, -100, out=weights), out=weights)  # underflow is slow
                total += weights @ terms
            sums[rows] = total
        return sums

    def _shift_from_afar(self, position: np.ndarray) -> np.ndarray:
        if self.kernel == "flat":  # the window is empty
            return position
        squares = cdist(position[None], self.points, "sqeuclidean")[0]
        weights = self.counts * np.exp(np.maximum(-0.5 * (squares - squares.min()), -100))
        return weights @ self.points / weights.sum()


class Lattice:
    """Gaussian sums in up to three columns, at a cost that is free of the number of points.

    Blurring by a Gaussian equals blurring twice by one of half the variance. The first blur is
    stored on a lattice, and the second is read off it one axis at a time. With two nodes to a
    bandwidth, the density so found is right to about eight digits.
    """

    def __init__(self, points: np.ndarray, counts: np.ndarray, axes: list[np.ndarray]) -> None:
        self.axes = axes
        self.heights = np.zeros((len(axes[0]), np.prod([len(a) for a in axes[1:]], dtype=int)))
        for rows, (first, *others) in self._bumps(points):
            product = counts[rows, None] * (NODE_SPACING * np.sqrt(2 / np.pi)) ** len(axes)
            for bump in others:
                product = (product[:, :, None] * bump[:, None, :]).reshape(len(bump), -1)
            self.heights += first.T @ product

    def sums(self, positions: np.ndarray) -> np.ndarray:
        """Return each position's weighted sum of the points and, last, its sum of weights."""
        sums = np.empty((len(positions), len(self.axes) + 1))
        for rows, (first, *others) in self._bumps(positions):
            # The last entry is the plain sum; each earlier one is weighted by one coordinate.
            partial = [(first * self.axes[0]) @ self.heights, first @ self.heights]
            for bump, axis in zip(others, self.axes[1:], strict=True):
                factors = [bump] * (len(partial) - 1) + [bump * axis, bump]
                partial = [
                    factor[:, None, :] @ part.reshape(len(bump), len(axis), -1)
                    for factor, part in zip(factors, [*partial, partial[-1]], strict=True)
                ]
            sums[rows] = np.column_stack([part.ravel() for part in partial])
        # The nodes' weighted mean lies halfway from the position to the points' weighted mean.
        sums[:, :-1] = 2 * sums[:, :-1] - positions * sums[:, -1:]
        return sums

    def _bumps(self, positions: np.ndarray) -> Iterator[tuple[slice, list[np.ndarray]]]:
        for start in range(0, len(positions), 256):
            rows = slice(start, start + 256)
            offsets = [x[:, None] - a for x, a in zip(positions[rows].T, self.axes, strict=True)]
            yield rows, [np.exp(-np.minimum(offset * offset, 100)) for offset in offsets]


def _neighbourhoods(points: np.ndarray, size: int) -> list[np.ndarray]:
    """Split the row numbers into groups of nearby points, at most `size` to a group."""
    if len(points) <= 3 * POSITIONS_PER_BLOCK:
        return [np.arange(len(points))]
    order = KDTree(points, leafsize=size, compact_nodes=False).indices
    groups = [order]
    while len(groups[-1]) > size:  # halve as the tree does
        groups = [half for rows in groups for half in np.split(rows, [len(rows) // 2])]
    return groups

"""Keep each cluster's colour while a slider moves, however the clusters are renumbered."""

import numpy as np

from coursepkg.inputs import NOISE
from coursepkg.plots.style import PALETTE

SHADES = len(PALETTE)


class ColourMemory:
    """Call it on each frame's labels, and plot what it returns: the same clusters, renumbered."""

    def __init__(self, n_points: int) -> None:
        self._remembered = np.full(n_points, SHADES)  # SHADES stands for "never coloured"

    def __call__(self, labels: np.ndarray) -> np.ndarray:
        # votes[c, s] counts the points of cluster c that remember shade s. Row 0 would be noise.
        count, columns = int(labels.max()) + 1, SHADES + 1
        pairs = (labels + 1) * columns + self._remembered
        votes = np.bincount(pairs, minlength=(count + 1) * columns).reshape(-1, columns)[1:]

        # Small clusters cycle through the palette. The largest each get a shade of their own.
        shades = np.arange(count) % SHADES
        largest = np.argsort(-votes.sum(axis=1), kind="stable")[:SHADES]
        claims = votes[largest, :SHADES]
        inherited, free = set(), list(range(SHADES))
        while claims.any():  # the strongest claim to a shade wins it
            row, shade = divmod(int(claims.argmax()), SHADES)
            shades[largest[row]] = shade
            inherited.add(largest[row])
            free.remove(shade)
            claims[row, :] = claims[:, shade] = 0
        newcomers = sorted(set(largest) - inherited)
        free.sort(key=lambda shade: votes[:, shade].any())  # spare the shades of merged clusters
        shades[newcomers] = free[: len(newcomers)]

        # A merger leaves the memory alone, so both parts get their colours back when they split.
        learning = self._remembered == SHADES
        if newcomers:
            learning |= np.isin(labels, newcomers)
        self._remembered[learning] = np.append(shades, SHADES)[labels[learning]]
        return np.append(np.arange(count) * SHADES + shades, NOISE)[labels]

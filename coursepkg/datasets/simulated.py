"""Simulated river gauges, whose true types are known."""

import numpy as np
import pandas as pd

from coursepkg.inputs import as_count

TYPICAL = np.array([0.17, 0.36, 0.47])  # b, f and m
# Two directions that leave b + f + m unchanged.
PLANE = np.array([[1, 2, -3], [5, -4, -1]]) / np.sqrt([[14], [42]])


def simulated_gauges(n_gauges: int = 800, seed: int = 0) -> tuple[pd.DataFrame, np.ndarray]:
    """Made-up exponents b, f and m for four types of river, and the type of each gauge.

    As at real gauges, b + f + m is close to 1 and the cloud is long and thin. Each seed is another
    region, with its own tilt. Unlike real rivers, these do fall into separate types.
    """
    n_gauges = as_count(n_gauges, "n_gauges", low=4)
    random = np.random.default_rng(as_count(seed, "seed", low=0))
    types = random.permutation(n_gauges) % 4
    along = random.normal(0.36 * (types // 2 - 0.5) + 0.085 * (types % 2 - 0.5), 0.07)
    across = random.normal(0.08 * (types % 2 - 0.5), 0.009)
    tilt = random.uniform(0.05, 0.2)
    turn = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    exponents = TYPICAL + np.column_stack([along, across]) @ turn @ PLANE
    exponents += random.normal(0, 0.004, exponents.shape)  # errors of measurement
    return pd.DataFrame(exponents, columns=["b", "f", "m"]), types

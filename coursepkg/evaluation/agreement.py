"""ARI and AMI of two labelings, each numbered 0, 1, 2, ... with no noise.

These give scikit-learn's values, but stay quick when thousands of noise points each count as a
cluster, because clusters of one size are handled together.
"""

import numpy as np
from scipy.special import entr, gammaln


def adjusted_rand(first: np.ndarray, second: np.ndarray) -> float:
    """The pairs that both labelings put together, from 0 for chance to 1 for all of them."""
    both, in_first, in_second = (int(sizes @ (sizes - 1)) // 2 for sizes in _sizes(first, second))
    if both == in_first == in_second:
        return 1.0
    expected = in_first * in_second / (len(first) * (len(first) - 1) // 2)
    return (both - expected) / ((in_first + in_second) / 2 - expected)


def adjusted_mutual_information(first: np.ndarray, second: np.ndarray) -> float:
    """The information that the labelings share, from 0 for chance to 1 for all of it."""
    cells, rows, columns = _sizes(first, second)
    if len(cells) == len(rows) == len(columns):
        return 1.0
    if {len(rows), len(columns)} & {1, len(first)}:  # every shuffle would give the same table
        return 0.0
    joint, of_rows, of_columns = (entr(s / len(first)).sum() for s in (cells, rows, columns))
    # Mutual information is of_rows + of_columns - joint, and chance changes only the last term.
    by_chance = _expected_joint_entropy(rows, columns)
    return float((by_chance - joint) / (by_chance - (of_rows + of_columns) / 2))


def _sizes(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The filled cells of the contingency table, its row totals and its column totals."""
    cells = np.unique_counts(first * (second.max() + 1) + second).counts
    return cells, np.bincount(first), np.bincount(second)


def _expected_joint_entropy(rows: np.ndarray, columns: np.ndarray) -> float:
    """The mean over all shuffles of the labels. Each cell's count is hypergeometric."""
    n = rows.sum()
    log_factorial = gammaln(np.arange(n + 1) + 1)

    def log_choose(total: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        return log_factorial[total] - log_factorial[chosen] - log_factorial[total - chosen]

    widths, repeats = np.unique_counts(columns)
    entropy = 0.0
    for height, times in zip(*np.unique_counts(rows), strict=True):
        # List every count that a cell can hold, for one column width after another.
        lowest = np.maximum(1, height + widths - n)
        choices = np.minimum(height, widths) - lowest + 1
        count = np.arange(choices.sum()) + np.repeat(lowest + choices - choices.cumsum(), choices)
        width = np.repeat(widths, choices)
        ways = log_choose(width, count) + log_choose(n - width, height - count)
        chance = np.exp(ways - log_choose(n, height))
        entropy += times * np.repeat(repeats, choices) @ (chance * entr(count / n))
    return entropy

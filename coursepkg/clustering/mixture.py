"""Gaussian mixtures that ignore the unit and the origin of the data, and report collapse."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from coursepkg.clustering.em import (
    COVARIANCE_TYPES,
    VARIANCE_FLOOR,
    describe_collapse,
    expect,
    find_collapsed,
    standardise,
)
from coursepkg.clustering.kmeans import (
    as_seed,
    require_distinct,
)
from coursepkg.inputs import as_count, as_points, require_choice
from coursepkg.progress import progress_bar


@dataclass(frozen=True, repr=False, eq=False)
class MixtureFit:
    """A fitted Gaussian mixture, in the units of the data.

    ``covariances`` holds a full matrix per component, whatever the covariance type.
    ``collapsed_components`` have shrunk onto a point, a line or a plane; that inflates
    ``log_likelihood`` (a sum over the points), so ``bic`` and ``aic`` then mean nothing.
    """

    labels: np.ndarray
    responsibilities: np.ndarray
    weights: np.ndarray
    means: np.ndarray
    covariances: np.ndarray
    covariance_type: str
    log_likelihood: float
    bic: float
    aic: float
    collapsed_components: tuple[int, ...]
    converged: bool

    @property
    def collapsed(self) -> bool:
        """Whether any component has collapsed."""
        return bool(self.collapsed_components)

    def __repr__(self) -> str:
        sizes = ", ".join(map(str, np.bincount(self.labels, minlength=len(self.weights))))
        return (
            f"Gaussian mixture, {self.covariance_type} covariances: sizes {sizes}; "
            f"BIC {self.bic:.1f}, AIC {self.aic:.1f}{'; not converged' * (not self.converged)}"
            + describe_collapse(self.collapsed_components)
        )


def fit_mixture(
    X: ArrayLike, k: int, covariance_type: str = "full", n_init: int = 5, seed: int = 0
) -> MixtureFit:
    """Fit scikit-learn's ``GaussianMixture`` to standardised columns; answer in the units of X.

    ``covariance_type`` is ``"full"``, ``"tied"``, ``"diag"`` or ``"spherical"``. The likeliest
    of ``n_init`` starts is kept. Look at ``collapsed`` before you trust the result.
    """
    points = as_points(X)
    k = as_count(k, "k", high=len(points))
    standard, origin, unit = standardise(points, covariance_type)
    require_distinct(standard, k)
    model = GaussianMixture(
        k,
        covariance_type=covariance_type,
        reg_covar=VARIANCE_FLOOR,
        n_init=as_count(n_init, "n_init"),
        random_state=as_seed(seed),
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # reported below
        model.fit(standard)
    columns, covariances = points.shape[1], model.covariances_
    if covariance_type in ("diag", "spherical"):
        covariances = covariances.reshape(k, -1, 1) * np.eye(columns)
    covariances = np.broadcast_to(covariances, (k, columns, columns))
    shares, fit = expect(standard.T.copy(), model.weights_, model.means_, covariances)
    log_likelihood = float(fit - len(points) * np.log(unit).sum())
    pairs = columns * (columns + 1) // 2
    spreads = {"full": k * pairs, "tied": pairs, "diag": k * columns, "spherical": k}
    parameters = spreads[covariance_type] + k * columns + k - 1
    return MixtureFit(
        labels=shares.argmax(axis=0),
        responsibilities=shares.T,
        weights=model.weights_,
        means=model.means_ * unit + origin,
        covariances=covariances * np.outer(unit, unit),
        covariance_type=covariance_type,
        log_likelihood=log_likelihood,
        bic=parameters * float(np.log(len(points))) - 2 * log_likelihood,
        aic=2 * parameters - 2 * log_likelihood,
        collapsed_components=find_collapsed(standard, model.weights_, covariances),
        converged=bool(model.converged_),
    )


def sweep_mixtures(
    X: ArrayLike,
    ks: Iterable[int],
    covariance_types: str | Iterable[str] = ("full",),
    n_init: int = 5,
    seed: int = 0,
) -> pd.DataFrame:
    """Fit a mixture for each covariance type and k, and return a row for each.

    The columns are k, covariance_type, bic, aic, collapsed and converged. Lower scores are
    better. A collapsed fit scores NaN, so ``table.bic.idxmin()`` never picks it.
    """
    points = as_points(X)
    kinds = [covariance_types] if isinstance(covariance_types, str) else list(covariance_types)
    counts = [as_count(k, "k", high=len(points)) for k in ks] if np.iterable(ks) else []
    if not counts or not kinds:
        raise ValueError("There is nothing to sweep; pass ks such as range(1, 7) and a type.")
    for kind in kinds:
        require_choice(kind, "covariance_type", COVARIANCE_TYPES)
    require_distinct(points, max(counts))
    rows = []
    with progress_bar(len(kinds) * len(counts), "Mixtures", "fits") as bar:
        for kind in kinds:
            for k in counts:
                fit = fit_mixture(points, k, kind, n_init, seed)
                scores = (np.nan, np.nan) if fit.collapsed else (fit.bic, fit.aic)
                rows.append((k, kind, *scores, fit.collapsed, fit.converged))
                bar.update()
    columns = ["k", "covariance_type", "bic", "aic", "collapsed", "converged"]
    return pd.DataFrame(rows, columns=columns)

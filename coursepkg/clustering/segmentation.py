"""Segment a photo by Mean-Shift on its L*u*v* colours."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from coursepkg.clustering.mean_shift import MAX_POINTS, counted_mean_shift
from coursepkg.inputs import as_positive

MAX_EXACT_COLOURS = 2_000  # a photo with more is binned
MAX_FINE_BINS = 7_000  # past this, bins are a third of the bandwidth and not a quarter
SRGB_TO_XYZ = np.array(
    [[0.412453, 0.357580, 0.180423], [0.212671, 0.715160, 0.072169], [0.019334, 0.119193, 0.950227]]
)


@dataclass(frozen=True, repr=False, eq=False)
class Palette:
    """A photo as its distinct colours, in ``rgb`` and ``luv``, with their pixel ``counts``.

    ``rgb[colour_of]`` is the photo again.
    """

    rgb: np.ndarray
    luv: np.ndarray
    counts: np.ndarray
    colour_of: np.ndarray

    def __repr__(self) -> str:
        return f"Palette: {len(self.rgb):,} colours in {self.colour_of.size:,} pixels"


@dataclass(frozen=True, repr=False, eq=False)
class Segmentation:
    """A photo in few colours: ``labels`` is height by width, and ``image`` is ``colours[labels]``.

    Each segment has its mean RGB in ``colours`` and its L*u*v* mode in ``modes``, darkest first.
    ``bin_width`` is the side of the cubes that colours were pooled in, or None if they were not.
    """

    labels: np.ndarray
    image: np.ndarray
    colours: np.ndarray
    modes: np.ndarray
    bandwidth: float
    bin_width: float | None
    converged: bool

    @property
    def n_colours(self) -> int:
        """The number of segments."""
        return len(self.colours)

    @property
    def binned(self) -> bool:
        """Whether similar colours were pooled before they climbed."""
        return self.bin_width is not None

    def __repr__(self) -> str:
        pooling = f"binned in cubes of side {self.bin_width:.3g}" if self.binned else "not binned"
        return (
            f"Segmentation, bandwidth {self.bandwidth:.3g}: {self.n_colours:,} "
            f"colour{'s' * (self.n_colours != 1)}; the photo's colours were {pooling}"
            + "; not converged"
            * (not self.converged)
        )


def segment(image: ArrayLike | Palette, bandwidth: float, kernel: str = "flat") -> Segmentation:
    """Cluster a photo's pixels by colour, and paint each with its cluster's mean colour.

    The bandwidth is in L*u*v* units, where black and white are 100 apart. Beyond 2,000 distinct
    colours, those in one cube of a quarter or a third of the bandwidth climb together, from their
    mean. To try several bandwidths, pass ``palette(image)``, which is then prepared only once.
    """
    bandwidth = as_positive(bandwidth, "bandwidth")
    photo = image if isinstance(image, Palette) else palette(image)
    bin_width, bin_of = None, np.arange(len(photo.luv))
    if len(photo.luv) > MAX_EXACT_COLOURS:
        for bin_width in (bandwidth / 4, bandwidth / 3):
            cubes = np.floor(photo.luv / max(bin_width, 0.001)).astype(np.int64)
            bin_of = pd.factorize(cubes @ [1 << 40, 1 << 20, 1])[0]
            if bin_of.max() < MAX_FINE_BINS:
                break
    counts = np.bincount(bin_of, photo.counts)
    if len(counts) > MAX_POINTS:
        raise ValueError(
            f"bandwidth {bandwidth:g} leaves {len(counts):,} colours to climb and the limit is "
            f"{MAX_POINTS:,}; choose a larger one, such as 8."
        )
    bins = _means(photo.luv, photo.counts, bin_of)
    same_place = bin_width / bandwidth if bin_width else None
    fit = counted_mean_shift(bins, counts, bandwidth, kernel, same_place=same_place)
    segment_of = fit.labels[bin_of]
    colours = _means(photo.rgb, photo.counts, segment_of).round().astype(np.uint8)
    labels = segment_of[photo.colour_of]
    painted = colours.take(labels, axis=0)
    return Segmentation(labels, painted, colours, fit.modes, bandwidth, bin_width, fit.converged)


def palette(image: ArrayLike) -> Palette:
    """List the distinct colours of a photo: height by width by RGB, RGBA or nothing (grey).

    Values are whole numbers from 0 to 255, or floats from 0 to 1. Transparency is ignored.
    """
    pixels = np.asarray(image)
    if pixels.ndim == 2:
        pixels = np.stack([pixels] * 3, axis=2)
    if pixels.ndim != 3 or pixels.shape[2] not in (3, 4) or pixels.size == 0:
        raise ValueError(f"image has shape {pixels.shape}; pass an array of height x width x 3.")
    levels = _as_levels(pixels[..., :3]).astype(np.int32)
    codes = levels[..., 0] << 16 | levels[..., 1] << 8 | levels[..., 2]
    colour_of, distinct = pd.factorize(codes.ravel())
    rgb = np.column_stack([distinct >> 16, distinct >> 8 & 255, distinct & 255]).astype(np.uint8)
    return Palette(rgb, rgb_to_luv(rgb), np.bincount(colour_of), colour_of.reshape(codes.shape))


def rgb_to_luv(rgb: ArrayLike) -> np.ndarray:
    """Convert sRGB colours, along the last axis, to CIE L*u*v* under daylight (D65).

    Values are whole numbers from 0 to 255, or floats from 0 to 1.
    """
    levels = _as_levels(np.asarray(rgb))
    if levels.shape[-1:] != (3,):
        raise ValueError(f"rgb has shape {levels.shape}; put red, green and blue on the last axis.")
    signal = np.arange(256) / 255
    light = np.where(signal > 0.04045, ((signal + 0.055) / 1.055) ** 2.4, signal / 12.92)
    xyz = light[levels] @ SRGB_TO_XYZ.T
    y = xyz[..., 1:2]
    lightness = np.where(y > (6 / 29) ** 3, 116 * np.cbrt(y) - 16, (29 / 3) ** 3 * y)
    tint = _chromaticity(xyz) - _chromaticity(SRGB_TO_XYZ.sum(axis=1))
    return np.concatenate([lightness, 13 * lightness * tint], axis=-1)


def _chromaticity(xyz: np.ndarray) -> np.ndarray:
    return xyz[..., :2] * [4, 9] / np.maximum(xyz @ [[1.0], [15.0], [3.0]], 1e-12)  # black has none


def _as_levels(values: np.ndarray) -> np.ndarray:
    top = {"u": 255, "i": 255, "f": 1, "b": 1}.get(values.dtype.kind)
    if top is None or not ((values >= 0) & (values <= top)).all():
        raise ValueError(
            "The colours are out of range; pass whole numbers from 0 to 255 or floats from 0 to 1."
        )
    return values if top == 255 else np.rint(values * 255.0).astype(np.uint8)


def _means(values: np.ndarray, counts: np.ndarray, group_of: np.ndarray) -> np.ndarray:
    sums = np.column_stack([np.bincount(group_of, column * counts) for column in values.T])
    return sums / np.bincount(group_of, counts)[:, None]

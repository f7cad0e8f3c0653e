"""Matplotlib plots. Each takes an optional Axes, ``ax``, and returns the Axes it drew on."""

# Each module lists its public names in __all__.
from coursepkg.plots.scatter import *
from coursepkg.plots.style import *

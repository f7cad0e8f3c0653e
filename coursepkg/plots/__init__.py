"""Matplotlib plots. Each takes an optional Axes, ``ax``, and returns the Axes it drew on."""

# Each module lists its public names in __all__.
from coursepkg.plots.agreement import *
from coursepkg.plots.centres import *
from coursepkg.plots.density import *
from coursepkg.plots.explanation import *
from coursepkg.plots.mixtures import *
from coursepkg.plots.scatter import *
from coursepkg.plots.scores import *
from coursepkg.plots.style import *
from coursepkg.plots.sweeps import *
from coursepkg.plots.valleys import *
from coursepkg.plots.walk import *

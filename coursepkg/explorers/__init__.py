"""Live controls over the plots. End a cell with an explorer to show it."""

# Each module lists its public names in __all__.
from coursepkg.explorers.agreement import *
from coursepkg.explorers.centres import *
from coursepkg.explorers.density import *
from coursepkg.explorers.explorer import Explorer as Explorer
from coursepkg.explorers.mixtures import *
from coursepkg.explorers.ordering import *
from coursepkg.explorers.own_data import *
from coursepkg.explorers.scores import *
from coursepkg.explorers.valleys import *

"""Live controls over the plots. End a cell with an explorer to show it."""

# Each module lists its public names in __all__.
from coursepkg.explorers.explorer import Explorer as Explorer

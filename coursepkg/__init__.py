"""The package behind the clustering course. Use it as ``import coursepkg as cp``."""

import lazy_loader

# The public names are listed in __init__.pyi. Each one is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

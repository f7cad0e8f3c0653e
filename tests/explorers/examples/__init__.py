"""One line of code that builds each explorer. The tests and the benchmark both use them."""

import importlib
import pkgutil

ALL_EXAMPLES = {
    name: code
    for module in pkgutil.iter_modules(__path__)
    for name, code in importlib.import_module(f"{__name__}.{module.name}").EXAMPLES.items()
}

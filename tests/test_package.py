import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import coursepkg as cp
from coursepkg.inputs import as_points


def loaded_by(code):
    report = f"import sys, atexit; atexit.register(lambda: print(*sys.modules)); {code}"
    done = subprocess.run([sys.executable, "-c", report], capture_output=True, check=True)
    return set(done.stdout.decode().split())


def test_help_imports_nothing_heavy():
    loaded = loaded_by("from coursepkg.cli import main; main(['--help'])")
    assert not loaded & {"numpy", "pandas", "nbformat", "IPython"}


def test_computing_imports_no_drawing():
    loaded = loaded_by("import coursepkg as cp; cp.suggest, cp.sweep_xi, cp.mean_shift, cp.segment")
    assert "numpy" in loaded and not loaded & {"matplotlib", "ipywidgets"}


def test_numbers_held_as_objects_are_still_numbers():
    assert as_points(pd.DataFrame([[1, 2.5]], dtype=object)).tolist() == [[1, 2.5]]


def test_the_bundled_data_is_whole():
    cities, gauges = cp.datasets.world_cities(), cp.datasets.river_gauges()
    assert (len(cities), len(gauges), len(cp.datasets.penguins())) == (34_006, 1332, 342)
    assert cities.notna().all(axis=None)
    assert gauges["site_no"].str.startswith("0").any()


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([], "is empty"),
        ([[1, 2], [3]], "differ in length"),
        (["one", "two"], "holds text"),
        ([1, np.inf], "infinite value in row 1"),
        (np.zeros((2, 2, 2)), "3 dimensions"),
        (pd.DataFrame({"mass": [1, None]}, dtype="Int64"), "missing value .* column 'mass'"),
        (pd.DataFrame({"name": ["a"], "mass": [1]}), "text or dates in 'name'"),
    ],
)
def test_bad_points_are_refused_with_the_cause(X, cause):
    with pytest.raises(ValueError, match=cause):
        as_points(X)

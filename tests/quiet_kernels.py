"""A pytest plugin that makes notebooks behave the same on a busy machine."""

import os

import pytest

os.environ.setdefault("OMP_NUM_THREADS", "1")  # as `coursepkg start` does


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.path.suffix == ".ipynb":
        os.environ["TQDM_DISABLE"] = "1"  # a bar shows only when work is slow
    else:
        os.environ.pop("TQDM_DISABLE", None)

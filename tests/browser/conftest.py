import os

import pytest

from tests.browser.lab import CHROMIUM, running_lab


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running

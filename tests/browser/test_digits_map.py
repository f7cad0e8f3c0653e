"""The digits map answers the pointer and the keyboard, with no kernel."""

import io
import re

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

import coursepkg as cp

DIGITS = load_digits()
CLUSTERS = (DIGITS.target + 3) % 10
XY = PCA(2).fit_transform(DIGITS.data)
CELL = """
import coursepkg as cp
from sklearn.datasets import load_digits
X, digit = load_digits(return_X_y=True)
cp.explorers.digits_map(X, digit, (digit + 3) % 10)
"""


@pytest.fixture(scope="module")
def cell(lab):
    (cell,) = lab.run_cells(CELL)
    cell.get_by_role("application").scroll_into_view_if_needed()
    lab.page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    return cell


def pixels(locator):
    return np.asarray(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"), dtype=int)


def row_shown(cell):
    return int(re.search(r"row (\d+)", cell.get_by_role("status").inner_text())[1])


@pytest.mark.parametrize("panel", [0, 1])
def test_pointing_at_a_dot_shows_its_image_digit_and_cluster(lab, cell, panel):
    # Find the lowest dot by its colour on the screen. PCA says which image it must be.
    row = XY[:, 1].argmin()
    picture = cell.get_by_role("application")
    picture.press("PageDown")  # moves the rings off it
    shade = ImageColor.getrgb(cp.plots.colour(DIGITS.target[row]))
    matches = np.abs(pixels(picture) - shade).max(axis=2) < 40
    middle = matches.shape[1] // 2
    y, x = np.argwhere(np.split(matches, [middle], axis=1)[panel])[-1]
    picture.hover(position={"x": int(x) + panel * middle, "y": int(y)})

    words = f"digit {DIGITS.target[row]} cluster {CLUSTERS[row]} row {row}"
    expect(cell.get_by_role("status")).to_have_text(words)
    ink = 16 * (1 - pixels(cell.locator(".digits-image"))[6:96:12, 6:96:12, 0] / 255)
    assert np.array_equal(ink.round(), DIGITS.images[row])


def test_the_keyboard_moves_from_dot_to_dot(lab, cell):
    lab.page.mouse.move(0, 0)
    cell.get_by_role("application").focus()
    for key, axis, sign in ("Up", 1, 1), ("Right", 0, 1), ("Down", 1, -1), ("Left", 0, -1):
        before = row_shown(cell)
        lab.page.keyboard.press(f"Arrow{key}")
        assert sign * (XY[row_shown(cell), axis] - XY[before, axis]) > 0
    before = row_shown(cell)
    lab.page.keyboard.press("PageDown")
    assert row_shown(cell) == before + 1


def test_the_words_are_readable_in_the_dark_theme(lab, cell):
    lab.use_theme("Dark")
    try:
        words = pixels(cell.get_by_role("status"))
    finally:
        lab.use_theme("Light")
    assert np.median(words) > 240 and words.min() < 80

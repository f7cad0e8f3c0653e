import numpy as np
import pytest
from sklearn.datasets import load_sample_image
from sklearn.metrics import adjusted_rand_score

import coursepkg as cp
from coursepkg.clustering.segmentation import palette, rgb_to_luv

FLAG = np.uint8([[[250, 0, 0], [254, 0, 0], [0, 0, 90]]] * 2)


def test_luv_agrees_with_scikit_image():
    from_rgb2luv = {  # scikit-image 0.26.0
        (255, 0, 0): (53.241, 175.014, 37.756),
        (0, 255, 0): (87.735, -83.078, 107.399),
        (0, 0, 255): (32.296, -9.405, -130.337),
        (128, 128, 128): (53.585, 0, 0.004),
        (3, 7, 2): (1.587, -0.674, 1.161),
        (200, 150, 40): (65.159, 41.445, 62.042),
    }
    assert np.allclose(rgb_to_luv(list(from_rgb2luv)), list(from_rgb2luv.values()), atol=0.02)
    assert np.allclose(rgb_to_luv([(0, 0, 0), (255, 255, 255)]), [(0, 0, 0), (100, 0, 0)])


@pytest.mark.parametrize(
    "image", [FLAG, FLAG / 255, FLAG.tolist(), np.dstack([FLAG, np.full((2, 3), 255)])]
)
def test_few_colours_are_not_binned_in_any_format(image):
    result = cp.segment(image, 10)
    assert result.labels.tolist() == [[1, 1, 0]] * 2
    assert result.image[0].tolist() == [[252, 0, 0], [252, 0, 0], [0, 0, 90]]
    assert "2 colours; the photo's colours were not binned" in repr(result)


def test_a_grey_image():
    assert cp.segment([[0, 2], [200, 202]], 10).image[..., 0].tolist() == [[1, 1], [201, 201]]


def test_a_full_photo_is_binned_and_says_so():
    photo = load_sample_image("flower.jpg")
    colours = palette(photo)
    fine, coarse = cp.segment(colours, 12), cp.segment(colours, 24)
    assert np.array_equal(colours.rgb[colours.colour_of], photo)
    assert fine.labels.shape == photo.shape[:2]
    assert len(np.unique(fine.labels)) == fine.n_colours > coarse.n_colours > 1
    assert "binned in cubes of side 6" in repr(coarse)


def test_binning_stays_close_to_climbing_every_pixel():
    photo = load_sample_image("china.jpg")[::6, ::6]
    binned = cp.segment(photo, 16)
    exact = cp.mean_shift(rgb_to_luv(photo).reshape(-1, 3), 16, "flat")
    assert binned.binned
    assert adjusted_rand_score(exact.labels, binned.labels.ravel()) > 0.9


@pytest.mark.parametrize(
    ("image", "message"),
    [(FLAG * 1.0, "0 to 1"), (FLAG * np.nan, "0 to 1"), ([1, 2], "height"), ("a.jpg", "height")],
)
def test_bad_images_are_explained(image, message):
    with pytest.raises(ValueError, match=message):
        cp.segment(image, 10)

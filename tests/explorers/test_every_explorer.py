"""Move every control of every explorer."""

import base64
import inspect
import io

import ipywidgets as widgets
import numpy as np
import pytest
from PIL import Image

import coursepkg as cp
from tests.explorers.examples import ALL_EXAMPLES


def positions(control):
    if isinstance(control, widgets.SelectMultiple):
        return [control.options[:1], control.options[:2]]
    if hasattr(control, "options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    if isinstance(control, widgets.FloatLogSlider):
        return control.base ** np.linspace(control.min, control.max, 3)
    if hasattr(control, "min"):
        return [type(control.value)(value) for value in np.linspace(control.min, control.max, 3)]
    return [not control.value]


def test_every_explorer_has_an_example():
    public = {name for name, item in vars(cp.explorers).items() if inspect.isfunction(item)}
    assert public == set(ALL_EXAMPLES)


@pytest.mark.parametrize("name", ALL_EXAMPLES)
def test_every_control_redraws(name):
    explorer = eval(ALL_EXAMPLES[name], {"cp": cp, "np": np})
    bundle, _ = explorer._repr_mimebundle_()
    assert np.ptp(Image.open(io.BytesIO(base64.b64decode(bundle["image/png"])))) > 100

    for control_name, control in getattr(explorer, "controls", {}).items():
        start, frames = control.value, {explorer.image.value}
        for value in positions(control):
            control.value = value
            assert explorer.labels.dtype.kind == "i"  # raises if the frame was refused
            frames.add(explorer.image.value)
        assert len(frames) > 1, f"{control_name} changes nothing"
        control.value = start

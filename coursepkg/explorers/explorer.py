"""The widget behind every explorer: controls, a picture, and a sentence on what it shows."""

import base64
import html
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np
from traitlets import Unicode

from coursepkg.explorers.canvas import Canvas
from coursepkg.inputs import NOISE
from coursepkg.plots.style import SIZE

FEW_POINTS = 3000  # with more, a slider that refits waits until it is let go


class View(NamedTuple):
    """What a frame shows: in words, and as one label per point."""

    summary: str
    labels: np.ndarray


class _Picture(widgets.Image):
    # An Image has no alt text, so screen readers use its tooltip, which needs this to exist.
    description = Unicode("").tag(sync=True)


class Explorer(widgets.VBox):
    """Controls over a plot. Read ``labels``, ``values`` or ``summary`` in a later cell.

    ``draw(*axes, **values)`` draws a frame and returns its View. It is quick as long as the axes'
    limits and titles stay the same. ``backdrop(*axes)`` draws what never changes, once.
    ``play`` names a step slider to put a play button beside.
    """

    def __init__(
        self,
        draw: Callable[..., View],
        controls: dict[str, widgets.Widget],
        alt: str,
        *,
        panels: int | tuple[float, ...] = 2,
        size: tuple[float, float] = SIZE,
        backdrop: Callable[..., object] | None = None,
        play: str | None = None,
    ) -> None:
        self.controls, self.alt, self._draw = controls, alt, draw
        self.canvas = Canvas(panels, size)
        if backdrop:
            backdrop(*self.canvas.axes)
        self._view: View | ValueError = self._redraw()
        self.image = _Picture(value=self._jpeg(), format="jpeg", tooltip=alt)
        self.image.layout.align_self = "flex-start"  # at its own size, not stretched
        self._words = widgets.HTML(_status(self.summary))

        row = list(controls.values())
        if play:
            row.insert(list(controls).index(play), _play_button(controls[play]))
        for control in controls.values():
            control.observe(self._refresh, "value")
        super().__init__([widgets.Box(row, layout={"flex_flow": "wrap"}), self._words, self.image])

    @property
    def values(self) -> dict[str, Any]:
        """Where each control stands."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def labels(self) -> np.ndarray:
        """The labels that the picture shows."""
        if isinstance(self._view, ValueError):
            raise self._view
        return self._view.labels.copy()

    @property
    def summary(self) -> str:
        """The sentence above the picture."""
        if isinstance(self._view, ValueError):
            return f"Cannot draw this: {self._view}"
        return self._view.summary

    def set(self, **values: Any) -> None:
        """Move controls from code, as in ``explorer.set(cutoff=0.9)``."""
        for name, value in values.items():
            if name not in self.controls:
                raise ValueError(f"No control is called {name!r}; use {', '.join(self.controls)}.")
            control = self.controls[name]
            if hasattr(control, "min"):  # a slider would silently stop at its end
                ends = [control.min, control.max]
                low, high = (
                    [control.base**end for end in ends] if hasattr(control, "base") else ends
                )
                if not low <= value <= high:
                    raise ValueError(
                        f"{name} is {value}; its slider runs from {low:g} to {high:g}."
                    )
            control.value = value

    def _redraw(self) -> View:
        return self.canvas.redraw(partial(self._draw, **self.values))

    def _jpeg(self) -> bytes:
        """JPEG encodes several times faster than PNG, and at this quality looks the same."""
        return self.canvas.picture("jpeg", quality=92, subsampling=0)

    def _refresh(self, _change: object) -> None:
        try:
            self._view = self._redraw()
            self.image.value = self._jpeg()
        except ValueError as refusal:  # raised from a callback, it would go unseen
            self._view = refusal
        self._words.value = _status(self.summary)

    def __repr__(self) -> str:
        return f"{self.alt} {self.summary}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict, dict]:
        """Add a still picture, for a saved notebook that is read without a kernel."""
        bundle = super()._repr_mimebundle_(**options)
        still = base64.b64encode(self.canvas.picture("png")).decode()
        bundle |= {"image/png": still, "text/plain": repr(self)}
        return bundle, {"image/png": {"alt": repr(self)}}


def slider(
    description: str,
    value: float,
    low: float,
    high: float,
    step: float = 1,
    *,
    log: bool = False,
    width: int = 430,
) -> widgets.Widget:
    """A slider, of whole numbers if all four are ints. With ``log``, ``step`` is a power of ten."""
    look = {
        "description": description,
        "style": {"description_width": "initial"},
        "layout": {"width": f"{width}px"},
    }
    if log:
        low, start, high = np.log10([low, value, high])
        low = start - step * np.floor((start - low) / step)  # or the browser would move the start
        return widgets.FloatLogSlider(value, min=low, max=high, step=step, **look)
    if all(isinstance(number, int) for number in (value, low, high, step)):
        return widgets.IntSlider(value, low, high, step, **look)
    decimals = len(np.format_float_positional(step, precision=3, fractional=False).split(".")[1])
    digits = f".{decimals}f"
    return widgets.FloatSlider(value, min=low, max=high, step=step, readout_format=digits, **look)


def round_step(span: float, at_least: int) -> float:
    """The largest power of ten that divides the span into at least this many steps."""
    return float(10 ** np.floor(np.log10(span / at_least)))


def choice(description: str, options: list[str], value: str | None = None) -> widgets.Dropdown:
    """A drop-down list, which starts at ``value`` or else its first option."""
    look = {"style": {"description_width": "initial"}, "layout": {"width": "auto"}}
    return widgets.Dropdown(
        options=options, value=value or options[0], description=description, **look
    )


def count_in_words(labels: np.ndarray) -> str:
    """For example "3 clusters; 86 of 1,000 points (8.6%) are noise"."""
    sizes = np.bincount(labels - NOISE)
    count, noise = np.count_nonzero(sizes[1:]), sizes[0]
    found = {0: "No clusters", 1: "1 cluster"}.get(int(count), f"{count:,} clusters")
    if noise == 0:
        return f"{found}; no noise."
    verb = "is" if noise == 1 else "are"
    return f"{found}; {noise:,} of {len(labels):,} points ({noise / len(labels):.1%}) {verb} noise."


def _status(words: str) -> str:
    return f'<div role="status" style="line-height:1.5">{html.escape(words)}</div>'


def _play_button(steps: widgets.IntSlider) -> widgets.Play:
    button = widgets.Play(value=steps.value, min=steps.min, max=steps.max, interval=500)
    widgets.jslink((steps, "value"), (button, "value"))
    widgets.dlink((steps, "max"), (button, "max"))
    return button

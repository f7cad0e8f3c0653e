"""A figure that redraws quickly.

Drawing axes, ticks and labels takes most of Matplotlib's time. So they are drawn once and kept as
pixels, and each frame paints only its own lines and dots over them.
"""

import io
from collections.abc import Callable
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from coursepkg.plots.style import add_panels


class Canvas:
    def __init__(self, widths: int | tuple[float, ...], size: tuple[float, float]) -> None:
        self.figure = Figure(size, dpi=100, facecolor="white", layout="constrained")
        self.axes = add_panels(self.figure, widths)
        self._agg = FigureCanvasAgg(self.figure)
        self._laid_out = False
        self._moving: list[Artist] = []
        self._background: Any = None
        self._background_state: list[tuple] = []

    def redraw(self, draw: Callable[..., Any]) -> Any:
        """Replace the last frame by what ``draw(*axes)`` draws, and pass on its answer."""
        for artist in self._moving:
            artist.remove()
        fixed = set(self._artists())
        try:
            answer = draw(*self.axes)
        finally:
            self._moving = [artist for artist in self._artists() if artist not in fixed]
        if not self._laid_out:
            self._lay_out()
            return self.redraw(draw)
        self._paint()
        return answer

    def picture(self, file_format: str, **options: Any) -> bytes:
        """The current frame as an image file."""
        size = self._agg.get_width_height()
        image = Image.frombuffer("RGBX", size, self._agg.buffer_rgba(), "raw", "RGBX", 0, 1)
        file = io.BytesIO()
        image.convert("RGB").save(file, file_format, **options)
        return file.getvalue()

    def _lay_out(self) -> None:
        """Place the panels once, as if each filled its space. They then stay put."""
        aspects = [ax.get_aspect() for ax in self.axes]
        for ax in self.axes:
            ax.set_aspect("auto")
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        for ax, aspect in zip(self.axes, aspects, strict=True):
            ax.set_aspect(aspect)
        self._laid_out = True

    def _artists(self) -> list[Artist]:
        artists: list[Artist] = []
        for ax in self.axes:
            artists += [*ax.images, *ax.collections, *ax.patches, *ax.lines, *ax.texts, *ax.artists]
            artists += filter(None, [ax.get_legend()])
        return artists

    def _paint(self) -> None:
        state = [_appearance(ax) for ax in self.axes]
        if state != self._background_state:
            for artist in self._moving:
                artist.set_visible(False)
            self._agg.draw()
            for artist in self._moving:
                artist.set_visible(True)
            self._background = self._agg.copy_from_bbox(self.figure.bbox)
            self._background_state = state
        self._agg.restore_region(self._background)
        for artist in sorted(self._moving, key=Artist.get_zorder):
            self.figure.draw_artist(artist)


def _appearance(ax: Axes) -> tuple:
    """What the kept pixels of a panel depend on."""
    ticks = [getattr(axis.get_major_locator(), "locs", ()) for axis in (ax.xaxis, ax.yaxis)]
    words = ax.get_title(), ax.get_xlabel(), ax.get_ylabel()
    return ax.get_xlim(), ax.get_ylim(), ax.get_aspect(), *words, *map(tuple, ticks)

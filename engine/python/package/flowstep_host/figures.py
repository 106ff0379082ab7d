"""A Matplotlib backend that sends figures to the window, and never blocks."""
import io
import itertools
from typing import Any, Optional

import matplotlib
from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import FigureCanvasAgg

import _flowstep as native

_numbers = itertools.count(1)


class FigureCanvas(FigureCanvasAgg):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._number = next(_numbers)  # Matplotlib uses its own again after closing a figure.

    def draw_idle(self) -> None:
        """Drawing waits for `show`."""

    def start_event_loop(self, timeout: float = 0) -> None:
        if timeout > 0:
            super().start_event_loop(timeout)

    def send(self) -> None:
        picture = io.BytesIO()
        self.figure.savefig(picture, format="png")
        titles = [axes.get_title() for axes in self.figure.axes if axes.get_title()]
        title = titles[0] if len(titles) == 1 else f"Figure {self._number}"
        native.report_figure(native.FigureDrawn(figure=self._number, title=title, png=picture.getvalue()))


def show(*, block: Optional[bool] = None) -> None:
    if native.is_recording():
        for manager in Gcf.get_all_fig_managers():
            manager.canvas.send()
    # A blocking show returns when the user has closed the figures.
    if block or (block is None and not matplotlib.is_interactive()):
        Gcf.destroy_all()

"""A drill's figure, drawn in characters."""

from gvd_quiz.render.plot.view import PlotView

__all__ = ["PlotView"]

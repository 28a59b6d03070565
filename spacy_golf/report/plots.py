"""Plots as SVG. Labels of senses stay out of them: a browser has fonts for more scripts."""

import io
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import Any, NamedTuple

import numpy

from ..extras import require
from ..scoring.calibration import Bin

_PERPLEXITY = 30
MIN_TSNE_POINTS = 5


class Curve(NamedTuple):
    name: str
    settings: Sequence[float]
    scores: Sequence[Sequence[float]]
    """For each setting, the score of each run."""


def require_plotting() -> None:
    require("matplotlib", "plot")
    require("sklearn", "plot")


def colours(count: int) -> list[str]:
    matplotlib = require("matplotlib", "plot")
    paired = matplotlib.colormaps["tab20"].colors
    palette = [matplotlib.colors.to_hex(colour) for colour in paired[::2] + paired[1::2]]
    return [palette[n % len(palette)] for n in range(count)]


def tsne(vectors: numpy.ndarray) -> numpy.ndarray:
    perplexity = min(_PERPLEXITY, (len(vectors) - 1) / 3)
    # PCA, the default start, fails on vectors that are all alike.
    manifold = require("sklearn.manifold", "plot")
    projection = manifold.TSNE(perplexity=perplexity, init="random", random_state=0)
    return projection.fit_transform(vectors)


def scatter_plot(points: numpy.ndarray, point_colours: Sequence[str]) -> str:
    figure = _figure(5, 4)
    axes = figure.subplots()
    axes.scatter(*points.T, c=point_colours, s=14, linewidths=0, alpha=0.85)
    axes.set_axis_off()
    return _svg(figure)


def calibration_plot(bins: Sequence[Bin]) -> str:
    figure = _figure(4, 4)
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="grey", linestyle="--", linewidth=1)
    axes.plot([b.confidence for b in bins], [b.accuracy for b in bins], marker="o", clip_on=False)
    axes.set(xlabel="Confidence", ylabel="Accuracy", xlim=(0, 1), ylim=(0, 1))
    return _svg(figure)


def sweep_plot(panels: dict[str, list[Curve]], split: str) -> str:
    figure = _figure(3.2 * len(panels), 3.4)
    row = figure.subplots(1, len(panels), squeeze=False, sharey=True)[0]
    for axes, (name, curves) in zip(row, panels.items(), strict=True):
        for curve in curves:
            positions = range(len(curve.settings))
            errors = [stdev(runs) if len(runs) > 1 else 0 for runs in curve.scores]
            means = [fmean(runs) for runs in curve.scores]
            axes.errorbar(positions, means, errors, marker="o", capsize=3, label=curve.name)
            axes.set_xticks(positions, curve.settings)
        axes.set_xlabel(name, parse_math=False)
    row[0].set_ylabel(f"Percent on {split}")
    figure.legend(*row[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    return _svg(figure)


def _figure(width: float, height: float) -> Any:
    return require("matplotlib.figure", "plot").Figure((width, height), layout="constrained")


def _svg(figure: Any) -> str:
    buffer = io.StringIO()
    figure.savefig(buffer, format="svg", metadata={"Date": None})
    return buffer.getvalue()

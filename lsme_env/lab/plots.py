"""Pictures of learners beside people."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from lsme_env.lab.design import Finding
from lsme_env.lab.summary import Result, cell_names, interval
from lsme_env.palette import FAINT, INK, PAPER, SERIES

STYLE: Any = {
    "text.parse_math": False,
    "font.size": 10,
    "text.color": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.facecolor": PAPER,
    "figure.facecolor": PAPER,
    "figure.constrained_layout.use": True,
    "savefig.dpi": 130,
}
_MOST_CELLS = 24


def draw_study(path: Path, title: str, results: Sequence[Result], swept: str | None) -> None:
    """Each cell's means and intervals, or with a sweep, a curve for each cell."""
    names = dict(list(cell_names(one.cell for one in results).items())[:_MOST_CELLS])
    learners = list(dict.fromkeys(one.learner for one in results))
    styles = {
        name: {"color": SERIES[i % len(SERIES)], "label": f" {name}"} for i, name in enumerate(learners)
    }
    shown = [one for one in results if one.cell in names]
    with rc_context(STYLE):
        figure = _curves(shown, names, styles, swept) if swept else _dots(shown, names, styles)
        width = figure.get_figwidth()
        figure.suptitle(
            textwrap.fill(title, int(10 * width)), x=0.01, ha="left", fontsize=12, fontweight="bold"
        )
        marks = {
            label: mark
            for axes in figure.axes
            for mark, label in zip(*axes.get_legend_handles_labels(), strict=True)
        }
        labels = sorted(marks, key=lambda label: label[1:] not in learners)
        figure.legend([marks[label] for label in labels], labels, loc="outside right center", frameon=False)
        sources = dict.fromkeys(
            finding.source
            for one in shown
            for finding in (one.findings if swept == "vocabulary" else one.overall)
        )
        notes = ["Bars are 95% intervals.", *(f"People: {source}." for source in sources if source)]
        if len(shown) < len(results):
            notes.append(f"These are the first {_MOST_CELLS} cells: summary.csv has all.")
        figure.supxlabel(
            textwrap.fill(" ".join(notes), int(15 * width)), x=0.01, ha="left", fontsize=8, color=FAINT
        )
        figure.savefig(path, format="png")


def _dots(results: Sequence[Result], names: dict[tuple, list[str]], styles: dict[str, Any]) -> Figure:
    step = max(1.4, 0.17 * (len(styles) + 1))
    figure = Figure((max(6.4, 2.8 + step * len(names)), 4.8))
    axes, cells, gap = figure.subplots(), list(names), min(0.2, 0.72 / (len(styles) + 1))
    for one in results:
        x, place = cells.index(one.cell), list(styles).index(one.learner)
        _mark(
            axes,
            x + gap * (place + 1 - len(styles) / 2),
            one.mean,
            one.interval,
            marker="o",
            **styles[one.learner],
        )
        if place == 0:
            axes.hlines(one.chance, x - 0.42, x + 0.42, FAINT, "dotted", label=" chance")
            for finding in one.overall:
                _people(axes, x - gap * len(styles) / 2, finding, one.chance)
    labels = [
        "\n".join(textwrap.fill(textwrap.shorten(part, 40), 17) for part in parts) for parts in names.values()
    ]
    axes.set_xticks(range(len(cells)), labels)
    axes.set_xlim(-0.6, len(cells) - 0.4)
    _scaled(axes).set_ylabel("Target chosen")
    return figure


def _curves(
    results: Sequence[Result], names: dict[tuple, list[str]], styles: dict[str, Any], swept: str
) -> Figure:
    columns = min(len(names), 2 if len(names) == 4 else 3)
    rows = -(-len(names) // columns)
    figure = Figure((max(6.4, 2 + 3.2 * columns), 1.4 + 2.9 * rows))
    for index, (cell, parts) in enumerate(names.items()):
        axes, here = (
            figure.add_subplot(rows, columns, index + 1),
            [one for one in results if one.cell == cell],
        )
        for learner, style in styles.items():
            points = sorted(
                (one.value or 0, one.mean, one.interval or (one.mean,) * 2)
                for one in here
                if one.learner == learner
            )
            values, means, intervals = zip(*points, strict=True)
            axes.plot(values, means, marker="o", markersize=4, **style)
            lows, highs = zip(*intervals, strict=True)
            axes.fill_between(values, lows, highs, color=style["color"], alpha=0.15, linewidth=0)
        axes.axhline(chance := here[0].chance, color=FAINT, linestyle="dotted", label=" chance")
        by_vocabulary = [one for one in here[0].findings if one.vocabulary and swept == "vocabulary"]
        for finding in by_vocabulary or here[0].overall:
            if (level := finding.level(chance)) is not None:
                span, line = (
                    finding.vocabulary or (values[0], values[-1]),
                    "-" if finding.who == "children" else "--",
                )
                axes.plot(span, (level, level), line, color=INK, label=f" {finding.who}")
        axes.set(title=textwrap.fill(", ".join(parts), 34), xlabel=swept)
        _scaled(axes).set_ylabel("" if index % columns else "Target chosen")
    return figure


def _people(axes: Axes, x: float, finding: Finding, chance: float) -> None:
    style: dict[str, Any] = {"color": INK, "markerfacecolor": INK if finding.who == "children" else PAPER}
    if (level := finding.level(chance)) is not None:
        bounds = interval(level, finding.sd, finding.n)
        _mark(axes, x, level, bounds, marker="D", label=f" {finding.who}", **style)
    else:
        is_above = finding.direction == "above chance"
        label = f" {finding.who}:\n {finding.direction}"
        axes.plot(
            x, chance + 0.03 * is_above, marker="^" if is_above else "s", linestyle="", label=label, **style
        )


def _mark(axes: Axes, x: float, y: float, bounds: tuple[float, float] | None, **style: Any) -> None:
    axes.vlines(x, *bounds or (y, y), style["color"])
    axes.plot(x, y, linestyle="", **style)


def _scaled(axes: Axes) -> Axes:
    axes.set_ylim(-0.03, 1.04)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return axes

"""The plot of a training run."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

_POINTS = 25
SCORES = {
    "sa": ("SA", "n_objects", "#1f6fb2"),
    "lsa": ("LSA", "n_way", "#c8553d"),
    "f1": ("F1", "", "#1c8a4c"),
}
"""Each one's label, the size that sets its chance level if one does, and its colour."""


def curve(scores: Mapping[str, list[tuple[int, float]]], sizes: dict[str, int] | None) -> Figure:
    """From each of `SCORES`' steps and values, by episode."""
    figure = Figure((6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    for name, (label, size, colour) in SCORES.items():
        if episodes := scores[name]:
            groups = np.array_split(np.array(episodes), max(1, min(_POINTS, len(episodes) // 16)))
            steps, means = np.array([group.mean(axis=0) for group in groups]).T
            errors = np.array([1.96 * group[:, 1].std() / len(group) ** 0.5 for group in groups])
            axes.plot(steps, 100 * means, ".-", color=colour, label=label)
            axes.fill_between(
                steps, 100 * (means - errors), 100 * (means + errors), color=colour, alpha=0.15, lw=0
            )
            if sizes and size:
                axes.axhline(100 / sizes[size], color=colour, linestyle=":", label=f"{label} by chance")
    axes.set(xlabel="Steps", ylabel="Percent, with 95% intervals", xlim=(0, None), ylim=(0, 100))
    axes.set_title("Training episodes, with sampled actions")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    if axes.lines:
        figure.legend(frameon=False, ncols=4, loc="outside lower center")
    return figure

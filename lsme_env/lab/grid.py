"""Every learner against every human result, as a table and a picture."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from lsme_env.lab.plots import STYLE
from lsme_env.lab.summary import NEAR, Result, cell_names
from lsme_env.palette import FAINT, INK

_HIT, _HIGH, _LOW = "#bfe3cb", "#f7d9bd", "#cfdcf2"


class Line(NamedTuple):
    """One human result."""

    study: str
    cell: str
    people: str
    chance: float
    scores: dict[str, tuple[float, str]]
    """By learner, its mean, and "" if that matches, or else "↑" or "↓"."""


def grid_lines(studies: Mapping[str, Sequence[Result]]) -> list[Line]:
    lines = []
    for study, results in studies.items():
        compared = [one for one in results if one.overall]
        for cell, parts in cell_names(one.cell for one in compared).items():
            here = [one for one in compared if one.cell == cell]
            for finding in here[0].overall:
                level, chance = finding.level(here[0].chance), here[0].chance
                mark = chance + NEAR * (finding.direction == "above chance") if level is None else level
                scores = {
                    one.learner: (one.mean, "" if one.matches(finding) else "↑" if one.mean > mark else "↓")
                    for one in here
                }
                name = ", ".join(parts + [finding.who] * (len(here[0].overall) > 1))
                people = str(finding.direction).split()[0] if level is None else f"{100 * level:.0f}"
                lines.append(Line(study, name, people, chance, scores))
    return lines


def grid_table(lines: Sequence[Line]) -> str:
    """In Markdown, with matches in bold."""
    learners = list(lines[0].scores)
    rows = [
        ["Study", "Cell", "Chance", "People", *(f"`{name}`" for name in learners)],
        ["---"] * (4 + len(learners)),
    ]
    for line in lines:
        scores = (
            f"{100 * mean:.0f} {miss}" if miss else f"**{100 * mean:.0f}**"
            for mean, miss in line.scores.values()
        )
        rows.append([f"`{line.study}`", line.cell, f"{100 * line.chance:.0f}", line.people, *scores])
    rows.append([f"Matches, of {len(lines)}", "", "", "", *(str(_matches(lines, name)) for name in learners)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def draw_grid(path: Path, lines: Sequence[Line]) -> None:
    learners = list(lines[0].scores)
    with rc_context(STYLE):
        figure = Figure((6.6 + 0.8 * len(learners), 1.6 + 0.27 * len(lines)))
        axes = figure.add_axes((0.01, 0.01, 0.98, 0.98))
        axes.set(xlim=(-8.2, len(learners) - 0.4), ylim=(len(lines) + 2.6, -3.2))
        axes.axis("off")
        axes.text(
            -8.1,
            -2.4,
            "Learners against people: how often the target is chosen, in percent",
            size=12,
            weight="bold",
        )
        for x, name in enumerate(["chance", "people", *learners], -2):
            axes.text(x, -0.7, name.replace("-", "-\n").replace(":", ":\n"), ha="center", va="bottom", size=9)
        for y, line in enumerate(lines):
            if y == 0 or line.study != lines[y - 1].study:
                axes.text(-8.1, y, line.study, va="center", size=9, weight="bold")
                axes.axhline(y - 0.5, color=FAINT, linewidth=0.6)
            axes.text(-5.75, y, line.cell, va="center", size=9)
            axes.text(-2, y, f"{100 * line.chance:.0f}", ha="center", va="center", color=FAINT)
            axes.text(-1, y, line.people, ha="center", va="center", weight="bold")
            for x, (mean, miss) in enumerate(line.scores.values()):
                axes.add_patch(
                    Rectangle(
                        (x - 0.48, y - 0.45), 0.96, 0.9, color={"": _HIT, "↑": _HIGH, "↓": _LOW}[miss], lw=0
                    )
                )
                axes.text(x, y, f"{100 * mean:.0f}{miss}", ha="center", va="center", color=INK)
        axes.axhline(len(lines) - 0.5, color=FAINT, linewidth=0.6)
        axes.text(-8.1, len(lines) + 0.1, f"Matches, of {len(lines)}", va="center", size=9, weight="bold")
        for x, name in enumerate(learners):
            axes.text(
                x, len(lines) + 0.1, str(_matches(lines, name)), ha="center", va="center", weight="bold"
            )
        note = (
            f"Green is within {100 * NEAR:.0f} points of people. Where only a direction is known, 'near' is that close "
            "to chance, and 'above' is further above it.\nArrows mark misses. Each study's own plot and summary name "
            "the source of its figures."
        )
        axes.text(-8.1, len(lines) + 1.6, note, va="center", size=8, color=FAINT)
        figure.set_layout_engine("none")
        figure.savefig(path, format="png")


def _matches(lines: Sequence[Line], learner: str) -> int:
    return sum(not line.scores[learner][1] for line in lines)

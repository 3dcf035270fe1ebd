"""The reproduction as a page of tables, and a plot for each."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from lsme_env.agents.reproduction.runner import Outcome, Plan, Runner
from lsme_env.agents.reproduction.tables import Row, Run, Table, tables
from lsme_env.metrics import Estimate
from lsme_env.scenes.errors import UserError, check_choice
from lsme_env.scenes.files import atomic, listed

_METRICS = {"lsa": "LSA", "sa": "SA", "support_miou": "Support mIoU", "query_miou": "Query mIoU"}
_USUAL: dict[str, object] = {"objects": "toys", "split": "test"}
_OURS, _THEIRS = "#1f6fb2", "#c8553d"
_PREFACE = """# The LSME paper's experiments

Scores are in percent, with 95% intervals over episodes. Beside each is the figure from Thai et al., *Low-shot Object
Learning with Mutual Exclusivity Bias* (NeurIPS 2023), which was measured on other scenes and is context only.
"""

Outcomes = Mapping[Run, Outcome]


def reproduce(plan: Plan, out: Path, only: Sequence[str] = ()) -> str:
    """Play what is not yet in `out`, write `report.md` and the plots there, and return the report."""
    every = tables(co3d=bool(plan.co3d))
    for name in only:
        check_choice("--only", name, *every)
    if out.is_dir() and listed(out) and not (out / "runs").is_dir():
        raise UserError(f"{out} holds other files: choose a new or empty --out")
    runner = Runner(plan, out / "runs")
    chosen = {name: table for name, table in every.items() if not only or name in only}
    runs = [row.run for table in chosen.values() for row in table.rows]
    runner.check_playable(runs)
    scenes = ", ".join(
        f"{name} {value}" for name, value in (_USUAL | _given(plan.arguments)).items() if value
    )
    scenes += f", and a bank of {plan.bank_scenes} scenes"
    if (note := out / "runs/scenes.txt").exists() and (earlier := note.read_text("utf-8")) != scenes:
        raise UserError(f"{out} holds a report on {earlier}: use those, or choose another --out")
    _write(note, scenes)
    outcomes = runner.outcomes(runs)

    for name, table in chosen.items():
        title = f"{name.replace('-', ' ').capitalize()}: {table.title}"
        page = [f"## {title}\n", _markdown(table, outcomes), *_stand_ins(plan, table)]
        if any(not isinstance(outcomes[row.run], str) for row in table.rows):
            figure = (_curves if name == "figure-8" else _dots)(table, outcomes)
            figure.suptitle(title)
            with atomic(out / f"{name}.png") as temporary:
                figure.savefig(temporary, dpi=110)
            page.append(f"![{title}]({name}.png)\n")
        _write(out / f"runs/{name}.md", "\n".join(page))
    # Tables from earlier calls stay in the report.
    sections = [path.read_text("utf-8") for name in every if (path := out / f"runs/{name}.md").exists()]
    _write(out / "report.md", text := "\n".join([_PREFACE, f"Played with {_as_text(scenes)}.\n", *sections]))
    return text


def _given(arguments: Mapping[str, object]) -> dict[str, object]:
    given = {name: value for name, value in arguments.items() if value is not None}
    return dict.fromkeys(_USUAL if "dataset" in given else ()) | given


def _stand_ins(plan: Plan, table: Table) -> list[str]:
    """A line that names what the user brought to a table, if anything."""
    used = {name for row in table.rows for name in (row.run.encoder, row.run.segmenter, row.run.data)}
    brought = {**plan.encoders, **plan.segmenters, "shapenet": plan.shapenet, "co3d": plan.co3d}
    named = [
        f"{name} is {source}"
        for name, source in brought.items()
        if name in used and source not in (None, "none")
    ]
    return [f"Here, {_as_text('; '.join(named))}.\n"] if named else []


def _write(path: Path, text: str) -> None:
    with atomic(path) as temporary:
        temporary.write_text(text, "utf-8")


def _estimate(outcome: Outcome, metric: str) -> tuple[float, float] | None:
    """A mean and its interval, in the paper's units."""
    if isinstance(outcome, str) or metric not in outcome[0]:
        return None
    mean, ci95 = Estimate.of([scores[metric] for scores in outcome])
    scale = 1 if "miou" in metric else 100
    return scale * mean, scale * (ci95 or 0)


def _metrics(table: Table) -> list[str]:
    return [name for name in _METRICS if name == "lsa" or any(name in row.published for row in table.rows)]


def _markdown(table: Table, outcomes: Outcomes) -> str:
    metrics, published = _metrics(table), any(row.published for row in table.rows)
    header = ["Setting", "Encoder", "Episodes"]
    header += [cell for metric in metrics for cell in (_METRICS[metric], "Paper")[: 1 + published]]
    lines, reasons = [header, ["---"] * len(header)], defaultdict(list)
    for row in table.rows:
        outcome = outcomes[row.run]
        if isinstance(outcome, str):
            reasons[outcome].append(row)
        cells = [row.setting, row.run.encoder, "absent" if isinstance(outcome, str) else str(len(outcome))]
        for metric in metrics:
            digits, ours = 2 if "miou" in metric else 1, _estimate(outcome, metric)
            cells.append("" if ours is None else f"{ours[0]:.{digits}f} ± {ours[1]:.{digits}f}")
            cells += [f"{row.published[metric]:.{digits}f}" if metric in row.published else ""] * published
        lines.append(cells)
    text = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
    text += "" if published else "\nThe paper gives this as a plot alone, on CO3D.\n"
    return text + (f"\nAbsent rows: {'; '.join(map(_as_text, reasons))}.\n" if reasons else "")


def _as_text(reason: str) -> str:
    """A reason may quote a user's path, which must not be read as markup."""
    return (
        reason
        if re.fullmatch(r"[\w -]*(`[^`]*`)?", reason)
        else re.sub(r"([\\`*_<>\[\]&|!])", r"\\\1", reason)
    )


def _dots(table: Table, outcomes: Outcomes) -> Figure:
    metrics, rows = _metrics(table), table.rows
    figure = Figure((4 + 2.6 * len(metrics), 1.7 + 0.27 * len(rows)), layout="constrained")
    panels = figure.subplots(1, len(metrics), sharey=True, squeeze=False)[0]
    for panel, metric in zip(panels, metrics, strict=True):
        ours = {y: found for y, row in enumerate(rows) if (found := _estimate(outcomes[row.run], metric))}
        theirs = {y: row.published[metric] for y, row in enumerate(rows) if metric in row.published}
        means, errors = [mean for mean, _ in ours.values()], [error for _, error in ours.values()]
        panel.errorbar(means, list(ours), xerr=errors, fmt="o", color=_OURS, label="Here")
        panel.plot([*theirs.values()], list(theirs), "D", color=_THEIRS, fillstyle="none", label="The paper")
        panel.set(
            xlabel=_METRICS[metric], xlim=(0, 1 if "miou" in metric else 100), ylim=(len(rows) - 0.4, -0.6)
        )
        panel.grid(color="#e8e8e8")
    panels[0].set_yticks(range(len(rows)), [_label(row, outcomes[row.run]) for row in rows])
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    return figure


def _label(row: Row, outcome: Outcome) -> str:
    return f"{row.setting}, {row.run.encoder} ({'absent' if isinstance(outcome, str) else f'n = {len(outcome)}'})"


def _curves(table: Table, outcomes: Outcomes) -> Figure:
    figure = Figure((7, 4.4), layout="constrained")
    panel, curves = figure.subplots(), defaultdict(list)
    for run in (row.run for row in table.rows):
        if found := _estimate(outcomes[run], "lsa"):
            curves[f"{run.encoder} (n = {len(outcomes[run])})"].append((100 * run.hidden, *found))
    for label, points in curves.items():
        hidden, means, errors = zip(*points, strict=True)
        panel.errorbar(hidden, means, errors, fmt="o-" if "tuned" in label else "o--", capsize=3, label=label)
    panel.set(xlabel="Share of each mask hidden (%)", ylabel="LSA", ylim=(0, 100))
    panel.grid(color="#e8e8e8")
    panel.legend(frameon=False, loc="lower left")
    return figure

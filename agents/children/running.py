"""Running studies on cohorts of learners."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tqdm import tqdm

from lsme_env.agents.children.registry import FITTED, LEARNERS, Entrant
from lsme_env.faults import located
from lsme_env.lab.design import Design, trial_counts
from lsme_env.lab.output import FILES, Visit, check_free, together, write_results
from lsme_env.lab.percepts import Perception, TrueIdentities
from lsme_env.lab.reading import STUDIES, read_design, study_file
from lsme_env.lab.schedule import COHORT, MAX_SEED, Schedule
from lsme_env.lab.settings import MAX_VALUES, OF_DESIGNS, changed
from lsme_env.lab.summary import Result
from lsme_env.lab.table import CODEBOOK
from lsme_env.scenes.errors import UserError, checked_integer
from lsme_env.scenes.extras import require_extra

MAX_TOTAL = 50_000_000
"""Trials in one study, over all its children, learners and values."""
_MOST_KEPT = 200_000
_GRID = "grid.md", "grid.png"

Learner = str | Callable[..., Any]


def experiment(
    study: str | Path,
    learner: Learner | Sequence[Learner] | None = None,
    *,
    out: str | Path,
    children: int | None = None,
    seed: int = 0,
    perception: str = "oracle",
    settings: Mapping[str, Any] | None = None,
    sweep: tuple[str, Sequence[float]] | None = None,
    overwrite: bool = False,
    device: str | None = None,
) -> dict[str, list[Result]]:
    """Run a study, named or in a file, write its tables and plot to a folder, and return its summary by its name.

    `learner` is a name, "module:Class", a class, several of those, or "all". The default is "exclusion". The study
    "all" is every built-in one, by default with every learner: each gets a subfolder, and the grid is drawn.
    `settings` are values of the design's, the child's or a learner's parameters, and `sweep` has several for one.
    """
    out, is_all, settings = Path(out).expanduser(), study == "all", dict(settings or {})
    checked_integer("seed", seed, 0, MAX_SEED)
    entrants = _entrants(learner or ("all" if is_all else "exclusion"))
    swept, values = sweep or (None, [None])  # type: ignore[list-item]
    _check_parameters(entrants, settings, swept, values)
    if perception != "oracle" and all(one.is_agent for one in entrants):
        raise UserError("an agent sees for itself: leave out perception")
    variations = {value: settings | ({swept: value} if swept else {}) for value in values}
    size = {} if children is None else {"children": children}
    studies = {study_file(one).stem: read_design(one) for one in (STUDIES if is_all else [study])}
    change = partial(changed, needs_wait=not is_all)
    designs = {
        name: {value: change(design, some | size) for value, some in variations.items()}
        for name, design in studies.items()
    }
    for design in (some[values[0]] for some in designs.values()):
        if _size(design) * len(entrants) * len(values) > MAX_TOTAL:
            raise UserError(
                f"that is more than the limit of {MAX_TOTAL:,} trials: run fewer children or values"
            )
    folders = {name: out / name if is_all else out for name in studies}
    if not is_all and any(
        path.exists() and path.samefile(study_file(study)) for path in map(out.joinpath, FILES)
    ):
        raise UserError(f"the results would replace {study} itself: choose another --out")
    has_grid = is_all and not swept
    check_free(
        [
            *(folder / file for folder in folders.values() for file in FILES),
            *(out / file for file in _GRID * has_grid),
        ],
        overwrite,
    )

    eyes = cache(partial(_perception, perception, device))

    def visits(by_value: dict[Any, Design]) -> Iterator[Visit]:
        # Every learner meets the same children, so a small cohort is dealt once.
        is_shared = len(entrants) > 1 and _size(by_value[values[0]]) * len(values) <= _MOST_KEPT
        dealt = {
            value: lru_cache(None if is_shared else 0)(Schedule(one).child) for value, one in by_value.items()
        }
        runs = [
            (one, value, dealt[value], one.participant(design, variations[value], eyes))
            for one in entrants
            for value, design in by_value.items()
        ]
        count = by_value[values[0]].children
        with tqdm(None, "Running", count * len(runs), leave=False, unit=" children", disable=None) as bar:
            for one, value, child_of, participant in runs:
                for number in range(count):
                    child = child_of(seed * COHORT + number)
                    with located(f"{one.name}, child {number + 1}"):
                        responses = participant(child)
                    yield Visit(
                        one.name, "env" if one.is_agent else perception, number + 1, value, child, responses
                    )
                    bar.update()

    about = _about(entrants, seed, perception, settings, sweep)
    results = {
        name: write_results(
            folders[name], name, change(design, settings | size), visits(designs[name]), about, swept
        )
        for name, design in studies.items()
    }
    if has_grid:
        from lsme_env.lab.grid import draw_grid, grid_lines, grid_table

        with together(out, _GRID) as paths:
            paths["grid.md"].write_text(grid_table(lines := grid_lines(results)), "utf-8")
            draw_grid(paths["grid.png"], lines)
    return results


def _size(design: Design) -> int:
    """At most how many trials a cohort has."""
    return design.children * max(
        sum(trial_counts(design.runs(group)).values()) for group in design.group_names
    )


def _entrants(learner: Learner | Sequence[Learner]) -> list[Entrant]:
    given = [learner] if isinstance(learner, str) or callable(learner) else learner
    entrants = [
        Entrant(one)
        for one in dict.fromkeys(one for some in given for one in (LEARNERS if some == "all" else [some]))
    ]
    if len({one.name for one in entrants}) < len(entrants):
        raise UserError("two learners have the same name: rename one's class")
    return entrants


def _check_parameters(
    entrants: list[Entrant], settings: dict[str, Any], swept: str | None, values: Sequence[Any]
) -> None:
    known = list(dict.fromkeys([*OF_DESIGNS, *(name for one in entrants for name in one.parameters)]))
    for name in [*settings, *filter(None, [swept])]:
        if name not in known:
            raise UserError(f"there is no parameter {name!r} here: choose {', '.join(known)}")
    if swept in settings:
        raise UserError(f"{swept} is both set and swept: leave out one")
    if swept in {*CODEBOOK} - {*OF_DESIGNS}:
        raise UserError(f"the trial table has a column {swept} already: give the parameter another name")
    if not 1 <= len(set(values)) == len(values) <= MAX_VALUES:
        raise UserError(f"a sweep needs from 1 to {MAX_VALUES} different values")


def _perception(name: str, device: str | None) -> Perception:
    if name == "oracle":
        return TrueIdentities()
    require_extra("agents", f"the perception {name}")
    from lsme_env.agents.children.sight import Sight

    return Sight(name, device)


def _about(entrants: list[Entrant], seed: int, perception: str, settings: dict[str, Any], sweep: Any) -> str:
    lines = [f"lsme-env {version('lsme-env')}, seed {seed}, perception {perception}."]
    if sweep:
        lines.append(f"{sweep[0]} is swept over {', '.join(map(str, sweep[1]))}.")
    for one in entrants:
        values = {
            name: settings.get(name, usual)
            for name, usual in one.parameters.items()
            if not sweep or name != sweep[0]
        }
        lines.append(
            f"{one.name}: {', '.join(f'{name}={value}' for name, value in values.items()) or 'an agent'}."
        )
        fitted, data = FITTED.get(one.name, ("", ""))
        if fitted in values.keys() - settings.keys():
            lines[-1] += f" {fitted} was fitted on {data}."
    return "\n".join(lines)

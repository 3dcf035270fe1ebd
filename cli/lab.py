"""The commands that run studies on simulated children, and give trials to people."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from lsme_env.cli import options
from lsme_env.scenes.errors import UserError

if TYPE_CHECKING:
    from collections.abc import Callable

    from lsme_env.lab.summary import Result
    from lsme_env.people.screens import Sitting

_FOLDER = click.Path(file_okay=False, path_type=Path)
_EXPORTED = 20
"""Participants, for the benchmark."""

_sittings = options.these(
    click.argument("study", required=False),
    click.option(
        "--seed",
        type=click.IntRange(0, 10**9),
        default=0,
        show_default=True,
        help="The cohort's, or the first episode's.",
    ),
    click.option(
        "--episodes",
        type=click.IntRange(1, 1000),
        default=1,
        show_default=True,
        help="For each person, with no STUDY.",
    ),
)


@click.command()
@click.argument("study", required=False)
@click.option(
    "--learner",
    "learners",
    multiple=True,
    help="A name, all, or module:Class. Repeat it for several. [default: exclusion]",
)
@click.option("--out", type=_FOLDER, help="The folder to write. [default: out/ and the study's name]")
@options.overwrite
@click.option("--children", type=int, help="In all. [default: the study's]")
@click.option("--seed", default=0, show_default=True, help="The cohort's.")
@click.option("--perception", default="oracle", show_default=True, help="oracle, dinov2, or another encoder.")
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    help="A parameter, such as noise=0.2. Repeat it for several.",
)
@click.option(
    "--sweep",
    "sweeps",
    multiple=True,
    metavar="NAME=VALUES",
    help="Such as vocabulary=0,20,40 or vocabulary=0:40:10.",
)
@options.device
@options.as_json
def experiment(
    study: str | None,
    learners: tuple[str, ...],
    out: Path | None,
    settings: tuple[str, ...],
    sweeps: tuple[str, ...],
    as_json: bool,
    **given: Any,
) -> None:
    """Run STUDY on simulated children: a name, a .toml, .csv or .xlsx file, or all. With none, list the studies."""
    from lsme_env.agents.children import experiment
    from lsme_env.lab.reading import STUDIES, read_design
    from lsme_env.lab.settings import parsed_setting, parsed_sweep

    if study is None:
        for name in STUDIES:
            click.echo(f"{name:<22}{read_design(name).title}")
        return
    if len(sweeps) > 1:
        raise UserError("a run sweeps one parameter: use --set for the others")
    out, swept = out or Path("out", Path(study).stem), parsed_sweep(sweeps[0]) if sweeps else None
    with redirect_stdout(sys.stderr):
        results = experiment(
            study, learners, out=out, settings=dict(map(parsed_setting, settings)), sweep=swept, **given
        )
    _print_results(results, as_json, swept[0] if swept else None)
    click.echo(f"Wrote {out}", err=True)


@click.command()
@_sittings
@click.option(
    "--participant",
    type=click.IntRange(1, 100_000),
    default=1,
    show_default=True,
    help="Give each person their own number.",
)
@options.out("play.html")
@options.overwrite
@click.option("--open/--no-open", "opens", default=True, help="Whether to open it in a browser.")
@options.episodes
def play(participant: int, out: Path, overwrite: bool, opens: bool, **given: Any) -> None:
    """Open a page on which a person plays STUDY, or with none, benchmark episodes."""
    import webbrowser

    from lsme_env.pages import check_own_page, write_text
    from lsme_env.people.exporting import play_page

    options.check_output(out, True, ".html")
    if not overwrite:
        check_own_page(out, "play", "play page")
    write_text(out, play_page(_sitter(**given)[0](participant)))
    click.echo(
        f"Wrote {out}, for participant {participant}. Score the file that it saves with `lsme score FILE`."
    )
    if opens:
        webbrowser.open(out.resolve().as_uri())


@click.command()
@_sittings
@click.option(
    "--participants", type=click.IntRange(1, 10_000), help=f"[default: the study's size, or {_EXPORTED}]"
)
@click.option("--out", type=_FOLDER, required=True, help="A new folder.")
@click.option(
    "--jspsych", type=_FOLDER, help="A copy of the jsPsych package to include, so that no network is needed."
)
@options.episodes
def export(participants: int | None, out: Path, jspsych: Path | None, **given: Any) -> None:
    """Write STUDY, or benchmark episodes, for people: pictures, regions, play pages, jsPsych and PsychoPy files."""
    from tqdm import tqdm

    from lsme_env.people.exporting import export

    sitter, usual = _sitter(**given)
    numbers = range(1, (participants or usual) + 1)
    export(map(sitter, tqdm(numbers, "Exporting", leave=False, unit=" people", disable=None)), out, jspsych)
    click.echo(f"Wrote {out}, for participants 1 to {numbers[-1]}")


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--out", type=_FOLDER, help="For a study, the folder to write. [default: out/people]")
@options.overwrite
@options.as_json
def score(files: tuple[Path, ...], out: Path | None, overwrite: bool, as_json: bool) -> None:
    """Score the answers that people saved from play pages or from jsPsych."""
    from types import SimpleNamespace

    from lsme_env.metrics import score_texts
    from lsme_env.people.answers import read_answers
    from lsme_env.people.marking import mark_episodes, mark_study

    answers = {path: read_answers(path) for path in files}
    if any(one.played.design for one in answers.values()):
        results = mark_study(answers, out := out or Path("out/people"), overwrite)
        _print_results({answers[files[0]].played.study or "": results}, as_json)
        click.echo(f"Wrote {out}", err=True)
        return
    if out:
        raise UserError("benchmark episodes have scores, and no tables: leave out --out, or pass --json")
    rows = []
    for path, one in answers.items():
        count, scores = mark_episodes(path, one)
        head = {"file": str(path), "participant": one.participant, "env": one.played.env, "episodes": count}
        rows.append(
            head | {name: value._asdict() if (value := scores[name]) else None for name in ("sa", "lsa")}
        )
        if not as_json:
            click.echo(f"{one.participant} on {one.played.env}, {count} of {one.played.episodes} episodes")
            options.print_scores(score_texts(SimpleNamespace(**scores)), {})
    if as_json:
        click.echo(json.dumps(rows))


def _sitter(
    study: str | None, seed: int, episodes: int, env: str, **arguments: Any
) -> "tuple[Callable[[int], Sitting], int]":
    """What makes each person's sitting, and how many people are usual."""
    from lsme_env.config import Config
    from lsme_env.evaluation import default_split
    from lsme_env.lab.reading import read_design, study_file
    from lsme_env.lab.schedule import COHORT
    from lsme_env.people.screens import BenchmarkSittings, StudySittings

    if study is None:
        config = Config.from_arguments(
            env, **arguments | {"split": default_split(arguments["split"], arguments)}
        )
        return BenchmarkSittings(config, seed, episodes), _EXPORTED
    for name in ("episodes", "env", *arguments):
        if click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise UserError(
                f"--{name.replace('_', '-')} is for benchmark episodes: leave it out, or the study"
            )
    design = read_design(study)
    return StudySittings(study_file(study).stem, design, seed * COHORT), design.children


def _print_results(studies: "dict[str, list[Result]]", as_json: bool, swept: str | None = None) -> None:
    def record(one: "Result") -> dict[str, Any]:
        return {"learner": one.learner} | ({swept: one.value} if swept else {}) | one.record()

    def text(name: str, value: object) -> str:
        if value is None:
            return ""
        return f"{value:.2f}" if isinstance(value, float) and name != swept else str(value)

    if as_json:
        click.echo(
            json.dumps([{"study": study} | record(one) for study, some in studies.items() for one in some])
        )
        return
    for study, results in studies.items():
        rows = [{name: text(name, value) for name, value in record(one).items()} for one in results]
        columns = [name for name in rows[0] if name not in ("sd", "people_source")]
        widths = [max(len(name), *(len(row[name]) for row in rows)) for name in columns]
        click.echo(study)
        for cells in (columns, *([row[name] for name in columns] for row in rows)):
            click.echo(
                "  "
                + "  ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)).rstrip()
            )

"""The commands that make, check, compare and show leaderboard entries."""

import json
import sys
from contextlib import redirect_stdout
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lsme_env.cli import options
from lsme_env.scenes.errors import UserError

if TYPE_CHECKING:
    from lsme_env.board.entries import Entry
    from lsme_env.board.verifying import Verified
    from lsme_env.evaluation import Evaluation

_FILE = click.Path(dir_okay=False, path_type=Path)
_MOST_LINES = 5
"""Of each list in a report."""

folders = options.these(
    click.option("--objects", metavar="FOLDER", help="Where the entry's mesh folder is, if it has moved."),
    click.option("--dataset", metavar="FOLDER", help="Where its dataset is, likewise."),
)


def submitted(
    agent: str, given: dict[str, Any], out: Path, overwrite: bool, about: dict[str, Any]
) -> "Evaluation":
    """For `lsme evaluate --out`."""
    from lsme_env.agents.recipe import Recipe
    from lsme_env.agents.registry import ABOUT
    from lsme_env.board.submitting import submit

    for_agent, for_evaluation = options.split_options(given)
    parts = [f"{name}={Path(str(value)).name}" for name, value in for_agent.items() if name != "device"]
    usual = {} if parts else ABOUT.get(agent, {})
    about = {"name": ", ".join([Path(agent).name, *parts])[:100]} | usual | about
    with redirect_stdout(sys.stderr):
        result, entry = submit(Recipe(agent, for_agent), out, about, overwrite=overwrite, **for_evaluation)
    click.echo(f"Wrote {out}. {_rank(entry)}", err=True)
    return result


@click.command()
@click.argument("file", type=_FILE)
@options.as_json
@folders
def verify(file: Path, as_json: bool, **folders: str | None) -> None:
    """Replay the entry in FILE. The exit status is 0 only if its scores hold."""
    from lsme_env.board.verifying import unranked_because
    from lsme_env.metrics import METRICS, score_texts

    entry = _verified([file], folders)[0].entry
    if as_json:
        reasons = unranked_because(entry)
        click.echo(
            json.dumps(entry.model_dump(include={*METRICS}) | {"ranked": not reasons, "reasons": reasons})
        )
        return
    click.echo(f"{file} holds: {entry.agent.name} on {entry.env}, {entry.episodes:,} episodes")
    options.print_scores(score_texts(entry), {"mIoU": "self-reported"})
    click.echo(_rank(entry))


@click.command()
@click.argument("first", type=_FILE)
@click.argument("second", type=_FILE)
@options.as_json
@folders
def compare(first: Path, second: Path, as_json: bool, **folders: str | None) -> None:
    """Give the entry FIRST's scores less SECOND's, on the episodes that they share."""
    from lsme_env.board.analysis import compare
    from lsme_env.metrics import METRICS

    both = _verified([first, second], folders)
    seeds, differences = compare(*both)
    if as_json:
        values = {name: one._asdict() for name, one in differences.items()}
        click.echo(json.dumps(values | {"seed": seeds.start, "episodes": len(seeds)}))
        return
    click.echo(
        f"{' less '.join(one.entry.agent.name for one in both)}, episodes {seeds[0]} to {seeds[-1]}, in percent"
    )
    rows = [("", "First", "Second", "Difference", "95% over episodes", "95% over categories")]
    for name, (a, b, mean, ci95, by_categories) in differences.items():
        intervals = None if ci95 is None else (mean - ci95, mean + ci95), by_categories
        texts = [" to ".join(f"{100 * end:+.1f}" for end in one or ()) for one in intervals]
        rows.append(
            (METRICS[name], f"{100 * a:.1f}", f"{100 * b:.1f}", f"{100 * mean:+.1f}", texts[0], texts[1])
        )
    for row in rows:
        click.echo("  {:<8}{:>7}{:>8}{:>12}{:>20}{:>22}".format(*row).rstrip())


@click.command()
@click.argument("file", type=_FILE)
@click.option("--out", type=_FILE, help="The page, with pictures. [default: FILE's name, with .html]")
@options.overwrite
@options.as_json
@folders
def report(file: Path, out: Path | None, overwrite: bool, as_json: bool, **folders: str | None) -> None:
    """Show where the entry in FILE fails: by category, by occlusion, in confused pairs and in pictures."""
    from lsme_env.board.analysis import findings
    from lsme_env.board.reporting import report_page
    from lsme_env.metrics import METRICS
    from lsme_env.pages import write_text

    options.check_output(out := out or Path(f"{file.stem}.html"), overwrite, ".html")
    [one] = _verified([file], folders)
    write_text(out, report_page(one, found := findings(one)))
    click.echo(f"Wrote {out}", err=as_json)
    if as_json:
        click.echo(json.dumps({metric: some.to_dict() for metric, some in found.items()}))
        return
    for metric, some in found.items():
        click.echo(METRICS[metric])
        for heading, tallies in (("Worst categories", some.by_category), ("Hidden", some.by_occlusion)):
            texts = [f"{name}: {tally.mean:.0%}" for name, tally in tallies.items()]
            click.echo(f"  {heading:<18}{', '.join(texts[:_MOST_LINES]) or 'not known'}")
        pairs = [f"{meant} → {other} ({count})" for meant, other, count in some.confusions[:_MOST_LINES]]
        click.echo(f"  {'Most confused':<18}{', '.join(pairs) or 'none'}")


@click.command()
@click.argument("folder", default="leaderboard")
@click.option("--out", type=_FILE, help="The page. [default: index.html in FOLDER]")
@click.option("--readme", type=_FILE, help="Its table is renewed. [default: README.md beside FOLDER]")
@click.option(
    "--check", is_flag=True, help="Write nothing, and fail if the page or the table is out of date."
)
@options.overwrite
def leaderboard(folder: str, out: Path | None, readme: Path | None, check: bool, overwrite: bool) -> None:
    """Verify the entries in FOLDER (default: leaderboard), and build the page and the README's table."""
    from lsme_env.agents.reproduction.tables import published_ladder
    from lsme_env.board.showing import BEGIN, END, board_page, markdown_table, with_table
    from lsme_env.board.standings import standings
    from lsme_env.pages import check_own_page, write_text

    out, ours = out or Path(folder, "index.html"), readme or Path(folder).resolve().parent / "README.md"
    if not (check or overwrite):
        check_own_page(out, "leaderboard", "board")
    text = ours.read_bytes().decode(errors="surrogateescape") if readme or ours.is_file() else ""
    if readme and END not in text.partition(BEGIN)[2]:
        raise UserError(f"{readme} has no place for the table: add the lines {BEGIN} and {END}")
    table = markdown_table(found := standings(folder))
    click.echo(table, nl=False)
    for one in (one for one in found if one.reasons):
        click.echo(f"{one.file_name} is not ranked: {'; '.join(one.reasons)}", err=True)
    texts = {out: board_page(found, published_ladder())}
    if (renewed := with_table(text, table)) != text:
        texts[ours] = renewed
    for path, new in texts.items():
        if not check:
            write_text(path, new)
            click.echo(f"Wrote {path}", err=True)
        elif not path.is_file() or path.read_bytes() != new.encode(errors="surrogateescape"):
            raise UserError(f"{path} is out of date: run `lsme leaderboard`")


@click.command()
@click.argument("file", type=_FILE)
@click.argument("agent")
@options.overwrite
@options.parts
def audit(file: Path, agent: str, overwrite: bool, **parts: Any) -> None:
    """Run AGENT as the entry in FILE did, but on secret toys, in a process that gets only observations."""
    from lsme_env.agents.recipe import Recipe
    from lsme_env.board.auditing import audit, audit_path, confirms, main_score
    from lsme_env.metrics import score_texts

    entry, audited = audit(file, Recipe(agent, options.split_options(parts)[0]), overwrite=overwrite)
    click.echo(f"Wrote {audit_path(file)}")
    options.print_scores(
        score_texts(audited), {label: f"claimed {one}" for label, one in score_texts(entry).items()}
    )
    click.echo(
        "It confirms the entry."
        if confirms(main_score(audited), main_score(entry))
        else "It does not confirm the entry."
    )


def _verified(files: list[Path], folders: dict[str, str | None]) -> list["Verified"]:
    from lsme_env.board.replay import Replay
    from lsme_env.board.verifying import verify

    given, replayer = {name: value for name, value in folders.items() if value}, lru_cache(1)(Replay)
    return [verify(file, replayer=replayer, **given) for file in files]


def _rank(entry: "Entry") -> str:
    from lsme_env.board.verifying import unranked_because

    if reasons := unranked_because(entry):
        return f"It is not ranked: {'; '.join(reasons)}."
    return f"It is ranked, in the {entry.agent.track} track."

"""The board, as the README's table and as a page."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from lsme_env.board.entries import Entry
from lsme_env.board.standings import Standing
from lsme_env.config import Config
from lsme_env.metrics import METRICS, score_text
from lsme_env.pages import page
from lsme_env.palette import SERIES
from lsme_env.variants import LADDER, VARIANTS, short_name

BEGIN, END = "<!-- lsme leaderboard -->", "<!-- end of leaderboard -->"
_MOST_ROWS = 10
"""Of the README's table."""
_ORDER = sorted(VARIANTS, key=lambda env: (env != "LSME-v0", env in LADDER))
_GISTS = {
    "LSME-v0": "The whole task: find the objects, work out which one the word means, and name others like it.",
    "LSME-Localize-v0": "A box teaches each word. Then find every object that it names.",
    "LSME-InstSObj-v0": "One object. Know it again from another side.",
    "LSME-CategSObj-v0": "One upright object. Name others of its kind.",
    "LSME-CategSObjPoseVar-v0": "One object, dropped in any pose.",
    "LSME-CategMObj-v0": "Three objects, with masks. The speaker points at the new one.",
    "LSME-SuppAssign-v0": "Three objects, with masks. The speaker does not point.",
}


class Published(NamedTuple):
    """A paper's result on its own objects."""

    env: str
    method: str
    scores: dict[str, float]
    """By metric, in percent."""


def markdown_table(standings: Sequence[Standing]) -> str:
    """The best ranked entries of the first variant that has any."""
    ranked = [one for one in standings if one.rank]
    if not (env := next((env for env in _ORDER if any(one.entry.env == env for one in ranked)), None)):
        return "No entry is ranked yet.\n"
    metrics = _metrics(env)
    headings = ["#", f"Agent on `{env}`", "Track", *map(_heading, metrics), "Re-run"]
    rows = [headings, ["---"] * len(headings)]
    for one in [one for one in ranked if one.entry.env == env][:_MOST_ROWS]:
        agent, mark = one.entry.agent, f"✓ {one.audit.mean:.1%}" if one.audit else ""
        name = _as_text(agent.name)
        linked = f"[{name}]({quote(agent.code, safe='%/:?#=@+,;~')})" if agent.code else name
        rows.append([str(one.rank), linked, agent.track, *_texts(one.entry, metrics), mark])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def with_table(readme: str, table: str) -> str:
    """A README with the table between its two markers. One that lacks them is left as it is."""
    before, _, rest = readme.partition(BEGIN)
    if END not in rest:
        return readme
    line_end = "\r\n" if "\r\n" in readme else "\n"
    return before + f"{BEGIN}\n\n{table}\n".replace("\n", line_end) + rest[rest.index(END) :]


def board_page(standings: Sequence[Standing], published: Sequence[Published]) -> str:
    ranked = [one for one in standings if one.rank]
    variants = [
        {
            "env": env,
            "short": short_name(env),
            "gist": _GISTS[env],
            "metrics": {name: _heading(name) for name in _metrics(env)},
            "rows": [one for one in ranked if one.entry.env == env],
            "others": [one for one in standings if one.entry.env == env and not one.rank],
            "chance": _chance(env),
        }
        for env in _ORDER
    ]
    return page(
        "board.html", variants=variants, ladder=_ladder(ranked), published=published, short_name=short_name
    )


def _metrics(env: str) -> list[str]:
    """The one that ranks comes first."""
    variant = VARIANTS[env]
    own = ["map50", "map", "f1"] if variant.localizes else ["lsa"] + ["sa"] * (not variant.points_at_support)
    return own + ["miou"] * (not variant.gives_masks)


def _heading(metric: str) -> str:
    return METRICS[metric] + " (self-reported)" * (metric == "miou")


def _texts(entry: Entry, metrics: list[str]) -> list[str]:
    scores = ((name, getattr(entry, name)) for name in metrics)
    return [score_text(name, score.mean, score.ci95) if score else "" for name, score in scores]


def _chance(env: str) -> dict[str, float]:
    config = Config.from_arguments(env)
    return {name: level for name, level in config.sizes.chances.items() if name in _metrics(env)}


def _ladder(ranked: Sequence[Standing]) -> dict[str, Any]:
    """The agents that have climbed the most rungs. An agent is a name and its authors."""
    agents: dict[tuple, dict[str, Standing]] = {}
    for one in ranked:
        if one.entry.env in LADDER:
            agents.setdefault((one.entry.agent.name, *one.entry.agent.authors), {}).setdefault(
                one.entry.env, one
            )
    lines = [
        {
            "name": name,
            "colour": colour,
            "points": [(i, rungs[env].score) for i, env in enumerate(LADDER) if env in rungs],
        }
        for colour, ((name, *_), rungs) in zip(
            SERIES, sorted(agents.items(), key=lambda item: -len(item[1])), strict=False
        )
    ]
    return {"rungs": list(map(short_name, LADDER)), "lines": lines, "chance": _chance("LSME-v0")["lsa"]}


def _as_text(text: str) -> str:
    """For Markdown. As character references, marks can begin no tag, link or cell."""
    return re.sub(r"[^\w -]|_", lambda mark: f"&#{ord(mark[0])};", text)

"""The page that shows where an entry fails."""

import base64
from contextlib import closing
from io import BytesIO
from typing import Any

from lsme_env.board.analysis import Findings, Mark
from lsme_env.board.verifying import Verified
from lsme_env.frames import answered_card
from lsme_env.metrics import METRICS, score_texts
from lsme_env.pages import page
from lsme_env.tasks import Task, open_task
from lsme_env.trials import Phase

_MOST_MISTAKES, _SIDE = 8, 280
_TITLES = {"sa": "Finding the novel object", "lsa": "Naming queries", "f1": "Finding a word's objects"}


def report_page(one: Verified, found: dict[str, Findings]) -> str:
    """It is drawn by `raster`, in the generated rooms, whatever the agent saw."""
    with closing(open_task(one.replay.config)) as task:
        sections = [
            {
                "title": _TITLES[metric],
                "label": METRICS[metric],
                "findings": findings,
                "pictures": [_mistake(one, task, mark) for mark in findings.mistakes[:_MOST_MISTAKES]],
            }
            for metric, findings in found.items()
        ]
    return page("report.html", entry=one.entry, scores=score_texts(one.entry), sections=sections)


def _mistake(one: Verified, task: Task, mark: Mark) -> dict[str, Any]:
    """A query comes with the scene that taught its word."""
    record, shown = one.records[mark.episode], [mark.answer]
    if mark.answer.trial.phase is Phase.QUERY:
        shown.insert(
            0, next(answer for answer in record.answers if answer.trial.word == mark.answer.trial.word)
        )
    sources = []
    for answer in shown:
        card = answered_card(task.picture(answer.trial.scene)[0], answer, record.spellings, _SIDE)
        card.save(jpeg := BytesIO(), "JPEG", quality=82)
        sources.append(f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}")
    return {"sources": sources, "seed": record.seed, "step": mark.step}

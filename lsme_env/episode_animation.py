"""A played episode as an animation: each trial and its answer, beside the words learned so far."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from lsme_env.config import Config
from lsme_env.frames import answered_card, asked_card, font, verdict_colour
from lsme_env.palette import FAINT, INK, MAT, PAPER
from lsme_env.player import EpisodeRecord
from lsme_env.tasks import open_task
from lsme_env.trials import Answer, Phase

_SIDE, _GAP, _PANEL_WIDTH, _HEADING = 448, 14, 330, 42
_MOST_TRIALS = 30
"""Of each phase."""
_ASKED_MS, _ANSWERED_MS = 1100, 1500
_NOTHING = Image.new("RGB", (1, 1), MAT)


class Still(NamedTuple):
    picture: Image.Image
    duration_ms: int


def episode_animation(config: Config, record: EpisodeRecord) -> Iterator[Still]:
    """Two stills a trial: the question, then the agent's answer."""
    support, queries = (
        [answer for answer in record.answers if answer.trial.phase is phase][:_MOST_TRIALS] for phase in Phase
    )
    referents: dict[int, Image.Image | None] = dict.fromkeys(answer.trial.word for answer in support)
    with closing(open_task(config)) as task:
        for answer in (*support, *queries):
            trial = answer.trial
            image, masks = task.picture(trial.scene)
            card = asked_card(image, trial, record.spellings, _SIDE)
            yield Still(_with_words(card, referents, record.spellings, None), _ASKED_MS)

            if trial.phase is Phase.SUPPORT:
                number = trial.target if answer.selected is None else answer.selected
                referents[trial.word] = _close_up(image, masks == number) if number else _NOTHING
            card = answered_card(image, answer, record.spellings, _SIDE)
            yield Still(_with_words(card, referents, record.spellings, answer), _ANSWERED_MS)


def _close_up(image: np.ndarray, inside: np.ndarray) -> Image.Image:
    """The square of the image around some pixels."""
    places, size = np.argwhere(inside), len(image)
    low, high = places.min(axis=0), places.max(axis=0) + 1
    side = min(size, math.ceil(1.15 * (high - low).max()))
    top, left = ((low + high - side) // 2).clip(0, size - side)
    return Image.fromarray(image[top : top + side, left : left + side])


def _with_words(
    card: Image.Image,
    referents: Mapping[int, Image.Image | None],
    spellings: Sequence[str],
    answer: Answer | None,
) -> Image.Image:
    """A card, and a slot for each word that shows what the agent took it to mean."""
    still = Image.new("RGB", (card.width + _PANEL_WIDTH + 2 * _GAP, card.height + 2 * _GAP), MAT)
    still.paste(card, (_GAP, _GAP))
    draw, left = ImageDraw.Draw(still), card.width + 2 * _GAP
    draw.text((left, _GAP + _HEADING / 2), "Words so far", FAINT, font(20), anchor="lm")

    columns = max(2, math.ceil(math.sqrt(len(referents) / 1.5)))
    width = _PANEL_WIDTH // columns - _GAP
    height = (card.height + _GAP - _HEADING) // max(3, math.ceil(len(referents) / columns)) - _GAP
    caption = height // 5
    side = min(width - 12, height - caption - 6)
    said = answer and (answer.trial.word if answer.trial.is_spoken else answer.action[2])
    for index, (word, referent) in enumerate(referents.items()):
        x, y = left + index % columns * (width + _GAP), _GAP + _HEADING + index // columns * (height + _GAP)
        outline = verdict_colour(answer) if answer and word == said else None
        draw.rectangle((x, y, x + width - 1, y + height - 1), PAPER, outline, 4)
        if referent:
            still.paste(
                referent.resize((side, side), Image.Resampling.LANCZOS), (x + (width - side) // 2, y + 6)
            )
            middle = x + width / 2, y + height - 2 - caption / 2
            draw.text(middle, spellings[word], INK, font(max(9, 2 * caption // 3)), anchor="mm")
    return still

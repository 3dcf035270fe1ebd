"""A whole played episode as one picture."""

from contextlib import closing

from PIL import Image, ImageDraw

from lsme_env.config import Config
from lsme_env.frames import answered_card, font
from lsme_env.palette import INK, MAT
from lsme_env.player import EpisodeRecord
from lsme_env.tasks import open_task
from lsme_env.trials import Phase

_COLUMNS, _SIDE, _GAP = 5, 280, 14
_MOST_CARDS = 100
"""Of each phase."""
_HEADINGS = {
    Phase.SUPPORT: "Support: learn the words",
    Phase.QUERY: "Queries: name the object in the yellow ring",
}
_FOR_BOXES = {Phase.QUERY: "Queries: green boxes are right, red ones false, and yellow ones the truth"}


def episode_sheet(agent_name: str, config: Config, record: EpisodeRecord) -> Image.Image:
    """Each scene as the agent saw it, with its answer: support above, queries below."""
    cards, headings, top = [], [], 62
    with closing(open_task(config)) as task:
        for phase, heading in (_HEADINGS | (_FOR_BOXES if config.sizes.localizes else {})).items():
            answers = [answer for answer in record.answers if answer.trial.phase is phase]
            if answers[0].correct is not None:
                heading += f" ({sum(answer.correct is True for answer in answers)} of {len(answers)} right)"
            headings.append(
                (top, heading + (f", the first {_MOST_CARDS}" if len(answers) > _MOST_CARDS else ""))
            )
            for index, answer in enumerate(answers[:_MOST_CARDS]):
                card = answered_card(task.picture(answer.trial.scene)[0], answer, record.spellings, _SIDE)
                row, column = divmod(index, _COLUMNS)
                cards.append((card, (_GAP + column * (_SIDE + _GAP), top + 32 + row * (card.height + _GAP))))
            top = cards[-1][1][1] + card.height + 2 * _GAP

    sheet = Image.new("RGB", (_GAP + _COLUMNS * (_SIDE + _GAP), top - _GAP), MAT)
    draw = ImageDraw.Draw(sheet)
    draw.text(
        (_GAP, _GAP), f"{agent_name} on {config.variant}, {config.split} episode {record.seed}", INK, font(28)
    )
    for top, heading in headings:
        draw.text((_GAP, top), heading, INK, font(20))
    for card, corner in cards:
        sheet.paste(card, corner)
    return sheet

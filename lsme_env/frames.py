"""Pictures of trials for people: what was seen, said and answered."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from lsme_env.palette import FAINT, INK, PAPER
from lsme_env.scoring import counted_boxes
from lsme_env.trials import Answer, Phase, Trial

_RIGHT, _WRONG, _CUE = "#1c8a4c", "#d1352b", "#ffd23e"

_FRAME_SIDE = 448


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own typeface, which needs no system font."""
    return ImageFont.load_default(size)


def annotated_frame(
    image: np.ndarray, trial: Trial, spellings: Sequence[str], progress: str, last: Answer | None
) -> np.ndarray:
    """A trial as the learner meets it, with the verdict on the previous answer beneath."""
    footer = f"Last answer: {_verdict(last, spellings)}" if last and last.correct is not None else ""
    note = f"{trial.phase.name.lower()} {progress}"
    return spoken_frame(image, trial, speech(trial, spellings), note, footer, verdict_colour(last))


def spoken_frame(
    image: np.ndarray, trial: Trial, said: str, note: str, footer: str = "", footer_colour: str = FAINT
) -> np.ndarray:
    """A trial beneath what is said, and a faint note."""
    card = _card(marked(image, trial, max(_FRAME_SIDE, len(image))), said, footer, footer_colour)
    bar = card.width // 9
    ImageDraw.Draw(card).text((card.width - bar / 4, bar / 2), note, FAINT, font(bar // 3), anchor="rm")
    return np.array(card)


def asked_card(image: np.ndarray, trial: Trial, spellings: Sequence[str], side: int) -> Image.Image:
    """A trial `side` pixels wide, before its answer."""
    return _card(marked(image, trial, side), speech(trial, spellings), "", FAINT)


def answered_card(image: np.ndarray, answer: Answer, spellings: Sequence[str], side: int) -> Image.Image:
    """A trial `side` pixels wide, with its own answer."""
    picture = marked(image, answer.trial, side, answer)
    return _card(
        picture, speech(answer.trial, spellings), _verdict(answer, spellings), verdict_colour(answer)
    )


def verdict_colour(answer: Answer | None) -> str:
    """Green for right, red for wrong, and grey where nothing was judged."""
    if answer is None or answer.correct is None:
        return FAINT
    return _RIGHT if answer.correct else _WRONG


def draw_box(picture: Image.Image, box: np.ndarray, colour: str, label: str = "") -> None:
    """Outline a box that is given in fractions of the picture, with a label at its top."""
    left, top, right, bottom = (box * np.tile(np.subtract(picture.size, 1), 2)).tolist()
    draw, line = ImageDraw.Draw(picture), max(3, round(max(picture.size) / 250))
    draw.rectangle(
        (left - 1, top - 1, right + 1, bottom + 1), None, INK if colour == _CUE else "white", line + 2
    )
    draw.rectangle((left, top, right, bottom), None, colour, line)
    if label:
        face = font(max(12, max(picture.size) // 48))
        _, _, width, height = np.add(draw.textbbox((0, 0), label, face), 2 * line).tolist()
        x, y = max(0, min(left, picture.width - width)), top - height if top >= height else top
        draw.rectangle((x, y, x + width, y + height), colour)
        draw.text((x + line, y + line / 2), label, "white", face)


def speech(trial: Trial, spellings: Sequence[str]) -> str:
    """What the speaker says."""
    if trial.boxes is not None:
        word = spellings[trial.word]
        return f"This is a {word}." if trial.phase is Phase.SUPPORT else f"Find every {word}!"
    if not trial.is_spoken:
        return "What is this?"
    return f"This is a {spellings[trial.word]}." if trial.cue else f"Look at the {spellings[trial.word]}!"


def _verdict(answer: Answer, spellings: Sequence[str]) -> str:
    trial = answer.trial
    if answer.correct is None:
        return "no answer needed"
    if answer.f1 is not None:
        hits, count = counted_boxes(trial, answer.action)[1], len(trial.true_boxes)
        found = f"finds {hits.sum()} of {count}" if count else "none here"
        return (
            f"{found}: correct" if answer.correct else found + f", {(~hits).sum()} false" * (not hits.all())
        )
    if answer.selected is None:
        said = f'"{spellings[answer.action[2]]}"'
        return f"{said}: correct" if answer.correct else f'{said}, but it is a "{spellings[trial.word]}"'
    chosen = f"the {trial.scene.categories[answer.selected - 1]}" if answer.selected else "nothing"
    return f"points at {chosen.replace('_', ' ')}: {'correct' if answer.correct else 'wrong'}"


def marked(
    image: np.ndarray, trial: Trial, side: int, answer: Answer | None = None, cue_side: int | None = None
) -> Image.Image:
    """The scene with a ring at the cue, and a dot where the learner pointed, or with their boxes.

    `cue_side` is the side of the image that the cue is in, if it is not this one.
    """
    picture = Image.fromarray(image).resize((side, side), Image.Resampling.LANCZOS)
    for box in trial.true_boxes if answer or trial.phase is Phase.SUPPORT else ():
        draw_box(picture, box, _CUE)
    if answer and answer.f1 is not None:
        for box, is_hit in zip(*counted_boxes(trial, answer.action), strict=True):
            draw_box(picture, box, _RIGHT if is_hit else _WRONG)
    marks = [(trial.cue, _CUE, False)] if trial.cue else []
    if answer and answer.selected is not None:
        marks.append((answer.action[:2], verdict_colour(answer), True))
    for (row, column), colour, filled in marks:
        # Pillow does not smooth shapes, so each mark is drawn large and shrunk.
        mark = Image.new("RGBA", (128, 128))
        draw = ImageDraw.Draw(mark)
        if filled:
            draw.ellipse((20, 20, 108, 108), colour, "white", 14)
        else:
            draw.ellipse((2, 2, 126, 126), None, INK, 26)
            draw.ellipse((8, 8, 120, 120), None, colour, 14)
        mark = mark.resize((side // 12, side // 12), Image.Resampling.LANCZOS)
        x, y = (
            round((value + 0.5) * side / (cue_side or len(image)) - mark.width / 2) for value in (column, row)
        )
        picture.paste(mark, (x, y), mark)
    return picture


def _card(picture: Image.Image, header: str, footer: str, footer_colour: str) -> Image.Image:
    bar = picture.width // 9
    card = Image.new("RGB", (picture.width, picture.height + 2 * bar), PAPER)
    card.paste(picture, (0, bar))
    draw = ImageDraw.Draw(card)
    draw.text((bar / 4, bar / 2), header, INK, font(max(17, bar // 2)), anchor="lm")
    draw.text(
        (bar / 4, card.height - bar / 2), footer, footer_colour, font(max(15, bar // 3 + 2)), anchor="lm"
    )
    return card

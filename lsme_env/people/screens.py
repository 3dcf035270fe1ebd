"""Trials as people meet them: a picture, a sentence, and a way to answer."""

import hashlib
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from typing import Any, Literal, NamedTuple

import numpy as np
from cachetools import LRUCache
from PIL import Image, ImageDraw

from lsme_env.board.replay import Replay
from lsme_env.boxes import boxes_of
from lsme_env.config import Config
from lsme_env.frames import marked, speech
from lsme_env.gallery import gallery
from lsme_env.lab.dealing import Step
from lsme_env.lab.design import CELL, Design
from lsme_env.lab.display import Display
from lsme_env.lab.reading import design_text
from lsme_env.lab.schedule import Child, Schedule
from lsme_env.palette import INK
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.registry import make_renderer
from lsme_env.tasks import open_task
from lsme_env.trials import Phase

MAX_SCREENS = 2_000
"""For one person."""

_SIDE = 672
"""Of a benchmark scene, in pixels."""
_PLACE = 400
"""The width of an object's place in a study."""


class Screen(NamedTuple):
    """One trial."""

    jpeg: bytes
    size: tuple[int, int]
    prompt: str
    answer: Literal["next", "object", "point", "button"]
    """How it ends: by going on, or by a click on a region, anywhere in the picture, or on one of `buttons`."""
    regions: list[list[float]]
    """Each object's left, top, right and bottom, as fractions of the picture."""
    buttons: list[str]
    wait_s: float
    key: dict[str, Any]
    """Its labels and its right answer, for the experimenter. No page holds this."""

    @property
    def file_name(self) -> str:
        return f"{hashlib.sha256(self.jpeg).hexdigest()[:16]}.jpg"


class Sitting(NamedTuple):
    """All that one person is given."""

    number: int
    played: dict[str, Any]
    """What their answers must carry, to be scored."""
    instructions: str
    screens: list[Screen]
    known: bytes | None = None
    """A JPEG of the kinds that count as familiar."""


class StudySittings:
    """Person n of a cohort gets the very trials of its simulated child n."""

    def __init__(self, name: str, design: Design, first_seed: int) -> None:
        self._name, self._schedule, self._first_seed = name, Schedule(design), first_seed
        self._display = Display(places := max(2, design.n_shown), _PLACE * places)
        self._pictures: LRUCache[tuple, tuple[bytes, tuple[int, int]]] = LRUCache(512)

    def __call__(self, number: int) -> Sitting:
        child = self._schedule.child(self._first_seed + number - 1)
        _check_length(len(child.steps))
        design = design_text(self._schedule.design)
        played = {
            "study": self._name,
            "design": design,
            "seed": child.seed,
            "fingerprint": fingerprint(child),
        }
        instructions = (
            "You will see some objects and read some words. Click the one that is asked for, or else guess."
        )
        return Sitting(number, played, instructions, [self._screen(step) for step in child.steps])

    def _screen(self, step: Step) -> Screen:
        columns = self._display.columns(len(step.things))
        if (key := (step.things, step.view, step.pointed)) not in self._pictures:
            image = self._display.raster.render(self._display.scene(step.things, step.view)).image
            top = (len(image) - (height := round(1.25 * _PLACE))) // 2
            picture = Image.fromarray(image[top : top + height])
            if step.pointed is not None:
                _point_up_at(picture, sum(columns[step.pointed]) / 2)
            self._pictures[key] = _encoded(picture)
        answer: Any = {"choose": "object", "judge": "button"}.get(step.task, "next")
        truth = {
            **dict(zip(CELL, step.cell, strict=True)),
            "word": "|".join(step.words),
            "objects": "|".join(map(str, step.things)),
            "target_position": step.targets[0] + 1 if len(step.targets) == 1 else None,
            "right_button": ("Yes" if step.targets else "No") if answer == "button" else None,
        }
        regions = [[round(left, 4), 0.0, round(right, 4), 1.0] for left, right in columns]
        buttons = ["Yes", "No"] * (answer == "button")
        return Screen(*self._pictures[key], step.prompt, answer, regions, buttons, 60 * step.delay_min, truth)


class BenchmarkSittings:
    """Each person gets the next few episodes. Scenes are an agent's own, drawn larger."""

    def __init__(self, config: Config, first_seed: int, episodes: int) -> None:
        if config.sizes.localizes:
            raise UserError(
                f"people answer by clicking, and {config.variant} asks for boxes: choose another --env"
            )
        config.check_playable()
        _check_length(episodes * config.n_trials)
        self._config, self._first_seed, self._episodes = config, first_seed, episodes
        has_base = not config.dataset and config.n_objects > 1
        self._known = _encoded(gallery(config.object_set, split="base"))[0] if has_base else None

    def __call__(self, number: int) -> Sitting:
        config, first = self._config, self._first_seed + (number - 1) * self._episodes
        seeds = range(first, first + self._episodes)
        played = {
            "env": config.variant,
            "arguments": config.arguments(),
            "seed": first,
            "episodes": len(seeds),
        }
        instructions = (
            "Some kinds of object have names already, and each new word names another kind. If you are told to look at "
            "one, click the object that you think is meant. Then you will name more of those kinds. If unsure, guess."
        )
        played["fingerprint"] = Replay(config, seeds).fingerprint
        return Sitting(number, played, instructions, list(self._screens(seeds)), self._known)

    def _screens(self, seeds: range) -> Iterator[Screen]:
        config, side = self._config, max(_SIDE, self._config.image_size)
        with closing(open_task(config)) as task:
            larger = None if config.dataset else make_renderer(config.renderer, config.object_set, side)
            for seed, episode in ((seed, task.episode(seed)) for seed in seeds):
                for index in range(config.n_trials):
                    trial, masks = task.truth(episode, index)
                    image = larger.render(trial.scene).image if larger else task.picture(trial.scene)[0]
                    is_query, word = trial.phase is Phase.QUERY, episode.spellings[trial.word]
                    truth = {
                        "episode": seed,
                        "phase": trial.phase.name.lower(),
                        "word": word,
                        "objects": "|".join(task.instances(trial.scene)),
                        "target_position": trial.target,
                        "right_button": word if is_query else None,
                    }
                    yield Screen(
                        *_encoded(marked(image, trial, side, cue_side=len(masks))),
                        "New words. " * (index == 0 and seed != seeds[0]) + speech(trial, episode.spellings),
                        "button" if is_query else "next" if trial.cue else "point",
                        boxes_of(masks, range(1, len(trial.scene.categories) + 1)).round(4).tolist(),
                        list(episode.spellings) * is_query,
                        0,
                        truth,
                    )
            if larger:
                larger.close()


def fingerprint(child: Child) -> str:
    """Of all that a person was shown and asked."""
    facts = [
        (step.task, step.cell, step.words, list(map(str, step.things)), step.targets) for step in child.steps
    ]
    return hashlib.sha256(ascii((child.group, facts)).encode()).hexdigest()[:32]


def _check_length(count: int) -> None:
    if count > MAX_SCREENS:
        raise UserError(f"one person gets at most {MAX_SCREENS:,} trials, and this has {count:,}")


def _point_up_at(picture: Image.Image, across: float) -> None:
    """Pillow does not smooth shapes, so the arrow is drawn large and shrunk."""
    arrow = Image.new("RGBA", (256, 208))
    ImageDraw.Draw(arrow).polygon(np.ravel([(128, 8), (244, 200), (12, 200)]).tolist(), "#ffd23e", INK, 12)
    arrow = arrow.reduce(4)
    picture.paste(
        arrow, (round(across * picture.width) - arrow.width // 2, picture.height - arrow.height - 6), arrow
    )


def _encoded(picture: Image.Image) -> tuple[bytes, tuple[int, int]]:
    picture.save(file := BytesIO(), "JPEG", quality=88)
    return file.getvalue(), picture.size

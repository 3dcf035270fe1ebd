"""From a design's rows to one child's trials."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from lsme_env.lab.design import ASKING, Design, Row, Run
from lsme_env.lab.roles import Pool, Role, Word
from lsme_env.lab.stimuli import Stimuli
from lsme_env.lab.things import Thing
from lsme_env.scenes.files import folded
from lsme_env.scenes.streams import Stream

N_VIEWS = 3

_PROMPTS = {
    "show": "Look!",
    "say": "Look: {word}!",
    "teach": "This is a {word}.",
    "choose": "Find the {word}!",
    "judge": "Is this a {word}?",
}


class Step(NamedTuple):
    """One trial, before it is drawn."""

    task: str
    cell: tuple[str, str, str]
    """Its phase, condition and trial type."""
    words: tuple[str, ...]
    things: tuple[Thing, ...]
    """From the left."""
    targets: tuple[int, ...]
    """Indices into `things`, by word. A judge trial to which the answer is no has none."""
    view: int
    """Which way the objects are turned."""
    wording: str
    delay_min: float = 0
    """Before it."""
    is_fed_back: bool = False
    """Whether the next trial gives its answer."""

    @property
    def asks(self) -> bool:
        return self.task in ASKING

    @property
    def target(self) -> int | None:
        return self.targets[0] if self.targets else None

    @property
    def options(self) -> list[int | None]:
        """The answers that can be given. None is a no."""
        return [0, None] if self.task == "judge" else [*range(len(self.things))]

    @property
    def pointed(self) -> int | None:
        return self.target if self.task == "teach" else None

    @property
    def chance(self) -> float:
        return 1 / max(2, len(self.things))

    @property
    def prompt(self) -> str:
        said = ", ".join(self.words)
        usual = _PROMPTS[self.task].replace(" a ", " an " if said[:1] in tuple("aeiou") else " a ")
        return (self.wording or usual).replace("{word}", said)


class Dealer:
    """For the child of some index in a group."""

    def __init__(
        self,
        design: Design,
        stimuli: Stimuli,
        group: str,
        index: int,
        stream: Stream,
        sides: dict[int, list[int]],
    ) -> None:
        self._design, self._group, self._stream, self._sides = design, group, stream, sides
        self._stimuli, (self._things, self._usual) = stimuli, stimuli.cast(index)
        self._latest = dict(self._usual)

    def steps(self, runs: list[Run]) -> list[Step]:
        steps: list[Step] = []
        delay = 0.0
        for (_, is_mixed), block in groupby(runs, self._block):
            rows = list(block)
            units = [unit for run in rows for unit in self._units(run)]
            if is_mixed:
                units = [
                    units[i]
                    for i in (self._stream / "order" / rows[0][0][0]).distinct(len(units), len(units))
                ]
            for step in (step for unit in units for step in unit):
                if step.task != "wait":
                    steps.append(step._replace(delay_min=delay) if delay else step)
                delay = delay + step.delay_min if step.task == "wait" else 0
        return steps

    def _block(self, run: Run) -> tuple[str, bool]:
        """Neighbouring rows of one phase are shuffled together, but never across a wait."""
        last, marks = run[-1][1], [row.shuffle for _, row in run if row.shuffle is not None]
        is_wait = len(run) == 1 and last.task == "wait"
        return last.phase_name, not is_wait and (any(marks) if marks else self._design.shuffle)

    def _units(self, run: Run) -> list[list[Step]]:
        """Steps that stay together."""
        if not run[0][1].sequence:
            return list(self._trials(*run[0], run[0][1].n_trials, 1))
        turns = max(row.n_turns for _, row in run)
        units: list[list[Step]] = [[] for _ in range(turns)]
        for index, row in run:
            for number, trial in enumerate(self._trials(index, row, turns, row.repeat)):
                units[number // row.repeat] += trial
        return units

    def _trials(self, index: int, row: Row, turns: int, copies: int) -> Iterator[list[Step]]:
        """Each is a step, and perhaps another that gives feedback."""
        if row.task == "wait":
            yield from (
                [Step("wait", ("", "", ""), (), (), (), 0, "", row.minutes or 0)] for _ in range(turns)
            )
            return
        stream, n_shown = self._stream / index, row.n_shown
        foils = sorted(row.foils, key=lambda pool: len(pool.roles))
        decks = [_Deck(pool, pool.each > 1, stream / "target" / i) for i, pool in enumerate(row.targets)]
        in_turn = bool(row.sequence) or not row.targets
        decks += [
            _Deck(pool, pool.each > 1 or not in_turn, stream / "other" / i) for i, pool in enumerate(foils)
        ]
        n_targets = sum(pool.each for pool in row.targets)
        sides = iter(self._sides.get(index, ()))
        draws = iter((stream / "places").floats(turns * copies * (n_shown + n_targets + 1)))
        feedback = (
            row.task in ASKING
            and n_targets > 0
            and (self._design.feedback if row.feedback is None else row.feedback)
        )

        for turn in range(turns):
            roles: list[Role] = []
            for deck in decks:
                deck.deal(roles)
            things = [self._stimuli.thing_for(role, self._things) for role in roles]
            words = self._words(row, turn, roles[:n_targets])
            usual_type = "familiar" if words and words[0] in self._design.familiar_words else "novel"
            cell = row.phase_name, row.condition or self._group or "all", row.trial_type or usual_type
            for _ in range(copies):
                order = _mixed(range(1, n_shown), draws)
                order.insert(next(sides, (row.position or 1) - 1), 0)
                spoken = _mixed(range(len(words)), draws)
                step = Step(
                    row.task,
                    cell,
                    tuple([words[i] for i in spoken]),
                    tuple([things[i] for i in order]),
                    tuple([order.index(i) for i in spoken if i < n_targets]),
                    int(N_VIEWS * next(draws)),
                    row.prompt,
                    is_fed_back=feedback,
                )
                yield (
                    [step, step._replace(task="teach", wording="", is_fed_back=False)] if feedback else [step]
                )

    def _words(self, row: Row, turn: int, targets: list[Role]) -> list[str]:
        """An object keeps the word that a row last gave it. A judge trial gives none."""
        if not row.words:
            return [] if row.task == "show" else [self._latest[role.original] for role in targets]
        words = [self._spelled(some[turn % len(some)]) for some in row.words]
        if row.task != "judge":
            self._latest |= zip((role.original for role in targets), words, strict=False)
        return words

    def _spelled(self, word: Word) -> str:
        return self._stimuli.spellings[folded(word)] if isinstance(word, str) else self._usual[word]


class _Deck:
    """Deals a pool's roles so that each comes once before any comes again."""

    def __init__(self, pool: Pool, is_shuffled: bool, stream: Stream) -> None:
        self._pool, self._is_shuffled, self._streams = pool, is_shuffled, (stream / n for n in count())
        self._left: list[Role] = []

    def deal(self, hand: list[Role]) -> None:
        """Add to a trial's roles some that it does not have yet."""
        roles = self._pool.roles
        for _ in range(self._pool.each):
            if (place := next((i for i, role in enumerate(self._left) if role not in hand), None)) is None:
                size = len(roles)
                order = next(self._streams).distinct(size, size) if self._is_shuffled else range(size)
                place = len(self._left)
                self._left += [roles[i] for i in order]
                place = next(i for i in range(place, place + size) if self._left[i] not in hand)
            hand.append(self._left.pop(place))


def _mixed(items: Sequence[int], draws: Iterator[float]) -> list[int]:
    return sorted(items, key=lambda _: next(draws)) if len(items) > 1 else list(items)

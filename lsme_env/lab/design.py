"""A study's design: rows of trials, who takes part, and what people did. Every field is checked when it is built."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from lsme_env.lab.roles import FAMILIAR, Pool, Role, Word, name_of, pools, squeezed, words
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import folded

FORMAT = "lsme-design/1"
MAX_ROWS = 5_000
MAX_TRIALS = 10_000
"""For one child."""
MAX_SHOWN = 8
MAX_CHILDREN = 100_000

TASKS = "show", "say", "teach", "choose", "judge", "wait"
ASKING = "choose", "judge"
CELL = "phase", "condition", "trial_type"
"""The labels by which trials are summarised."""


class Fault(UserError):
    """A mistake in a design, and the field that it is in. A fault of a whole design may name a row, from 0."""

    def __init__(self, field: str, reason: str, row: int | None = None) -> None:
        super().__init__(reason)
        self.field, self.row = field, row


def _line(value: Any) -> Any:
    """A cell as one line of text. A list is taken as its items with commas."""
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return value
    if re.search(
        r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", text := " ".join(str(value).split())
    ):
        raise UserError("it has a control character: type it again")
    return text


def _span(value: Any) -> Any:
    if isinstance(value, str) and (match := re.fullmatch(r"(\d+) *[-–] *(\d+)", value)):
        return match.groups()
    return value if isinstance(value, list | tuple) else (value, value)


def _rising(span: tuple[int, int]) -> tuple[int, int]:
    if span[0] > span[1]:
        raise UserError("the least must come first")
    return span


def _lowered(value: Any) -> Any:
    return folded(value.strip()) if isinstance(value, str) else value


Line = Annotated[str, Field(max_length=1000), BeforeValidator(_line)]
Flag = Annotated[bool, BeforeValidator(_lowered)]
Share = Annotated[float, Field(ge=0, le=1)]
Size = Annotated[int, Field(ge=0, le=len(FAMILIAR))]
Span = Annotated[tuple[Size, Size], BeforeValidator(_span), AfterValidator(_rising)]
Languages = Annotated[int, Field(ge=1, le=5)]


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Row(_Model):
    """One trial, or with ranges or `repeat`, several."""

    group: Line = ""
    """The groups that get it. With none, all do."""
    phase: Line = ""
    condition: Line = ""
    trial_type: Line = ""
    task: Annotated[Literal[*TASKS], BeforeValidator(_lowered)] = "choose"  # type: ignore[valid-type]
    word: Line = ""
    target: Line = ""
    others: Line = ""
    position: Annotated[int, Field(ge=1, le=MAX_SHOWN)] | None = None
    """The target's, from the left. It is otherwise counterbalanced."""
    repeat: Annotated[int, Field(ge=1, le=MAX_TRIALS)] = 1
    sequence: Line = ""
    """Neighbouring rows that share this take turns: the first trial of each, then the second of each."""
    shuffle: Flag | None = None
    feedback: Flag | None = None
    minutes: Annotated[float, Field(ge=0, le=1e6)] | None = None
    prompt: Line = ""

    @cached_property
    def targets(self) -> tuple[Pool, ...]:
        return self._parsed("target", pools)

    @cached_property
    def foils(self) -> tuple[Pool, ...]:
        return self._parsed("others", pools)

    @cached_property
    def words(self) -> tuple[tuple[Word, ...], ...]:
        return self._parsed("word", words)

    @cached_property
    def groups(self) -> list[str]:
        names = [name.strip() for name in re.split("[,;]", self.group) if name.strip()]
        return [] if "all" in map(folded, names) else names

    @property
    def phase_name(self) -> str:
        return self.phase or ("selection" if self.task in ASKING else "training")

    @cached_property
    def n_shown(self) -> int:
        return sum(pool.each for pool in (*self.targets, *self.foils))

    @cached_property
    def n_turns(self) -> int:
        """How many trials it takes to go once through the targets, or without them, through the other objects."""
        return max((-(-len(pool.roles) // pool.each) for pool in self.targets or self.foils), default=1)

    @cached_property
    def n_trials(self) -> int:
        """Outside a sequence."""
        dealt = (-(-len(pool.roles) * self.repeat // pool.each) for pool in self.targets or self.foils)
        return max(dealt, default=1)

    def is_for(self, group: str) -> bool:
        return not self.groups or group in self.groups

    def _parsed(self, field: str, parse: Callable[[str], Any]) -> Any:
        try:
            return parse(getattr(self, field))
        except UserError as error:
            raise Fault(field, str(error)) from None

    @model_validator(mode="after")
    def _fits_its_task(self) -> Self:
        task, n_targets, n_words = self.task, sum(pool.each for pool in self.targets), len(self.words)
        pools = *self.targets, *self.foils
        turns_with_pools = any(len(one) > 1 for one in self.words)
        for field, is_wrong, reason in (
            ("minutes", task == "wait" and self.minutes is None, "a wait needs its length"),
            ("minutes", task != "wait" and self.minutes is not None, "a delay is a row of its own, with the task wait"),
            ("task", task == "wait" and bool(pools or n_words or self.repeat > 1), "a wait has only minutes"),
            ("target", task in ("say", "teach", "choose") and not n_targets, f"a {task} trial needs a target"),
            ("target", task in ("teach", "choose") and n_targets > 1, f"a {task} trial has one target"),
            ("target", task == "show" and not pools, "a show trial needs an object"),
            ("others", task == "choose" and not self.foils, "a choice needs another object beside the target"),
            ("others", task == "judge" and self.n_shown != 1, "a judge trial shows one object: a target or another"),
            ("others", self.n_shown > MAX_SHOWN, f"a trial shows at most {MAX_SHOWN} objects"),
            ("word", task == "show" and n_words > 0, "nothing is named in a show trial: use say or teach"),
            ("word", task == "judge" and not n_targets and not n_words, "without a target, it needs a word"),
            ("word", n_words not in (0, max(1, n_targets)), f"it has {n_words} words for {n_targets} target(s)"),
            ("word", turns_with_pools and any(len(one) not in (1, self.n_turns) for one in self.words),
             f"a range of words must be as long as the targets' range, {self.n_turns}"),
            ("word", n_words > 0 and any(pool.each > 1 for pool in self.targets),
             "objects that are dealt at random keep their own words: leave it empty"),
            ("position", (self.position or 0) > self.n_shown * (n_targets == 1),
             f"it needs one target, among at least {self.position} objects"),
            ("feedback", bool(self.feedback) and not (task in ASKING and n_targets), "it needs a question's target"),
            ("prompt", bool(self.prompt) and task not in ("show", "wait") and "{word}" not in self.prompt,
             "it must have {word} where the word goes"),
        ):  # fmt: skip
            if is_wrong:
                raise Fault(field, reason)
        # With the smallest pools served first, this is enough for every trial to find different objects.
        served: list[Pool] = []
        for pool in (*self.targets, *sorted(self.foils, key=lambda pool: len(pool.roles))):
            taken = sum(min(one.each, len({*one.roles} & {*pool.roles})) for one in served)
            if len(pool.roles) - taken < pool.each:
                field = "others" if len(served) >= len(self.targets) else "target"
                raise Fault(field, f"a trial could need {pool.roles[0]} twice: name more objects")
            served.append(pool)
        return self


Run = list[tuple[int, Row]]
"""Rows that go together, with their indices."""


class Group(_Model):
    """How some children differ from the design's usual one."""

    vocabulary: Span | None = None
    languages: Languages | None = None


class Finding(_Model):
    """What people did in one cell: a share of trials, a rise over chance, or only a direction."""

    phase: Line = ""
    condition: Line = ""
    trial_type: Line = ""
    who: Line = "children"
    mean: Share | None = None
    rise: Annotated[float, Field(ge=-1, le=1)] | None = None
    direction: Literal["above chance", "near chance"] | None = None
    sd: Annotated[float, Field(ge=0)] | None = None
    n: Annotated[int, Field(ge=1)] | None = None
    vocabulary: Span | None = None
    """If it holds only for children who know this many of the familiar toys' names."""
    source: Line = ""

    @model_validator(mode="after")
    def _has_one_result(self) -> Self:
        if [self.mean, self.rise, self.direction].count(None) != 2:
            raise Fault("mean", "give one of mean, rise and direction")
        return self

    def is_of(self, cell: tuple[str, ...]) -> bool:
        return all(
            squeezed(getattr(self, name)) in ("", squeezed(label))
            for name, label in zip(CELL, cell, strict=True)
        )

    def level(self, chance: float) -> float | None:
        """As a share of trials."""
        return self.mean if self.rise is None else chance + self.rise


class Design(_Model):
    """A whole study."""

    format: Literal["lsme-design/1"] = "lsme-design/1"
    title: Line
    notes: list[Line] = []
    """Where it is simplified, and what is assumed."""
    children: Annotated[int, Field(ge=1, le=MAX_CHILDREN)] = 24
    """In all. They go to the groups in turn."""
    vocabulary: Span = (len(FAMILIAR), len(FAMILIAR))
    """The least and most familiar toys that a child can name, in each language."""
    languages: Languages = 1
    words: Annotated[list[Line], Field(max_length=1000)] = []
    """The novel words to counterbalance, in place of ours."""
    shuffle: Flag = False
    feedback: Flag = False
    groups: Annotated[dict[Line, Group], Field(max_length=100)] = {}
    trials: Annotated[list[Row], Field(min_length=1, max_length=MAX_ROWS, fail_fast=True)]
    people: Annotated[list[Finding], Field(max_length=200)] = []

    @cached_property
    def group_names(self) -> list[str]:
        return list(dict.fromkeys([*self.groups, *(name for row in self.trials for name in row.groups)])) or [
            ""
        ]

    @cached_property
    def roles(self) -> list[Role]:
        """Every object that is shown, and every one whose name is said."""
        shown = (role for row in self.trials for pool in (*row.targets, *row.foils) for role in pool.roles)
        return list(dict.fromkeys([*shown, *(word for word in self.spoken() if isinstance(word, Role))]))

    @cached_property
    def familiar(self) -> tuple[str, ...]:
        """The categories that children have seen before: the base ones, and any other toy that a row names."""
        return tuple(dict.fromkeys([*FAMILIAR, *(role.source for role in self.roles if not role.number)]))

    @cached_property
    def familiar_words(self) -> frozenset[str]:
        return frozenset(map(name_of, self.familiar))

    @cached_property
    def n_shown(self) -> int:
        """The most objects in a trial."""
        return max(row.n_shown for row in self.trials)

    def spoken(self) -> Iterator[Word]:
        return (word for row in self.trials for some in row.words for word in some)

    def runs(self, group: str) -> list[Run]:
        """A group's rows and their indices. Those of one sequence are together, and any other is alone."""
        runs: list[Run] = []
        for index, row in enumerate(self.trials):
            if row.is_for(group):
                if not (runs and row.sequence and row.sequence == runs[-1][-1][1].sequence):
                    runs.append([])
                runs[-1].append((index, row))
        return runs

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        for index, row in enumerate(self.trials):
            for name in {*row.groups} - {*(self.groups or row.groups)}:
                raise Fault("group", f"{name!r} is not one of the groups, {', '.join(self.groups)}", index)
            drawn = [role for pool in row.targets for role in pool.roles if role.source == "familiar"]
            for word, *_ in row.words if drawn and row.task == "choose" else ():
                if isinstance(word, str) and folded(word) in self.familiar_words:
                    raise Fault(
                        "word",
                        f"{drawn[0]} is not a {word}: leave the word empty, or make that the target",
                        index,
                    )
        for name, usual in zip(CELL, ([], [*self.group_names, "all"], ["novel", "familiar"]), strict=True):
            labels = (row.phase_name if name == "phase" else getattr(row, name) for row in self.trials)
            known = set(map(squeezed, ["", *usual, *labels]))
            for label in (getattr(one, name) for one in self.people):
                if squeezed(label) not in known:
                    raise Fault("people", f"no trial has the {name} {label!r}")
        if self.children < len(self.group_names):
            raise Fault("children", f"its {len(self.group_names)} groups need at least as many")
        if len(self.group_names) > 100:
            raise Fault("group", "there are more than the limit of 100")
        for group in self.group_names:
            runs, whom = self.runs(group), f"the group {group!r}" if group else "a child"
            if not any(row.task in ASKING for run in runs for _, row in run):
                raise Fault("task", f"{whom} is never asked anything: add a choose or judge trial")
            if (last := runs[-1][-1])[1].task == "wait" and not last[1].sequence:
                raise Fault("task", "no trial comes after this wait", last[0])
            if sum(trial_counts(runs).values()) > MAX_TRIALS:
                raise Fault("repeat", f"{whom} would have more than the limit of {MAX_TRIALS:,} trials")
            for run in runs:
                turns = max(row.n_turns for _, row in run)
                for index, row in run:
                    if row.n_turns not in (1, turns):
                        reason = f"its range is {row.n_turns} long, and another in its sequence {turns}"
                        raise Fault("target", reason, index)
        return self


def trial_counts(runs: list[Run]) -> dict[int, int]:
    """By row, how many trials some `Design.runs` make, without those that give feedback."""
    counts: dict[int, int] = {}
    for run in runs:
        turns = max(row.n_turns for _, row in run)
        counts |= {index: turns * row.repeat if row.sequence else row.n_trials for index, row in run}
    return counts

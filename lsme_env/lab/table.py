"""The trial table: its columns, its rows, and writing tables that spreadsheets and R open safely."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lsme_env.lab.cohort import Response
from lsme_env.lab.schedule import Child

FORMAT = "lsme-trials/1"

CODEBOOK = {
    "study": "The study's name, or its file's.",
    "learner": "The learner, or 'people'.",
    "perception": "How the learner saw: 'oracle' for true identities, an encoder's name, or 'env' for an agent.",
    "subject": "The child's number, from 1, or a person's name. The same children meet every learner and sweep value.",
    "seed": "The child's. With the design, it fixes the vocabulary and every trial.",
    "group": "The between-subjects group, if there are any.",
    "vocabulary": "How many of the 40 familiar toys the child can name, in each language. Empty for people.",
    "languages": "How many names a toy can have. Empty for people.",
    "condition": "The row's condition, or else the group, or else 'all'.",
    "phase": "Such as selection, retention or extension.",
    "trial": "Its place among all of the child's trials, from 1. Those that ask nothing are in training.csv.",
    "trial_type": "The row's, or else 'familiar' if the word is a familiar toy's name, and 'novel' if not.",
    "task": "show, say, teach, choose or judge.",
    "delay_min": "The wait just before the trial, in minutes.",
    "word": "What was said. Several words have | between them. An apostrophe is put before a leading =, +, - or @.",
    "objects": "What was shown, from the left, with | between. Each is a category and an instance.",
    "states": "Each kind's, before the trial: named, seen (but unnamed) or new. People can name every familiar toy.",
    "n_objects": "How many were shown.",
    "target": "The object that the word names, or whose choice is counted. Empty where the answer is no.",
    "target_position": "From 1, at the left.",
    "exposures": "Earlier trials in which the word was said.",
    "target_exposures": "Earlier trials in which the target's kind was shown.",
    "word_known": "1 if the word was in the child's vocabulary before the study, else 0. Empty for people.",
    "choice": "The object picked. Empty for a no, or a point at nothing.",
    "choice_position": "From 1, at the left.",
    "chance": "What guessing scores.",
    "correct": "1 if the choice was the target, else 0. In a judge trial with a target, 1 is a yes.",
    "p_target": "The learner's probability of a correct answer, with its noise. Empty for people and agents.",
    "rt_ms": "A person's time to answer, in milliseconds.",
    "format": "The version of this table.",
}
ANSWER_COLUMNS = "choice", "choice_position", "chance", "correct", "p_target", "rt_ms"

Record = dict[str, Any]
Writer = Callable[[Iterable[Record]], None]


def records(child: Child, responses: Sequence[Response], *, is_person: bool = False) -> Iterator[Record]:
    """A child's trials, up to the first that was not answered. Only those that ask have `ANSWER_COLUMNS`."""
    head: Record = {"seed": child.seed, "group": child.group, "format": FORMAT}
    if not is_person:
        head |= {"vocabulary": child.n_known, "languages": len(child.named)}
    named = child.familiar if is_person else child.vocabulary.values()
    states = dict.fromkeys(child.familiar, "seen") | dict.fromkeys(named, "named")
    said: Counter[str] = Counter()
    shown: Counter[str] = Counter()
    answers = iter(responses)
    for number, step in enumerate(child.steps, 1):
        names, kinds = [str(thing) for thing in step.things], [thing.category for thing in step.things]
        record = head | {
            "phase": step.cell[0],
            "condition": step.cell[1],
            "trial_type": step.cell[2],
            "trial": number,
            "task": step.task,
            "delay_min": step.delay_min,
            "word": "|".join(step.words),
            "objects": "|".join(names),
            "states": "|".join([states.get(kind, "new") for kind in kinds]),
            "n_objects": len(names),
            "target": "|".join([names[index] for index in step.targets]),
        }
        if len(step.words) == 1:
            record["exposures"] = said[step.words[0]]
            record["word_known"] = None if is_person else int(step.words[0] in child.vocabulary)
        if len(step.targets) == 1:
            record["target_position"] = step.targets[0] + 1
            record["target_exposures"] = shown[kinds[step.targets[0]]]
        if step.asks:
            if (response := next(answers, None)) is None:
                return
            choice, p_target, record["rt_ms"] = response
            if choice is not None:
                record["choice"], record["choice_position"] = names[choice], choice + 1
            record["chance"], record["correct"] = round(step.chance, 6), int(choice == step.target)
            record["p_target"] = None if p_target is None else round(p_target, 6)
        yield record
        for word in step.words:
            said[word] += 1
        for kind in set(kinds):
            shown[kind] += 1
            states.setdefault(kind, "seen")
        if step.task != "judge":
            states.update((kinds[index], "named") for index in step.targets)


@contextmanager
def csv_writer(
    path: Path, columns: Sequence[str], risky: tuple[str, ...] = ("=", "+", "-", "@")
) -> Iterator[Writer]:
    """Text that begins with a `risky` character gets an apostrophe, so that no spreadsheet takes it for a formula."""

    def cells(record: Record) -> list[Any]:
        return [
            f"'{cell}" if type(cell := record.get(column)) is str and cell.startswith(risky) else cell
            for column in columns
        ]

    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        yield lambda some: writer.writerows(map(cells, some))

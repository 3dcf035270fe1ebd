"""What one child knows and meets: a pure function of a design and a seed."""

from dataclasses import dataclass
from functools import cached_property

from lsme_env.lab.dealing import Dealer, Step
from lsme_env.lab.design import Design, Group
from lsme_env.lab.roles import FAMILIAR
from lsme_env.lab.sides import Sides
from lsme_env.lab.stimuli import Stimuli
from lsme_env.lab.things import word_for
from lsme_env.scenes.streams import Stream

COHORT = 10**6
"""Child i of the cohort with seed s has the seed s × COHORT + i. A cohort shares its objects and words."""
MAX_SEED = 10**9


@dataclass(frozen=True)
class Child:
    """One participant's whole visit."""

    seed: int
    group: str
    familiar: tuple[str, ...]
    """The categories that it has seen before."""
    n_known: int
    """How many of the base categories it can name, in each language."""
    named: list[list[str]]
    """By language, the familiar categories that it can name."""
    steps: list[Step]

    @cached_property
    def vocabulary(self) -> dict[str, str]:
        """The category that each known word names."""
        return {word_for(toy, language): toy for language, some in enumerate(self.named, 1) for toy in some}


class Schedule:
    """Makes a design's children."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self._runs = {group: design.runs(group) for group in design.group_names}
        self._sides = {group: Sides(runs) for group, runs in self._runs.items()}
        self._stimuli: tuple[int, Stimuli] | None = None

    def child(self, seed: int) -> Child:
        design, (cohort, number) = self.design, divmod(seed, COHORT)
        if not self._stimuli or self._stimuli[0] != cohort:
            self._stimuli = cohort, Stimuli(design, cohort)
        index, which = divmod(number, len(design.group_names))
        group, stream = design.group_names[which], Stream("child") / seed
        own = design.groups.get(group) or Group()
        (least, most), languages = own.vocabulary or design.vocabulary, own.languages or design.languages
        n_known = least + int((stream / "size").floats(1)[0] * (most - least + 1))
        named = [
            self._named(n_known, stream / "vocabulary" / (language + 1)) for language in range(languages)
        ]
        sides = self._sides[group].of(Stream("sides") / cohort / which, index)
        steps = Dealer(design, self._stimuli[1], group, index, stream, sides).steps(self._runs[group])
        return Child(seed, group, design.familiar, n_known, named, steps)

    def _named(self, count: int, stream: Stream) -> list[str]:
        """Another toy that the design has is as likely to be known as a base one."""
        others = self.design.familiar[len(FAMILIAR) :]
        draws = zip(others, (stream / "others").floats(len(others)), strict=True)
        known = [toy for toy, draw in draws if draw * len(FAMILIAR) < count]
        return [FAMILIAR[index] for index in stream.distinct(count, len(FAMILIAR))] + known

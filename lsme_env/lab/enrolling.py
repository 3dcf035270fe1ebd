"""An agent's way through one child's trials, by way of the environment."""

from lsme_env.lab.cohort import Response
from lsme_env.lab.design import Design
from lsme_env.lab.env import ExperimentEnv
from lsme_env.lab.schedule import Child
from lsme_env.player import AgentSource, let_study, made_agent, play_together
from lsme_env.scenes.streams import Stream


class Enrolled:
    """A `Participant` that sees pixels, and points."""

    def __init__(self, source: AgentSource, design: Design) -> None:
        self._agent, self._env = made_agent(source), ExperimentEnv(design)
        let_study(self._agent, self._env.studied())

    def __call__(self, child: Child) -> list[Response]:
        # Children may share a first picture, so the agent's seed cannot come from that.
        own_seed = int((Stream("agent") / child.seed).words(1)[0]) >> 1
        [record] = play_together(self._agent, [self._env], range(child.seed, child.seed + 1), [own_seed])
        asked = (answer for answer in record.answers if answer.correct is not None)
        return [Response(answer.selected - 1 if answer.selected else None) for answer in asked]

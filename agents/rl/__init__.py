"""Training with Stable-Baselines3, and scoring what it saves."""

from lsme_env.scenes.extras import require_extra

require_extra("rl", "Stable-Baselines3")

from lsme_env.agents.rl.matching import MatchingPolicy  # noqa: E402
from lsme_env.agents.rl.playing import PolicyAgent  # noqa: E402
from lsme_env.agents.rl.runs import learn  # noqa: E402
from lsme_env.agents.rl.vec_env import to_sb3  # noqa: E402

__all__ = ["MatchingPolicy", "PolicyAgent", "learn", "to_sb3"]

"""Reference agents. Those that need torch import it only when they are made."""

from lsme_env.agents.registry import make_agent

__all__ = ["make_agent"]

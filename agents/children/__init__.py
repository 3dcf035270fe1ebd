"""Simulated children: models of word learning, and running studies on them. Only seeing through pixels needs torch."""

from lsme_env.agents.children.running import experiment

__all__ = ["experiment"]

"""Agents by name."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from lsme_env.agents.privileged import Oracle, RandomAgent
from lsme_env.protocols import Agent, accepts
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.extras import require_extra


def _baseline(**options: Any) -> Agent:
    require_extra("agents")
    from lsme_env.agents.baseline import Baseline

    return Baseline(**options)


AGENTS: dict[str, Callable[..., Agent]] = {"random": RandomAgent, "oracle": Oracle, "baseline": _baseline}


def make_agent(name: str, **options: Any) -> Agent:
    """One of `AGENTS`, or "module:Class" for the user's own. The options are `Baseline`'s."""
    if options and name != "baseline":
        raise UserError(f"only baseline takes the option {next(iter(options))}; {name} does not")
    if name in AGENTS:
        return AGENTS[name](**options)

    module_name, _, class_name = name.partition(":")
    module_name = module_name.removesuffix(".py").replace("/", ".")
    if not all(part.isidentifier() for part in (*module_name.split("."), class_name)):
        raise UserError(f"unknown agent {name!r}: choose {', '.join(AGENTS)}, or your own as module:Class")
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        module = import_module(module_name)
    except ModuleNotFoundError as error:
        raise UserError(f"cannot import {module_name} from {Path.cwd()}: {error}") from error
    if not hasattr(module, class_name):
        raise UserError(f"{module_name} has no {class_name}: check the name after the colon")
    maker = getattr(module, class_name)
    if not accepts(maker):
        raise UserError(f"{name} must be a class or function that makes an agent with no arguments")
    return maker()

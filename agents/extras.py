"""A plain message for a missing extra."""

from importlib.util import find_spec

from lsme_env.scenes.errors import UserError


def require_agents_extra() -> None:
    """Call this before importing a module that needs torch."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise UserError("this needs the agents extra: in the project's folder, run `pip install '.[agents]'`")

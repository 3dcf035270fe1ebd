"""The user's own code, named as "module:name"."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from lsme_env.player import reason_for
from lsme_env.scenes.errors import UserError


def _split(name: str) -> tuple[str, str]:
    module_name, _, attribute = name.partition(":")
    return module_name.removesuffix(".py").replace("/", "."), attribute


def is_import(name: str) -> bool:
    """Whether a name has that form."""
    module_name, attribute = _split(name)
    return all(part.isidentifier() for part in (*module_name.split("."), attribute))


def imported(name: str) -> Any:
    """What such a name stands for. Modules in the working folder are found."""
    module_name, attribute = _split(name)
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        module = import_module(module_name)
    except ModuleNotFoundError as error:
        raise UserError(f"cannot import {module_name} from {Path.cwd()}: {error}") from error
    except Exception as error:
        raise UserError(f"cannot import {module_name}: {reason_for(error)}") from error
    if not hasattr(module, attribute):
        raise UserError(f"{module_name} has no {attribute}: check the name after the colon")
    return getattr(module, attribute)

"""The user's own code, named as "module:name"."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from lsme_env.faults import reason_for
from lsme_env.scenes.errors import UserError


def _split(name: str) -> tuple[Path, str, str]:
    """The folder to import from, the module, and the name in it."""
    where, _, attribute = name.rpartition(":")
    dotted = where.removeprefix("./").removesuffix(".py").replace("/", ".")
    if where.endswith(".py") and not all(part.isidentifier() for part in dotted.split(".")):
        return Path(where).expanduser().absolute().parent, Path(where).stem, attribute
    return Path.cwd(), dotted, attribute


def is_import(name: str) -> bool:
    """Whether a name has that form."""
    _, module_name, attribute = _split(name)
    return all(part.isidentifier() for part in (*module_name.split("."), attribute))


def imported(name: str) -> Any:
    """What such a name stands for. Modules in the working folder are found, and so is a path to a .py file."""
    folder, module_name, attribute = _split(name)
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    try:
        module = import_module(module_name)
    except ModuleNotFoundError as error:
        raise UserError(f"cannot import {module_name} from {folder}: {error}") from error
    except Exception as error:
        raise UserError(f"cannot import {module_name}: {reason_for(error)}") from error
    if not hasattr(module, attribute):
        raise UserError(f"{module_name} has no {attribute}: check the name after the colon")
    return getattr(module, attribute)

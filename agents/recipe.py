"""An agent's name and options, to send to workers in place of the agent."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lsme_env.agents.imports import imported, is_import
from lsme_env.agents.registry import make_agent
from lsme_env.protocols import Agent
from lsme_env.records import describe


@dataclass(frozen=True)
class Recipe:
    """Calling it gives `make_agent(name, **options)`."""

    name: str
    options: dict[str, Any] = field(default_factory=dict)

    def __call__(self) -> Agent:
        return make_agent(self.name, **self.options)

    @property
    def description(self) -> str:
        """The name and options, each with a digest of the file, model folder or module that it now names."""
        options = (f"{name}={_described(str(value))}" for name, value in sorted(self.options.items()))
        return ", ".join([_described(self.name), *options])

    @property
    def fingerprint(self) -> str | None:
        """Changes whenever the agent could. With the user's own code that cannot be known, so there is none."""
        parts = (value for name, value in self.options.items() if name != "device")
        return None if any(is_import(str(value)) for value in (self.name, *parts)) else self.description


def _described(value: str) -> str:
    if is_import(value):
        return describe(imported(value))
    path = Path(re.sub("^(dino|sam)=", "", value)).expanduser()
    files = [path] if path.is_file() else sorted([*path.glob("config.json"), *path.glob("*.safetensors")])
    digests = []
    for name in files:
        with name.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").hexdigest()[:16])
    return " ".join([value, *digests])

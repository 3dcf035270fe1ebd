"""Digests of code and libraries, for the keys of what they build."""

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path


@cache
def source_digest(*patterns: str) -> str:
    """A digest of this package's files that match some glob patterns, for the key of what they build."""
    paths = sorted(path for pattern in patterns for path in Path(__file__).parent.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]


@cache
def package_digest() -> str:
    """A digest of the code and shipped files that can move a score. It is the same for a clone and for an install."""
    top, here = Path(sys.modules["lsme_env"].__path__[0]), Path(__file__).parent
    paths = sorted([*top.glob("*.py"), *top.glob("lab/*.py")])
    for folder in (here, here.with_name("agents")):
        paths += sorted(path for suffix in ("py", "safetensors") for path in folder.rglob(f"*.{suffix}"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]


@cache
def versions(*libraries: str) -> str:
    """The installed versions of some libraries, for the key of what they help to build."""
    return "-".join(map(version, libraries))

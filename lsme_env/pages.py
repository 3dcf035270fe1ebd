"""Self-contained HTML pages, in which users' text stays text."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import atomic


def page(template: str, scripts: tuple[str, ...] = ("tables.js",), **values: Any) -> str:
    """Its policy lets it load nothing, and run no script but ours."""
    script = "".join(rendered(name) for name in scripts)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return rendered(template, **values, script=script, script_digest=digest)


def rendered(template: str, **values: Any) -> str:
    """One of the package's templates."""
    return _templates().get_template(template).render(values)


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("lsme_env"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["percent"] = lambda fraction: f"{100 * fraction:.1f}"
    return templates


def write_text(path: Path, text: str) -> None:
    """Atomically, and with the line ends that it has."""
    with atomic(path) as temporary:
        temporary.write_bytes(text.encode(errors="surrogateescape"))


def check_own_page(path: Path, command: str, kind: str) -> None:
    """Refuse to replace anything but an earlier page from the same command."""
    mark = f'<meta name="generator" content="lsme {command}">'.encode()
    if path.exists() and not (path.is_file() and mark in path.read_bytes()):
        raise UserError(f"{path} exists, and is not a {kind}: choose another --out, or pass --overwrite")

"""Self-contained HTML pages, in which users' text stays text."""

import base64
import hashlib
from pathlib import Path
from typing import Any

import jinja2

from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import atomic

_MARK = b'<meta name="generator" content="lsme leaderboard">'


def page(template: str, **values: Any) -> str:
    """Its policy lets it load nothing, and run no script but ours."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["percent"] = lambda fraction: f"{100 * fraction:.1f}"
    script = templates.get_template("tables.js").render()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return templates.get_template(template).render(values, script=script, script_digest=digest)


def write_text(path: Path, text: str) -> None:
    """Atomically, and with the line ends that it has."""
    with atomic(path) as temporary:
        temporary.write_bytes(text.encode(errors="surrogateescape"))


def check_board_page(path: Path) -> None:
    """Refuse to replace anything but an earlier board."""
    if path.exists() and not (path.is_file() and _MARK in path.read_bytes()):
        raise UserError(f"{path} exists, and is not a board: choose another --out, or pass --overwrite")

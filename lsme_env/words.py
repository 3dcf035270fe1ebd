"""Spellings for novel words."""

from lsme_env.scenes.streams import Stream

_CLASSICS = (
    *("dax", "blicket", "wug", "toma", "fep", "zav", "modi", "koba"),
    *("tulver", "gazzer", "zup", "bosa", "kiv", "dofa", "jick", "pimwit"),
)
_REAL = {
    "babel",
    "bevel",
    "bezel",
    "bogan",
    "kevel",
    "mulish",
    "pekan",
    "pogo",
    "tabu",
    "togo",
    "toman",
    "zulu",
}
_COINED = tuple(
    a + b + c
    for a in "bdfgkmnptvz"
    for b in ("ab", "ev", "ib", "og", "ul", "ez", "om", "uv", "iz", "ek")
    for c in ("o", "u", "ee", "im", "ut", "ix", "op", "ish", "el", "an")
    if a + b + c not in _REAL
)


def spellings(count: int, stream: Stream) -> tuple[str, ...]:
    """Different made-up words: those familiar from child studies, while there are enough."""
    words = _CLASSICS if count <= len(_CLASSICS) else _COINED
    return tuple(words[index] for index in stream.distinct(count, len(words)))

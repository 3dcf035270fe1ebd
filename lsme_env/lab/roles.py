"""How a design names its objects and words, before any are chosen for a child."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import folded
from lsme_env.scenes.toys.index import SPLITS

FAMILIAR = SPLITS["base"]
TEXTURES = "wood", "cloth", "fur", "metal", "scales"
RELATIVES = {"other": 9, "sub": 4, "basic": 9, "super": 9}
"""Ways to be like an object without being it, and how many of each there are."""
MAX_NUMBER = 200

_SPOKEN = {"cells_battery": "battery", "deer_moose": "deer", "pc_mouse": "computer mouse"}
_SEPARATOR = re.compile(r"[,;|]")
_RANGE = re.compile(r"([a-z]+)(\d{1,9})(?:[-–—]|to|\.\.)\1?(\d{1,9})")
_NUMBERED = re.compile(r"([a-z]+)(\d{0,9})")


def name_of(category: str) -> str:
    """What a toy is called."""
    return _SPOKEN.get(category, category.replace("_", " "))


def squeezed(text: str) -> str:
    """The same for names that differ only in letter case, spaces and underscores."""
    return re.sub(r"[\s_]", "", folded(text))


_TOYS = {squeezed(name): toy for split in SPLITS.values() for toy in split for name in (toy, name_of(toy))}


class Role(NamedTuple):
    """An object's part in a design."""

    source: str
    """A toy's category, or "novel" or "familiar" for one that is chosen for each child."""
    number: int = 0
    relative: tuple[str, int] | None = None
    texture: str = ""
    small: bool = False

    @property
    def original(self) -> "Role":
        """The object of which this may be a variant."""
        return Role(self.source, self.number)

    def __str__(self) -> str:
        relative = "".join(map(str, self.relative or ()))
        parts = f"{self.source}{self.number or ''}", relative, self.texture, "small" * self.small
        return ":".join(filter(None, parts))


class Pool(NamedTuple):
    """Some roles, of which each trial takes a few."""

    each: int
    roles: tuple[Role, ...]


Word = str | Role
"""A spelling, or the object whose usual name is meant."""


def pools(text: str) -> tuple[Pool, ...]:
    """From a cell such as "novel1, 2 of familiar1-8"."""
    found = []
    for item in _items(text):
        count, name = re.fullmatch(r"(?:(\d{1,9})of)?(.*)", squeezed(item)).groups()  # type: ignore[union-attr]
        roles = tuple(_role(one, item) for one in _expanded(name))
        if not 1 <= (each := int(count or 1)) <= len(roles):
            raise UserError(f"{item!r} takes {each} of {len(roles)} objects: widen the range")
        found.append(Pool(each, roles))
    return tuple(found)


def words(text: str) -> tuple[tuple[Word, ...], ...]:
    """From a cell such as "dax, word1-4". Each item is one word, or a range of them to take in turn."""
    found: list[tuple[Word, ...]] = []
    for item in _items(text):
        if re.fullmatch(r"(word|novel|familiar)\d+([-–—.t].*\d)?", name := squeezed(item)):
            found.append(tuple(_role(one, item) for one in _expanded(name.replace("word", "novel"))))
        else:
            found.append((item,))
    return tuple(found)


def _items(text: str) -> list[str]:
    return [" ".join(item.split()) for item in _SEPARATOR.split(text) if item.strip()]


def _expanded(name: str) -> list[str]:
    if not (match := _RANGE.search(name)):
        return [name]
    first, last = int(match[2]), int(match[3])
    if not 1 <= first <= last <= MAX_NUMBER:
        raise UserError(f"a range must rise, from 1 to at most {MAX_NUMBER}; got {match[0]!r}")
    return [f"{name[: match.start()]}{match[1]}{n}{name[match.end() :]}" for n in range(first, last + 1)]


def _role(name: str, typed: str) -> Role:
    head, *changes = name.split(":")
    source, number = _numbered(head)
    if source in ("novel", "familiar") and 1 <= number <= MAX_NUMBER:
        role = Role(source, number)
    elif head in _TOYS:
        role = Role(_TOYS[head])
    elif source in ("novel", "familiar"):
        raise UserError(f"{typed!r}: objects are numbered from 1 to {MAX_NUMBER}")
    else:
        near = get_close_matches(head[:30], [*_TOYS, f"novel{number}", f"familiar{number}"], 1, 0.75)
        raise UserError(
            f"{typed!r:.60} is not an object{f' (is it {near[0]}?)' if near else ''}: write novel1, familiar1 "
            "or a toy that `lsme gallery` shows, with commas between several"
        )
    for change in changes:
        way, number = _numbered(change)
        if change in TEXTURES and not role.texture:
            role = role._replace(texture=change)
        elif change == "small":
            role = role._replace(small=True)
        elif way not in RELATIVES or role.relative:
            raise UserError(
                f"{typed!r:.60} cannot have {change!r:.30}: after a colon comes one of {', '.join(RELATIVES)}, "
                f"one of {', '.join(TEXTURES)}, or small"
            )
        elif not 1 <= number <= RELATIVES[way]:
            raise UserError(f"{typed!r}: there are {way}1 to {way}{RELATIVES[way]}")
        elif role.source == "novel" and way != "other":
            raise UserError(f"{typed!r}: only toys have levels, so use a familiar object, or :other")
        else:
            role = role._replace(relative=(way, number))
    return role


def _numbered(text: str) -> tuple[str, int]:
    match = _NUMBERED.fullmatch(text)
    return (match[1], int(match[2] or 1)) if match else ("", 1)

"""The error for mistakes that a user can put right."""

from collections.abc import Hashable
from numbers import Integral


class UserError(ValueError):
    """A request that cannot be met. Its message names the cause and the cure."""


def checked_integer(name: str, value: object, least: int, most: int) -> int:
    """`value` as an int, if it is a whole number within the limits."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise UserError(f"{name} must be an integer from {least} to {most}, got {value!r}")
    return int(value)


def check_choice(name: str, value: object, *choices: object) -> None:
    """Refuse a `value` that is not one of the choices."""
    if not isinstance(value, Hashable) or value not in choices:
        raise UserError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}")

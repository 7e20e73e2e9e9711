"""Exact numbers to and from text, beyond the 4,300 digits at which int() and str() refuse."""

import dataclasses
import operator
from decimal import Decimal
from fractions import Fraction
from typing import Any, SupportsIndex

# Python's limit cannot be set below this.
_SAFE_DIGITS = 640


def whole(text: str) -> int:
    if len(text) <= _SAFE_DIGITS:
        return int(text)
    if text.startswith("-"):
        return -whole(text[1:])
    half = len(text) // 2
    return int(whole(text[:-half]) * 10**half + whole(text[-half:]))


def whole_or_none(text: str | None) -> int | None:
    return None if text is None else whole(text)


def exact(text: str) -> int | Fraction:
    """Of a decimal, or a fraction such as 1/3."""
    above, _, below = text.partition("/")
    units, _, decimals = above.partition(".")
    number = Fraction(whole(units + decimals), whole(below) if below else 10 ** len(decimals))
    return number.numerator if number.denominator == 1 else number


def exact_or_none(text: str | None) -> int | Fraction | None:
    return None if text is None else exact(text)


def digits(number: SupportsIndex) -> str:
    return str(Decimal(operator.index(number)))


def shown(answer: Any) -> str:
    """A dataclass's repr, for one whose numbers may be too long for the usual."""
    values = ((field.name, getattr(answer, field.name)) for field in dataclasses.fields(answer) if field.repr)
    parts = (f"{name}={digits(value) if type(value) is int else repr(value)}" for name, value in values)
    return f"{type(answer).__name__}({', '.join(parts)})"

"""Python's values as the engine's cells, and back. The forms are described in clocktower.cli.pipe.TypedCells."""

import datetime as dt
import hashlib
import math
import numbers
import re
import sys
from collections.abc import Iterable, Set
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ._numbers import digits, whole

_DURATION = re.compile(r"(-?)(\d+):(\d\d)(?::([\d.]+))?")

# A longer array is a sound or a picture, and no list of names.
_LONGEST_LIST = 1000


def is_missing(value: object) -> bool:
    """None, NaN, or pandas' NA or NaT."""
    pandas = sys.modules.get("pandas")
    if value is None or (pandas is not None and (value is pandas.NA or value is pandas.NaT)):
        return True
    if isinstance(value, Decimal):
        return value.is_nan()
    return isinstance(value, numbers.Real) and value != value


class Encoder:
    """Spells the cells of one call."""

    def __init__(self) -> None:
        self._nameless: dict[str, int] = {}

    def __call__(self, value: Any) -> object:
        if is_array(value):
            value = _from_array(value)
        elif type(value).__module__ == "numpy":
            value = _from_numpy(value)
        if isinstance(value, str | bool):
            return value
        if is_missing(value):
            return None
        number = number_text(value)
        if number is not None:
            return {"number": number}
        if isinstance(value, dt.date | dt.time | dt.timedelta):
            return {"date": _moment_text(value)}
        if _is_list(value):
            return self._list_text(value)
        text = str(value)
        if " at 0x" in text:  # an address differs from run to run, and would change a seeded draw
            return f"{type(value).__name__} {self._nameless.setdefault(text, len(self._nameless) + 1)}"
        return text

    def text(self, value: object) -> str:
        cell = self(value)
        if isinstance(cell, dict):
            (cell,) = cell.values()
        return "" if cell is None else str(cell).upper() if isinstance(cell, bool) else str(cell)

    def _list_text(self, entries: Iterable[object]) -> str:
        """As `has` and `shares` read a list. A set is sorted, since its own order differs from run to run."""
        texts = [f"[{self.text(each)}]" if _is_list(each) or is_array(each) else self.text(each) for each in entries]
        return ";".join(sorted(texts) if isinstance(entries, Set) else texts)


def is_array(value: object) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray) and value.ndim > 0


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | Set)


def number_text(value: object) -> str | None:
    """A float stands for the decimal that it prints as, so 0.1 + 0.2 is 0.3 to the rules. None if it is no number."""
    if isinstance(value, numbers.Integral):
        return digits(value)
    if isinstance(value, Fraction):
        return f"{digits(value.numerator)}/{digits(value.denominator)}"
    if isinstance(value, Decimal | numbers.Real) and math.isfinite(value):
        return format(Decimal(str(value)), "f")
    return None


def _from_array(array: Any) -> object:
    """Its str would leave out the middle, and so make different arrays one item."""
    if array.size <= _LONGEST_LIST or array.dtype.hasobject:
        return list(array)
    return f"array {array.shape} {hashlib.sha256(array.tobytes()).hexdigest()}"


def _from_numpy(value: Any) -> object:
    if getattr(value, "ndim", 1) or value.dtype.kind == "f":  # item() would widen a float32's 0.1
        return value
    if value.dtype.kind in "mM":  # in nanoseconds, item() is an int
        return value.astype(f"{value.dtype.kind}8[us]").item()
    return value.item()


def _moment_text(value: dt.date | dt.time | dt.timedelta) -> str:
    """As a workbook's cell is seen: without seconds, or a time of day, that are zero."""
    if isinstance(value, dt.timedelta):
        hours, rest = divmod(abs(value), dt.timedelta(hours=1))
        clock = dt.time(0, *divmod(rest.seconds, 60), rest.microseconds)
        return f"{'-' if value.days < 0 else ''}{hours:02}{_moment_text(clock).removeprefix('00')}"
    text = value.isoformat().replace("T", " ")
    text = re.sub(r"(?<=\d\d:\d\d):00(?![.\d])", "", text, count=1)
    return re.sub(r"(\.\d*[1-9])0+\b", r"\1", text).removesuffix(" 00:00")


def decode(cell: Any) -> object:
    if not isinstance(cell, dict):
        return cell
    if "date" in cell:
        return _moment(cell["date"])
    text = cell["number"]
    if "/" in text:
        return Fraction(*map(whole, text.split("/")))
    return whole(text) if text.lstrip("-").isdigit() else float(text)


def _moment(text: str) -> object:
    duration = _DURATION.fullmatch(text)
    if duration:
        sign, hours, minutes, seconds = duration.groups()
        span = dt.timedelta(hours=int(hours), minutes=int(minutes), seconds=float(seconds or 0))
        return -span if sign else span if span.days else (dt.datetime.min + span).time()
    # Before Python 3.11, fromisoformat reads only three or six decimals.
    padded = re.sub(r"\.\d+", lambda decimals: decimals[0].ljust(7, "0")[:7], text)
    try:
        return dt.datetime.fromisoformat(padded) if " " in text else dt.date.fromisoformat(text)
    except ValueError:
        return text

"""The arguments that many calls share, as fields of a request."""

import datetime as dt
import math
import operator
import os
import re
from collections.abc import Callable, Mapping
from typing import SupportsIndex, TypedDict

from . import _cells
from ._errors import BadInputError
from ._items import FilePath, Items, Table
from ._numbers import digits
from ._pipe import Json

# No statement ends so, but in a comment.
_RULES_FILE = re.compile(r"[^#\n]*\.rules")


class Limits(TypedDict, total=False):
    """Keyword arguments of every call."""

    time_limit: float | dt.timedelta | str | None
    """Seconds, or a text such as "5m"."""
    threads: int | None
    """All cores by default."""
    memory: float | str | None
    """Room for search tables: bytes, or a text such as "2g"."""
    progress: Callable[[float], object] | None
    """Hears the share done, from 0 to 1, on the calling thread."""


class Options(Limits, total=False):
    """Keyword arguments of every call that takes rules."""

    define: Mapping[str, object] | None
    """Values for names in the rules, over any `let`."""


def limits(given: Limits, known: frozenset[str] = Limits.__optional_keys__) -> Json:
    for name in given.keys() - known:
        raise TypeError(f"unexpected keyword argument {name!r}")
    time, memory = given.get("time_limit"), given.get("memory")
    if isinstance(time, dt.timedelta):
        time = time.total_seconds()
    if time is not None and not isinstance(time, str):
        time = None if time == math.inf else f"{time:f}"
    return {
        "timeLimit": time,
        "threads": integer("threads", given.get("threads")),
        "memory": memory if memory is None or isinstance(memory, str) else f"{memory:f}",
    }


def integer(name: str, value: SupportsIndex | None, bits: int = 32) -> int | None:
    """A data frame has 3.0 for 3, and NaN for None, in a column with gaps."""
    if value is None or _cells.is_missing(value):
        return None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, got {value!r}")
    number = operator.index(value)
    if not -(1 << bits - 1) <= number < 1 << bits - 1:
        raise BadInputError(f"{name} must fit in {bits} bits, got {digits(number)}")
    return number


class Problem:
    """Rules, with any items, as a request."""

    def __init__(self, rules: FilePath, items: Items, options: Options) -> None:
        if not isinstance(rules, str | os.PathLike):
            raise TypeError(f"the first argument is the rules, as a text or a path; got {type(rules).__name__}")
        self.cell = _cells.Encoder()
        self.given: Table | None = None
        self.progress = options.get("progress")
        self.request = limits(options, Options.__optional_keys__)
        self.request["directory"] = os.getcwd()
        self.request["define"] = {name: self.cell.text(value) for name, value in (options.get("define") or {}).items()}
        if isinstance(rules, str) and not _RULES_FILE.fullmatch(rules):
            self.request["rules"] = rules
        else:
            self.request["rulesFile"] = os.fspath(rules)
        if isinstance(items, str | os.PathLike):
            self.request["itemsFile"] = os.fspath(items)
        elif items is not None:
            self.given = Table(items)
            self.request["items"] = self.given.encode(self.cell)

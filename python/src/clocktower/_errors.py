"""What the package raises and warns of."""

import sys
import warnings
from types import FrameType


class ClocktowerError(Exception):
    """The base of all that this package raises, but for a TypeError or an OverflowError in an argument."""


class BadInputError(ClocktowerError, ValueError):
    """The rules, the items or an argument make no sense. A fault in the rules has its place, counted from 1."""

    line: int | None = None
    column: int | None = None


class UnreadableAnswerError(BadInputError):
    """A text holds no list of moves that could be graded."""


class StoppedError(ClocktowerError):
    """A limit came before the answer was complete."""


class ImpossibleError(ClocktowerError):
    """It is proved that what was asked for does not exist. `rules` are those that cannot be met together, if any."""

    rules: tuple[str, ...] = ()


class EngineError(ClocktowerError):
    """The engine failed, or its process ended. The next call starts another if need be."""


class ClocktowerWarning(UserWarning):
    """A likely slip in the rules or the items, or a set of orders that is not fully balanced."""


def warn(message: str) -> None:
    """Names the line that called the package, which is what Python's filters go by."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, ClocktowerWarning, stacklevel=level)

"""Exact answers to ordering problems and the Tower of Hanoi. Every answer says what it is worth.

>>> import clocktower
>>> int(clocktower.count("line of 1..8; pairs: abs(a - b) != gap"))
92

The work is done by Clocktower's Java engine, in a process that starts on first use and ends with Python.
"""

from . import hanoi
from ._answers import Best, Breach, Check, Count, Distribution, Estimate, OrderCheck, SetBreach, Study
from ._errors import (
    BadInputError,
    ClocktowerError,
    ClocktowerWarning,
    EngineError,
    ImpossibleError,
    StoppedError,
    UnreadableAnswerError,
)
from ._orders import best, check, count, count_by, estimate, shuffle, solutions
from ._requests import Limits, Options

__all__ = [
    "BadInputError",
    "Best",
    "Breach",
    "Check",
    "ClocktowerError",
    "ClocktowerWarning",
    "Count",
    "Distribution",
    "EngineError",
    "Estimate",
    "ImpossibleError",
    "Limits",
    "Options",
    "OrderCheck",
    "SetBreach",
    "StoppedError",
    "Study",
    "UnreadableAnswerError",
    "best",
    "check",
    "count",
    "count_by",
    "estimate",
    "hanoi",
    "shuffle",
    "solutions",
]

# Tracebacks and pickles then name a class as users do.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__

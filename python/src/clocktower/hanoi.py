"""The Tower of Hanoi: solving, grading and making puzzles. Rods count from 1, and disk 1 is the smallest.

>>> from clocktower import hanoi
>>> hanoi.check("A->B, A->C, B->C", disks=2).verdict
'optimal'
"""

from __future__ import annotations

import json
import os
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from ._cells import is_missing
from ._errors import BadInputError, ImpossibleError, UnreadableAnswerError
from ._items import Frame, is_frame
from ._numbers import digits, shown, whole, whole_or_none
from ._pipe import Json, ask, call
from ._requests import Limits, integer, limits

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Distance",
    "Grade",
    "Move",
    "Options",
    "Puzzle",
    "Solution",
    "check",
    "distance",
    "puzzles",
    "solve",
]


class Options(Limits, total=False):
    """Keyword arguments that state a puzzle, beside its number of disks."""

    rods: int | None
    """3 to 9; 3 by default."""
    moves: str | None
    """Those allowed: "any" (the default), "cyclic", "row", "star", or a list such as "1>2,2>3,3>1"."""
    from_rod: int | None
    """The tower's rod; the first by default."""
    to_rod: int | None
    """The rod that it goes to; the last by default."""
    start: str | None
    """Any state instead: each disk's rod, largest first, such as "122"."""
    goal: str | None


class Puzzle(TypedDict):
    """The arguments that state a puzzle, as in `check(answer, **puzzle)`."""

    disks: int
    rods: int
    moves: str
    start: str
    goal: str


class Move(NamedTuple):
    disk: int
    from_rod: int
    to_rod: int


@dataclass(frozen=True)
class Distance:
    """The length of the shortest solution known."""

    moves: int | None
    """None if there is no way to the goal."""
    proved: bool

    __repr__ = shown


@dataclass(frozen=True)
class Solution:
    """The moves that solve a puzzle. They are made as they are read, so there may be any number."""

    length: int
    proved: bool
    """Whether no solution is shorter."""
    _request: Json = field(repr=False, hash=False)

    __repr__ = shown

    def __iter__(self) -> Generator[Move, None, None]:
        with closing(call("hanoi.moves", self._request, lazy=True)) as batches:
            for batch in batches:
                yield from map(Move._make, batch)

    def move(self, number: int) -> Move:
        """One move, counted from 1, without making those before it."""
        return Move._make(ask("hanoi.move", self._request | {"number": digits(number)}))

    def state(self, number: int) -> str:
        """The state after so many moves."""
        return str(ask("hanoi.state", self._request | {"number": digits(number)}))


@dataclass(frozen=True)
class Grade:
    """The verdict on an answer. It is true if the answer reaches the goal, and prints as the command's report."""

    verdict: Literal["optimal", "solved", "unsolved", "illegal"]
    moves: int
    """How many the answer has, legal or not."""
    least: int | None
    """The shortest solution's length; None if there is none (proved), or if a limit stopped the search."""
    proved: bool
    at: int | None
    """The first illegal move, counted from 1."""
    reason: str | None
    state: str | None
    """Before that move, or where an unfinished answer ends."""
    detour: int | None
    """The first move that left every shortest path."""
    after_detour: int | None
    remaining: int | None
    """The distance from an unfinished answer's end, where that is known and the goal is within reach."""
    cut_off: bool
    """Whether the text ends in the middle of a move or a list. The verdict is on its whole moves."""
    first_rod: int
    """Whether the answer was read with rods from 0 or from 1."""
    warnings: tuple[str, ...]
    text: str = field(repr=False)

    __repr__ = shown

    @property
    def solved(self) -> bool:
        return self.verdict in ("optimal", "solved")

    def __bool__(self) -> bool:
        return self.solved

    def __str__(self) -> str:
        return self.text


def solve(disks: int | None = None, *, search: bool = False, **options: Unpack[Options]) -> Solution:
    """The shortest solution known. Raises ImpossibleError if there is no way to the goal.

    `search` searches even for a whole tower, to prove the solution shortest on five or more rods.
    """
    request = _request(disks, options) | {"search": bool(search)}
    answer = ask("hanoi.solve", request, options.get("progress"))
    if answer["moves"] is None:
        raise ImpossibleError("there is no way to the goal (proved)")
    # The time limit was for solving, and not for reading the moves.
    return Solution(whole(answer["moves"]), answer["proved"], request | {"timeLimit": None})


def distance(disks: int | None = None, **options: Unpack[Options]) -> Distance:
    """The length of the solution that `solve` gives, without the work of finding its moves."""
    answer = ask("hanoi.distance", _request(disks, options), options.get("progress"))
    return Distance(whole_or_none(answer["moves"]), answer["proved"])


def check(
    answer: str | os.PathLike[str] | Frame | Iterable[Sequence[int | str] | Mapping[str, object]],
    disks: int | None = None,
    *,
    first_rod: int | None = None,
    **options: Unpack[Options],
) -> Grade:
    """Grades a text with moves in any common notation, also inside prose; a Path to one; or a list or frame of moves.

    `first_rod` says whether the answer calls the first rod 0 or 1, if in doubt. Raises UnreadableAnswerError if there
    is nothing to grade.
    """
    request = _request(disks, options) | {"firstRod": integer("first_rod", first_rod)}
    if is_missing(answer):
        raise UnreadableAnswerError("there is no answer")
    if isinstance(answer, os.PathLike):
        request |= {"answerFile": os.fspath(answer), "directory": os.getcwd()}
    elif isinstance(answer, str):
        request["answer"] = answer
    elif isinstance(answer, bytes | Mapping) or not isinstance(answer, Iterable):
        raise TypeError(f"an answer is a text, a Path or a list of moves, got {type(answer).__name__}")
    else:
        listed = _records(answer) if is_frame(answer) else list(answer)
        request["answer"] = json.dumps(listed, default=_plain, ensure_ascii=False)  # an arrow must stay one
        if first_rod is None and listed and isinstance(listed[0], Move):
            request["firstRod"] = 1
    found = ask("hanoi.check", request, options.get("progress"))
    return Grade(
        verdict=found["verdict"],
        moves=int(found["moves"]),
        least=whole_or_none(found["least"]),
        proved=found["proved"],
        at=whole_or_none(found.get("at")),
        reason=found.get("reason"),
        state=found.get("state"),
        detour=whole_or_none(found.get("detour")),
        after_detour=whole_or_none(found.get("afterDetour")),
        remaining=whole_or_none(found.get("remaining")),
        cut_off=found.get("cutOff", False),
        first_rod=found["firstRod"],
        warnings=tuple(found.get("warnings", ())),
        text=found["text"],
    )


def puzzles(
    disks: int,
    distance: int,
    *,
    n: int = 1,
    seed: int | None = None,
    rods: int = 3,
    moves: str = "any",
    **options: Unpack[Limits],
) -> list[Puzzle]:
    """Makes `n` different puzzles whose shortest solutions have this length, or raises ImpossibleError."""
    request = limits(options) | {
        "disks": integer("disks", disks),
        "distance": digits(_integral(distance)),
        "n": integer("n", n),
        "seed": integer("seed", seed, bits=64),
        "rods": integer("rods", rods),
        "moves": moves,
    }
    found: list[Puzzle] = ask("hanoi.puzzles", request, options.get("progress"))
    if len(found) < n:
        raise ImpossibleError(
            f"the number of different puzzles with {disks} disks at distance {distance} is {len(found)}, "
            f"and so less than {n}"
        )
    return found


def _request(disks: int | None, options: Options) -> Json:
    return limits(options, Options.__optional_keys__) | {
        "disks": integer("disks", disks),
        "rods": integer("rods", options.get("rods")),
        "moves": _text(options.get("moves")) or "any",
        "from": integer("from_rod", options.get("from_rod")),
        "to": integer("to_rod", options.get("to_rod")),
        "start": _text(options.get("start")),
        "goal": _text(options.get("goal")),
    }


def _text(value: object) -> str | None:
    """pandas reads the state 122 as a number, and a gap as NaN."""
    if isinstance(value, float) and abs(value) >= 2**53:
        raise BadInputError(f"the state {value} has lost digits as a float; read its column with dtype=str")
    return None if is_missing(value) else str(_integral(value))


def _integral(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def _records(frame: Any) -> list[Any]:
    """Columns without names are those of pairs or triples."""
    named = all(isinstance(name, str) for name in frame.columns)
    return list(frame.to_dict("records") if named else frame.itertuples(index=False, name=None))


def _plain(value: Any) -> object:
    """numpy's arrays and numbers."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a move holds numbers or names of rods, got {type(value).__name__}")
    return value.tolist()

"""Answers about ordering problems, each with what it is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import total_ordering
from typing import Generic, Literal, TypeVar, overload

from ._errors import StoppedError
from ._numbers import digits, shown

OrderT = TypeVar("OrderT", covariant=True)


@total_ordering
@dataclass(frozen=True, eq=False)
class Count:
    """How many valid orders there are. Only an exact count turns into an int, or compares with one."""

    at_least: int
    """All that were counted before any stop."""
    exact: bool
    method: str
    verified: bool = False
    """Whether a second, independent count finished and agreed."""

    @property
    def value(self) -> int:
        """Raises StoppedError unless the count is exact."""
        if not self.exact:
            raise StoppedError(f"the count was stopped, and is only known to be {self}; see its at_least")
        return self.at_least

    def __index__(self) -> int:
        return self.value

    def __bool__(self) -> bool:
        return self.at_least > 0 or self.value > 0

    def __eq__(self, other: object) -> bool:
        return self is other or self.value == other if isinstance(other, Count | int | float) else NotImplemented

    def __lt__(self, other: "Count | float") -> bool:
        return self.value < (other.value if isinstance(other, Count) else other)

    def __hash__(self) -> int:
        return hash(self.at_least)

    def __str__(self) -> str:
        return ("" if self.exact else "at least ") + digits(self.at_least)

    def __format__(self, spec: str) -> str:
        return ("" if self.exact else "at least ") + format(self.at_least, spec) if spec else str(self)

    def __repr__(self) -> str:
        return f"<Count {self} ({'exact' if self.exact else 'stopped'}), by {self.method}>"


@dataclass(frozen=True)
class Distribution:
    """How many valid orders have each value, ascending."""

    at_least: dict[int | Fraction, int]
    """All that were counted before any stop."""
    exact: bool

    @property
    def counts(self) -> dict[int | Fraction, int]:
        """Raises StoppedError unless the counts are exact."""
        if not self.exact:
            raise StoppedError("the count was stopped, so values and orders may be missing; see its at_least")
        return self.at_least


@dataclass(frozen=True)
class Best(Generic[OrderT]):
    """The best order found. With no order, `proved` says that none is valid."""

    order: OrderT | None
    value: int | Fraction | None
    proved: bool
    """Whether no better order exists."""
    bound: int | Fraction | None
    """No valid order is better than this."""


@dataclass(frozen=True)
class Estimate:
    """The likely count, with a 95% interval, and the likely time that counting would take."""

    count: int
    low: int
    high: int | None
    """None if too few solutions were seen to tell."""
    exact: bool
    """Whether counting finished meanwhile."""
    seconds: float | None

    __repr__ = shown


@dataclass(frozen=True)
class Study(Sequence[OrderT]):
    """A sequence of random orders, with how they were drawn."""

    orders: tuple[OrderT, ...] = field(repr=False)
    fairness: Literal["exact", "checked", "unknown"]
    method: str
    seed: int
    """With the same version, rules and items, it draws the same orders again."""
    cycle: int
    """So many orders are balanced; 1 if nothing is counterbalanced."""
    version: str
    warnings: tuple[str, ...]

    @property
    def uniform(self) -> bool:
        """Whether each valid order was proved equally likely."""
        return self.fairness == "exact"

    def __len__(self) -> int:
        return len(self.orders)

    def __iter__(self) -> Iterator[OrderT]:
        return iter(self.orders)

    @overload
    def __getitem__(self, index: int) -> OrderT: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[OrderT, ...]: ...
    def __getitem__(self, index: int | slice) -> OrderT | tuple[OrderT, ...]:
        return self.orders[index]


@dataclass(frozen=True)
class Breach:
    """A rule that an order breaks."""

    rule: str
    times: int
    places: tuple[tuple[int, ...], ...]
    """Of the first hundred times, counted from 1 as `pos` is."""


@dataclass(frozen=True)
class SetBreach:
    """A rule that the orders break as a set."""

    rule: str
    reason: str


@dataclass(frozen=True)
class OrderCheck:
    """What is wrong with one order. It is true if nothing is."""

    valid: bool
    broken: tuple[Breach, ...]
    missing: tuple[str, ...]
    extra: tuple[str, ...]
    """The items that come too often. Like `missing`, by their first cell if that tells them apart, or by number."""
    value: int | Fraction | None
    """The objective's, if there is one."""

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class Check:
    """The verdict on one order or a set. It is true if all is valid, and prints as the command's report."""

    valid: bool
    orders: tuple[OrderCheck, ...]
    of_set: tuple[SetBreach, ...]
    text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self.text

"""The calls on ordering problems.

Each takes `rules`, as a text or the path of a .rules file, and may take `items`: the path of a table, a DataFrame, or a
list of dicts or of plain values. Rules name them `items`, and without `line of` or `ring of` they make a line.
"""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ._answers import Best, Breach, Check, Count, Distribution, Estimate, OrderCheck, SetBreach, Study
from ._cells import is_array
from ._errors import BadInputError, EngineError, ImpossibleError
from ._items import FilePath, Frame, Items, OrderDecoder, Table, is_frame
from ._numbers import digits, exact, exact_or_none, whole, whole_or_none
from ._pipe import Json, ask, call
from ._requests import Options, Problem, integer

if TYPE_CHECKING:
    from typing_extensions import Unpack

FrameT = TypeVar("FrameT", bound=Frame)


def count(
    rules: FilePath,
    items: Items = None,
    *,
    method: str = "auto",
    verify: bool = False,
    checkpoint: FilePath | None = None,
    **options: Unpack[Options],
) -> Count:
    """Counts the valid orders. If a limit stops it, the Count says so and is no int.

    `verify` counts again by another method. A `checkpoint` file keeps finished work, and a later call goes on from it.
    """
    problem = Problem(rules, items, options)
    fields = {"method": method, "verify": bool(verify), "checkpoint": checkpoint and os.fspath(checkpoint)}
    answer = ask("count", problem.request | fields, problem.progress)
    if "verifiedBy" in answer and not answer["verified"]:
        raise EngineError(f"the counts by {answer['method']} and {answer['verifiedBy']} differ; please report it")
    return Count(whole(answer["count"]), answer["exact"], answer["method"], answer.get("verified", False))


def count_by(
    rules: FilePath, items: Items = None, *, by: str, checkpoint: FilePath | None = None, **options: Unpack[Options]
) -> Distribution:
    """Counts the valid orders by a value of the whole order, such as "total(every 2: a > b)", in one search."""
    if not isinstance(by, str):
        raise TypeError(f"by must be a text, got {type(by).__name__}")
    problem = Problem(rules, items, options)
    fields = {"by": by, "checkpoint": checkpoint and os.fspath(checkpoint)}
    answer = ask("countBy", problem.request | fields, problem.progress)
    return Distribution({exact(entry["value"]): whole(entry["count"]) for entry in answer["by"]}, answer["exact"])


@overload
def solutions(
    rules: FilePath, items: FrameT, *, skip: int = 0, **options: Unpack[Options]
) -> Generator[FrameT, None, None]: ...
@overload
def solutions(
    rules: FilePath, items: FilePath | Iterable[Any] | None = None, *, skip: int = 0, **options: Unpack[Options]
) -> Generator[list[Any], None, None]: ...
def solutions(
    rules: FilePath, items: Items = None, *, skip: int = 0, **options: Unpack[Options]
) -> Generator[Any, None, None]:
    """The valid orders after the first `skip`, found as they are read, in the same sequence on every run.

    If a limit comes before the last, reading raises StoppedError. Closing or dropping the generator ends the search.
    """
    problem = Problem(rules, items, options)
    stream = call("list", problem.request | {"skip": digits(skip)}, problem.progress, lazy=True)
    decode = OrderDecoder(next(stream), problem.given)  # so bad input is raised here, and not at the first order

    def decoded() -> Generator[Any, None, None]:
        with closing(stream):
            yield from map(decode, stream)

    return decoded()


@overload
def best(rules: FilePath, items: FrameT, **options: Unpack[Options]) -> Best[FrameT]: ...
@overload
def best(
    rules: FilePath, items: FilePath | Iterable[Any] | None = None, **options: Unpack[Options]
) -> Best[list[Any]]: ...
def best(rules: FilePath, items: Items = None, **options: Unpack[Options]) -> Best[Any]:
    """The best order by the rules' `minimize` or `maximize`. With a `time_limit`, the best found by then."""
    problem = Problem(rules, items, options)
    sent: list[Json] = []
    answer = ask("best", problem.request, problem.progress, sent.append)
    order = None if answer["order"] is None else OrderDecoder(sent[0], problem.given)(answer["order"])
    return Best(order, exact_or_none(answer["value"]), answer["proved"], exact_or_none(answer["bound"]))


@overload
def shuffle(
    rules: FilePath,
    items: FrameT,
    *,
    n: int = 1,
    seed: int | None = None,
    distinct: bool = False,
    uniform: bool = False,
    lead_in: int = 0,
    **options: Unpack[Options],
) -> Study[FrameT]: ...
@overload
def shuffle(
    rules: FilePath,
    items: FilePath | Iterable[Any] | None = None,
    *,
    n: int = 1,
    seed: int | None = None,
    distinct: bool = False,
    uniform: bool = False,
    lead_in: int = 0,
    **options: Unpack[Options],
) -> Study[list[Any]]: ...
def shuffle(
    rules: FilePath,
    items: Items = None,
    *,
    n: int = 1,
    seed: int | None = None,
    distinct: bool = False,
    uniform: bool = False,
    lead_in: int = 0,
    **options: Unpack[Options],
) -> Study[Any]:
    """Draws `n` random valid orders, or raises ImpossibleError with the rules that allow none.

    `distinct` draws no order twice. `uniform` raises StoppedError unless each order can be made equally likely.
    `lead_in` writes a ring with its last items in front too. Without a `time_limit`, each order may take a minute.
    """
    problem = Problem(rules, items, options)
    fields = {
        "n": integer("n", n),
        "seed": integer("seed", seed, bits=64),
        "distinct": bool(distinct),
        "uniform": bool(uniform),
        "leadIn": integer("lead_in", lead_in),
    }
    sent: list[Json] = []
    answer = ask("shuffle", problem.request | fields, problem.progress, sent.append)
    if "impossible" in answer:
        impossible = ImpossibleError(answer["impossible"])
        impossible.rules = tuple(answer.get("conflict", {}).get("rules", ()))
        raise impossible
    return Study(
        orders=tuple(map(OrderDecoder(sent[0], problem.given), sent[1:])),
        fairness=answer["fairness"],
        method=answer["method"],
        seed=int(answer["seed"]),
        cycle=answer["cycle"],
        version=answer["version"],
        warnings=tuple(answer["warnings"]),
    )


def check(
    rules: FilePath,
    order: FilePath | Frame | Iterable[Any],
    items: Items = None,
    *,
    lead_in: int = 0,
    **options: Unpack[Options],
) -> Check:
    """Judges an order, a Study or a list of orders, or the path of a file or folder of them."""
    problem = Problem(rules, items, options)
    fields: Json = {"leadIn": integer("lead_in", lead_in)}
    if isinstance(order, str | os.PathLike):
        fields["ordersFile"] = os.fspath(order)
    else:
        fields["orders"] = [table.encode(problem.cell) for table in _tables(order, problem.given)]
    answer = ask("check", problem.request | fields, problem.progress)
    return Check(
        valid=answer["valid"],
        orders=tuple(map(_order_check, answer.get("orders", [answer]))),
        of_set=tuple(SetBreach(breach["rule"], breach["reason"]) for breach in answer.get("set", ())),
        text=answer["text"],
    )


def _tables(order: object, given: Table | None) -> list[Table]:
    """A list of lists is a set of orders, unless the items themselves are lists."""
    table = Table(order)
    if not table.rows:
        raise BadInputError("there is no order to check")
    first = table.rows[0]
    depth_of_item = _depth(given.rows[0]) if given and given.rows and given.columns is None else 0
    is_set = table.columns is None and (isinstance(order, Study) or _depth(first) > depth_of_item)
    return [Table(each) for each in table.rows] if is_set else [table]


def _depth(value: Any) -> int:
    if isinstance(value, list | tuple | range) or is_array(value):
        return 1 + (_depth(value[0]) if len(value) else 0)
    return int(is_frame(value))


def _order_check(found: Json) -> OrderCheck:
    broken = (Breach(each["rule"], each["times"], tuple(map(tuple, each["places"]))) for each in found["broken"])
    return OrderCheck(
        found["valid"],
        tuple(broken),
        tuple(found["missing"]),
        tuple(found["extra"]),
        exact_or_none(found.get("value")),
    )


def estimate(rules: FilePath, items: Items = None, **options: Unpack[Options]) -> Estimate:
    """Probes the search for five seconds, or for the `time_limit`, and tells what counting would find and take."""
    problem = Problem(rules, items, options)
    answer = ask("estimate", problem.request, problem.progress)
    return Estimate(
        whole(answer["count"]),
        whole(answer["low"]),
        whole_or_none(answer["high"]),
        answer["exact"],
        answer.get("seconds"),
    )

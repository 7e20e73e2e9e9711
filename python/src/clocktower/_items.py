"""Items as the caller holds them, and orders in the same kind."""

from __future__ import annotations

import os
import sys
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from . import _cells
from ._pipe import Json

if TYPE_CHECKING:
    import pandas as pd


class Frame(Protocol):
    """A pandas DataFrame, to a type checker that may not have pandas."""

    @property
    def iloc(self) -> Any: ...

    @property
    def columns(self) -> Any: ...


FilePath: TypeAlias = str | os.PathLike[str]
Items: TypeAlias = FilePath | Frame | Iterable[Any] | None

# The engine's name for the one column of plain values.
_VALUE = "value"


def is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)


class Table:
    """A DataFrame, dicts or plain values, as they were when the call began."""

    def __init__(self, given: Any) -> None:
        self.frame: pd.DataFrame | None = None
        self.columns: list[Hashable] | None = None
        """None for plain values."""
        self.rows: list[Any]
        if is_frame(given):
            self.frame = given.copy()
            self.columns = list(given.columns)
            self.rows = list(zip(*(column.array for _, column in given.items()), strict=True))
            return
        # Another library's frame would give its columns as the items.
        if isinstance(given, Mapping | Set | bytes) or not isinstance(given, Iterable) or hasattr(given, "columns"):
            kind = f"{type(given).__module__}.{type(given).__name__}".removeprefix("builtins.")
            raise TypeError(f"expected a path, a pandas DataFrame, or a list of dicts or values, got {kind}")
        self.rows = [dict(row) if isinstance(row, Mapping) else row for row in given]
        dicts = sum(isinstance(row, dict) for row in self.rows)
        if dicts and dicts < len(self.rows):
            raise TypeError("expected either dicts or plain values, got both in one list")
        if dicts:
            self.columns = list(dict.fromkeys(name for row in self.rows for name in row))

    def encode(self, cell: _cells.Encoder) -> Json:
        if self.columns is None:
            return {"rows": [[cell(value)] for value in self.rows]}
        rows = self.rows if self.frame is not None else [map(row.get, self.columns) for row in self.rows]
        return {"columns": [str(name) for name in self.columns], "rows": [list(map(cell, row)) for row in rows]}

    def record(self, item: int) -> dict[Hashable, Any]:
        row = self.rows[item]
        if self.columns is None:
            return {_VALUE: row}
        return dict(row if self.frame is None else zip(self.columns, row, strict=True))


class OrderDecoder:
    """Builds orders from what the engine's clocktower.cli.pipe.OrderEncoder writes."""

    def __init__(self, table: Json, given: Table | None) -> None:
        self._given = given
        self._is_table: bool = table["isTable"]
        own = {str(name).strip(): name for name in (given.columns if given else None) or ()}
        self._columns: list[Hashable] = [own.get(name, name) for name in table["columns"]]
        self._added: list[str] = table["added"]
        self._further: list[str] = table["further"]
        self._rows = [list(map(_cells.decode, row)) for row in table["rows"]]

    def __call__(self, order: Json) -> Any:
        rows = [self._rows[row] for row in order["rows"]]
        given = self._given
        if given is None and not self._is_table:
            return [row[0] for row in rows]
        items: list[int] = order.get("given") or [-1] * len(rows)
        if given is not None and not self._is_table:
            return [row[0] if item < 0 else given.rows[item] for row, item in zip(rows, items, strict=True)]
        further = [list(map(_cells.decode, cells)) for cells in order.get("further") or [()] * len(rows)]
        if given is None or given.frame is None:
            return list(map(self._record, rows, items, further))
        if -1 in items:  # rows from another source have no place in the frame's index
            return _mixed_frame(list(map(self._record, rows, items, further)), given.frame)
        frame = given.frame.take(items)
        for names, cells in (self._added, rows), (self._further, further):
            for column, name in enumerate(names):
                frame[name] = _column([row[column] for row in cells])
        return frame

    def _record(self, row: list[object], item: int, further: list[object]) -> dict[Hashable, Any]:
        if self._given is None or item < 0:
            record = dict(zip(self._columns, row, strict=True))
        else:
            record = self._given.record(item)
            record.update(zip(self._added, row, strict=True))
        record.update(zip(self._further, further, strict=True))
        return record


def _mixed_frame(records: list[dict[Hashable, Any]], given: pd.DataFrame) -> pd.DataFrame:
    import pandas as pd

    columns = {name: _column([record[name] for record in records]) for name in records[0]}
    for name, dtype in given.dtypes.items():
        if isinstance(dtype, pd.CategoricalDtype):
            cells = [record[name] for record in records]
            new = dict.fromkeys(cell for cell in cells if not _cells.is_missing(cell) and cell not in dtype.categories)
            columns[name] = pd.Categorical(cells, [*dtype.categories, *new], bool(dtype.ordered))
    return type(given)(columns)


def _column(cells: list[Any]) -> Any:
    """Left to itself, pandas turns whole numbers into floats if there is a gap among them."""
    import pandas as pd

    filled = [cell for cell in cells if not _cells.is_missing(cell)]
    if not 0 < len(filled) < len(cells) or not all(map(pd.api.types.is_integer, filled)):
        return cells
    fits = all(-(2**63) <= cell < 2**63 for cell in filled)
    return pd.array([None if _cells.is_missing(cell) else cell for cell in cells], dtype="Int64" if fits else object)

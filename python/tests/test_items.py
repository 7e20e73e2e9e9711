import datetime as dt
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import clocktower

ODD_CELLS = [
    *(None, float("nan"), "", " padded ", "007", "NA", "=1+1", 'é\n"😀"', "\ud800", True, False, "TRUE"),
    *(1, 1.0, "1", -0.0, 1e-300, 1e300, float("inf"), 2**64 + 1, 2**64, 10**5000, Decimal("1.50"), Fraction(1, 3)),
    *(dt.date(2024, 2, 29), dt.datetime(2024, 2, 29, 8, 30, tzinfo=dt.timezone.utc), dt.time(8), dt.timedelta(-1)),
    *([1, 2], {"k": 1}, b"\xff", object(), object(), np.arange(3), np.float32(0.1), np.datetime64("NaT", "ns"), pd.NA),
]


def test_dicts_come_back_as_copies_that_hold_the_very_cells():
    items = [{"cell": cell} for cell in ODD_CELLS] + [{"other": 1}]
    (order,) = clocktower.shuffle("", items, seed=1)
    assert sorted(id(*row.values()) for row in order) == sorted(id(*row.values()) for row in items)
    assert not set(map(id, order)) & set(map(id, items))
    assert clocktower.check("", order, items)


def test_plain_values_come_back_as_they_are():
    items = [(1, 2), (3, 4), "x", 2.5, None]
    study = clocktower.shuffle("", items, n=2)
    assert Counter(study[0]) == Counter(items)
    assert len(clocktower.check("", items, items).orders) == 1
    assert len(clocktower.check("", [items, items], items).orders) == 2
    assert next(clocktower.solutions("every 2: a > b; column p = pos", [1.5, 2])) == [
        {"value": 2, "p": 1},
        {"value": 1.5, "p": 2},
    ]


@pytest.mark.parametrize(
    ("cell", "condition"),
    [
        (0.1, "x * 3 == 0.3"),
        (np.float32(0.1), "x == 0.1"),
        (2**64 + 1, "x - 18446744073709551616 == 1"),
        (Fraction(1, 3), "3 * x == 1"),
        (np.bool_(True), "x == 'TRUE'"),
        (float("nan"), "x == ''"),
        (pd.NaT, "x == ''"),
        (pd.Timestamp("2024-02-29"), "x == '2024-02-29'"),
        (np.datetime64("2024-02-29T08:00", "ns"), "x == '2024-02-29 08:00'"),
        (dt.datetime(2024, 2, 29, 8, 0, 5, 500_000), "x == '2024-02-29 08:00:05.5'"),
        (dt.time(0, 0), "x == '00:00'"),
        (dt.timedelta(hours=36), "x == '36:00'"),
    ],
)
@pytest.mark.filterwarnings("ignore::clocktower.ClocktowerWarning")
def test_rules_see_a_cell_as_in_a_workbook(cell, condition):
    assert clocktower.count(f"every 1: {condition}", [{"x": cell}]) == 1


@pytest.mark.parametrize("kind", [list, tuple, set, np.array])
def test_a_list_in_a_cell_is_one_to_the_rules(kind):
    acts = pd.DataFrame({"cast": [kind(names) for names in (["ann", "bob"], ["bob", "cy"], ["di"])]})
    assert clocktower.count("every 2: not shares(a.cast, b.cast)", acts) == 2
    assert clocktower.count("at 1: has(cast, 'bob')", acts) == 4


def test_lists_that_differ_are_different_items():
    assert clocktower.count("", [[[1, 2], [3]], [[1], [2, 3]], [1, 2, 3]]) == 6
    pictures = np.zeros((3, 50, 50))
    pictures[0, 25, 25] = 1
    assert clocktower.count("", [{"picture": picture} for picture in pictures]) == 3


def test_gaps_and_further_rows_change_no_cell_of_a_frame():
    ids = [1, 2**60 + 1]
    frame = pd.DataFrame({"id": ids, "kind": pd.Categorical(["B", "A"], ["B", "A"], ordered=True)})
    order = next(clocktower.solutions("every 2: a.id > b.id; column prior = previous(id)", frame))
    assert order.prior.tolist() == [pd.NA, ids[1]]
    (order,) = clocktower.shuffle("line of items, cross(kind in {'rest'})", frame)
    assert (str(order.id.dtype), sorted(order.id.dropna())) == ("Int64", ids)
    assert list(order.kind.sort_values()) == ["B", "A", "rest"]


def test_an_array_may_hold_several_orders():
    verdict = clocktower.check("line of 1..3; every 2: a < b", np.array([[1, 2, 3], [3, 2, 1]]))
    assert [order.valid for order in verdict.orders] == [True, False]


def test_a_defined_value_is_spelt_as_a_cell_is():
    frame = pd.DataFrame({"ok": [True, False, False], "id": [1, 2, 3]})
    assert clocktower.count("at 1: ok == wanted", frame, define={"wanted": frame.ok[0]}) == 2


def test_a_frame_keeps_its_types_and_its_index():
    frame = pd.DataFrame(
        {
            "kind": pd.Categorical(list("AABB")),
            "gaps": pd.array([1, 1, None, 4], dtype="Int64"),
            "soa": [0.5, 0.5, np.nan, 2.0],
            "target": [True, True, False, True],
            "day": pd.to_datetime(["2024-02-29", "2024-02-29", None, "2025-01-01"], utc=True),
            7: [2**70, 2**70, 1, 2],
        },
        index=pd.Index(list("wxyz"), name="id"),
    )
    rules = "every 2: a.kind != b.kind"
    assert clocktower.count(rules, frame) == 4
    for order in [*clocktower.shuffle(rules, frame, n=3), *clocktower.solutions(rules, frame)]:
        assert_frame_equal(order.sort_index(), frame)
        assert list(order.kind) in (list("ABAB"), list("BABA"))
        assert clocktower.check(rules, order, frame)


def test_equal_rows_are_shuffled_among_themselves():
    frame = pd.DataFrame({"kind": list("AAAB")}, index=[10, 20, 30, 40])
    study = clocktower.shuffle("at 1: kind == 'B'", frame, n=600, seed=1)
    seen = Counter(tuple(order.index) for order in study)
    assert len(seen) == 6
    assert min(seen.values()) > 60
    chosen = clocktower.shuffle("line of 1 from items where kind == 'A'", frame, n=60, seed=1)
    assert {order.index[0] for order in chosen} == {10, 20, 30}


def test_sources_may_copy_cross_and_add_rows():
    frame = pd.DataFrame({"word": ["x", "y"], "day": [dt.date(2024, 1, 1)] * 2}, index=[5, 5])
    (order,) = clocktower.shuffle("line of cross(side in {1, 2}, items times 2); column p = pos", frame)
    assert Counter(zip(order.word, order.side, strict=True)) == {(w, s): 2 for w in "xy" for s in (1, 2)}
    assert (list(order.p), set(order.day), list(frame)) == (list(range(1, 9)), {dt.date(2024, 1, 1)}, ["word", "day"])
    best = clocktower.best("line of items, 'rest'; maximize total(every 1: pos * (value == 'rest'))", frame)
    assert list(best.order.value.fillna("")) == ["", "", "rest"]


def test_a_file_gives_dicts_of_typed_cells(tmp_path):
    rows = [
        {"id": "007", "n": 1, "soa": 2.5, "ok": True, "when": dt.date(2024, 2, 29)},
        {"id": "008", "n": None, "soa": 0.1, "ok": False, "when": dt.datetime(2024, 2, 29, 8, 30)},
    ]
    (tmp_path / "t.csv").write_text("id,n,soa,ok\n007,1,2.0,TRUE\n008,,0.10,FALSE\n")
    first, second = next(clocktower.solutions("every 2: a.id < b.id", str(tmp_path / "t.csv")))
    assert repr(first) == "{'id': '007', 'n': 1, 'soa': 2.0, 'ok': True}"
    assert second == {name: rows[1][name] for name in second}

    pd.DataFrame(rows, dtype=object).to_excel(tmp_path / "t.xlsx", index=False)
    assert next(clocktower.solutions("every 2: a.id < b.id", tmp_path / "t.xlsx")) == rows


class ForeignFrame(list):
    columns = ("kind",)


@pytest.mark.parametrize("items", [{"kind": ["A", "B"]}, {1, 2}, [{"a": 1}, 2], 5, ForeignFrame([["A", "B"]])])
def test_what_is_no_list_of_items_is_refused(items):
    with pytest.raises(TypeError):
        clocktower.count("", items)


def test_pandas_is_not_needed():
    program = (
        "import sys, clocktower; clocktower.shuffle('', [{'x': 1.5}]); print({'pandas', 'numpy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"

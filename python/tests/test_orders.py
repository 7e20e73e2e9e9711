import itertools
import json
import math
import pickle
import subprocess
import sys
from fractions import Fraction

import pytest
from conftest import ENDLESS, QUEENS

import clocktower


def test_an_exact_count_is_a_number():
    count = clocktower.count(QUEENS, verify=True)
    assert (int(count), count.exact, count.verified, str(count), f"{count:>4}") == (92, True, True, "92", "  92")
    assert count == 92 == count
    assert 91 < count <= count < 93
    assert count == clocktower.count(QUEENS, method="backtrack") != 91
    assert not clocktower.count("line of 1..3; pairs: abs(a - b) != gap")


@pytest.mark.parametrize("time_limit", [0, 0.2, "200ms"])
@pytest.mark.parametrize("use", [int, float, range, lambda c: c == 0, lambda c: c < 1, lambda c: c.value])
def test_a_stopped_count_is_no_number(use, time_limit):
    count = clocktower.count(ENDLESS, time_limit=time_limit, threads=1)
    assert not count.exact
    assert str(count) == f"at least {count.at_least}"
    with pytest.raises(clocktower.StoppedError, match="at least"):
        use(count)


def test_a_count_may_have_more_digits_than_python_reads():
    count = clocktower.count("line of 1..2000")
    assert int(count) == math.factorial(2000)
    assert len(str(count)) == 5736


def test_counts_by_a_value_are_the_eulerian_numbers(tmp_path):
    found = clocktower.count_by("line of 1..4", by="total(every 2: a > b) / 2", checkpoint=tmp_path / "kept")
    assert found.counts == {0: 1, Fraction(1, 2): 11, 1: 11, Fraction(3, 2): 1}
    assert (tmp_path / "kept").exists()
    with pytest.raises(clocktower.StoppedError):
        _ = clocktower.count_by(ENDLESS, by="total(every 2: a > b)", time_limit=0).counts


def test_files_are_found_from_the_folder_of_the_moment(tmp_path, monkeypatch):
    clocktower.count("line of 1")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wörter.csv").write_text("word,n\nx,1\ny,2\nz,3\n")
    (tmp_path / "my.rules").write_text('let k = 1\nline of k from file "wörter.csv"')
    assert clocktower.count("my.rules") == 3
    assert clocktower.count(tmp_path / "my.rules", define={"k": 2}) == 6
    assert clocktower.count("line of file 'wörter.csv' # as in my.rules", checkpoint="kept") == 6
    assert (tmp_path / "kept").exists()


def test_solutions_are_all_the_valid_orders():
    def rises(order):
        return all(abs(a - b) > 1 for a, b in itertools.pairwise(order))

    rules = "line of 1..8; every 2: abs(a - b) > 1"
    found = list(clocktower.solutions(rules))
    assert sorted(found) == [list(order) for order in itertools.permutations(range(1, 9)) if rises(order)]
    assert list(clocktower.solutions(rules, skip=5000)) == found[5000:]


def test_solutions_are_lazy_and_independent():
    one, other = clocktower.solutions("line of 1..30"), clocktower.solutions("line of 1..30", skip=1)
    next(one)
    assert list(itertools.islice(one, 50)) == list(itertools.islice(other, 50))


def test_a_stopped_list_does_not_pass_for_a_whole_one():
    with pytest.raises(clocktower.StoppedError):
        list(clocktower.solutions("line of 1..30", time_limit=0.2))


def test_best_says_what_is_proved():
    best = clocktower.best("ring of 1..12; minimize highest(every 3: a + b + c) / 2")
    assert (best.value, best.bound, best.proved) == (Fraction(21, 2), Fraction(21, 2), True)
    assert max(sum((best.order * 2)[i : i + 3]) for i in range(12)) == 21
    none = clocktower.best("line of 1..3; every 2: a == b; minimize total(every 2: a)")
    assert (none.order, none.proved) == (None, True)


def test_an_estimate_that_finishes_is_exact():
    estimate = clocktower.estimate(QUEENS, time_limit=30)
    assert (estimate.count, estimate.low, estimate.high, estimate.exact) == (92, 92, 92, True)


def test_a_study_is_the_one_that_the_command_draws(trials, tmp_path):
    rules = "runs of kind: length <= 2; deal side from {'L', 'R'}; column place = pos"
    lines = ["word,kind,soa", *(",".join(map(str, trial.values())) for trial in trials)]
    (tmp_path / "t.csv").write_text("\n".join(lines))
    command = ["shuffle", "-e", f"line of file 't.csv'; {rules}", "-n", "5", "--seed", "1", "--json"]
    printed = json.loads(subprocess.check_output([sys.executable, "-m", "clocktower", *command], cwd=tmp_path))
    for items in trials, tmp_path / "t.csv":
        study = clocktower.shuffle(rules, items=items, n=5, seed=1)
        assert list(study) == printed["orders"]
        assert (study.uniform, study.method, study.seed) == (True, printed["method"], 1)
        assert study.version == printed["version"]
        assert clocktower.check(rules, study, items)


def test_a_study_tells_the_seed_that_draws_it_again():
    study = clocktower.shuffle("line of 1..20", n=2)
    assert clocktower.shuffle("line of 1..20", n=2, seed=study.seed) == study == pickle.loads(pickle.dumps(study))


def test_half_a_cycle_is_warned_of_and_a_set_is_judged(trials):
    with pytest.warns(clocktower.ClocktowerWarning, match="not a multiple of 2") as caught:
        study = clocktower.shuffle("counterbalance kind", trials, n=3, seed=1)
    assert (caught[0].filename, study.cycle) == (__file__, 2)
    verdict = clocktower.check("counterbalance kind", [study[0], study[0]], trials)
    assert (verdict.valid, all(verdict.orders), verdict.of_set[0].rule) == (False, True, "counterbalance kind")


def test_a_lead_in_repeats_the_end(trials):
    (order,) = clocktower.shuffle("ring of items; deal d from {1, 2}", trials, lead_in=2, seed=3)
    assert (len(order), order[:2]) == (10, order[-2:])
    assert clocktower.check("ring of items; deal d from {1, 2}", order, trials, lead_in=2)


def test_an_impossible_study_names_its_rules():
    with pytest.raises(clocktower.ImpossibleError, match="proved") as caught:
        clocktower.shuffle("line of 'A' times 5, 'B'; runs of value: length <= 2")
    assert pickle.loads(pickle.dumps(caught.value)).rules == ("runs of value: length <= 2",)
    with pytest.raises(clocktower.ImpossibleError, match="only 6 valid orders"):
        clocktower.shuffle("line of 1..3", n=7, distinct=True)


def test_check_says_what_is_wrong():
    verdict = clocktower.check("line of 1..4; every 2: a < b", [1, 3, 2, 4])
    assert not verdict
    assert verdict.orders[0].broken == (clocktower.Breach("every 2: a < b", 1, ((2, 3),)),)
    assert "at places 2, 3" in str(verdict)
    first, second = clocktower.check("line of 1..3", [(1, 2, 3), (1, 1, 3)]).orders
    assert (first.valid, second.missing, second.extra) == (True, ("2",), ("1",))


def test_check_reads_a_file(tmp_path):
    (tmp_path / "order.txt").write_text("1 2 3\n3 2 1\n")
    verdict = clocktower.check("line of 1..3; every 2: a < b", tmp_path / "order.txt")
    assert [order.valid for order in verdict.orders] == [True, False]


@pytest.mark.parametrize("ask", [clocktower.count, clocktower.solutions, clocktower.shuffle, clocktower.estimate])
def test_a_fault_in_the_rules_has_our_message_and_its_place(ask, trials):
    with pytest.raises(clocktower.BadInputError, match="did you mean 'kind'") as caught:
        ask("\nruns of knd: length <= 3", trials)
    assert (caught.value.line, caught.value.column) == (2, 9)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: clocktower.count(QUEENS, threads=0), "threads must be"),
        (lambda: clocktower.count(QUEENS, memory="lots"), "not a size"),
        (lambda: clocktower.count(QUEENS, time_limit=-1), "not a time"),
        (lambda: clocktower.count(QUEENS, method="guess"), "method"),
        (lambda: clocktower.count("", items="none.csv"), "none.csv"),
        (lambda: clocktower.count("", items=[]), "no items"),
        (lambda: clocktower.count("", items=[{}, {}]), "columns"),
        (lambda: clocktower.count("", items=range(20_001)), "too many"),
        (lambda: clocktower.count(QUEENS, items=[1, 2]), "leaves out the items"),
        (lambda: clocktower.best(QUEENS), "objective"),
        (lambda: clocktower.shuffle(QUEENS, n=0), "at least 1"),
        (lambda: clocktower.shuffle(QUEENS, seed=2**63), "64 bits"),
        (lambda: clocktower.solutions(QUEENS, skip=-1), "skip"),
        (lambda: clocktower.check(QUEENS, [1, 9]), "'9' is not one of the items"),
        (lambda: clocktower.check(QUEENS, [list(range(1, 9)), []]), "order 2"),
    ],
)
def test_bad_input_is_refused(ask, message):
    with pytest.raises(clocktower.BadInputError, match=message):
        ask()


def test_an_argument_of_another_type_is_named(trials):
    with pytest.raises(TypeError, match="first argument is the rules"):
        clocktower.shuffle(trials, "runs of kind: length <= 3")
    with pytest.raises(TypeError, match="by must be"):
        clocktower.count_by(QUEENS, by=None)


def test_a_misspelt_keyword_is_not_passed_over():
    with pytest.raises(TypeError, match="timelimit"):
        clocktower.count(QUEENS, timelimit=1)

import itertools

import numpy as np
import pandas as pd
import pytest

import clocktower
from clocktower import hanoi


def test_a_solution_is_graded_optimal():
    solution = hanoi.solve(10)
    moves = list(solution)
    assert (solution.length, solution.proved, len(moves), moves[0]) == (1023, True, 1023, (1, 1, 2))
    for answer in solution, moves, np.array(moves), "\n".join(f"{m.from_rod} -> {m.to_rod}" for m in moves):
        assert hanoi.check(answer, disks=10).verdict == "optimal"


def test_our_own_moves_count_rods_from_one_even_if_they_avoid_the_last():
    assert hanoi.check(hanoi.solve(1, to_rod=2), 1, to_rod=2).verdict == "optimal"


def test_a_vast_solution_is_read_in_part():
    solution = hanoi.solve(64)
    assert solution.length == 2**64 - 1
    assert list(itertools.islice(solution, 600))[-1] == solution.move(600)
    assert (solution.move(2**63), solution.state(2**63)) == ((64, 1, 3), "3" + "2" * 63)
    assert hanoi.distance(20_000) == hanoi.Distance(2**20_000 - 1, proved=True)
    assert repr(hanoi.distance(20_000)).endswith("375, proved=True)")


def test_lengths_say_whether_they_are_proved():
    assert hanoi.distance(49, rods=5) == hanoi.Distance(799, proved=False)
    assert hanoi.distance(2, moves="1>2,1>3") == hanoi.Distance(None, proved=True)
    with pytest.raises(clocktower.ImpossibleError):
        hanoi.solve(2, moves="1>2,1>3")


def test_a_grade_says_what_went_wrong(tmp_path):
    illegal = hanoi.check("A->B, A->B", 2)
    assert (bool(illegal), illegal.verdict, illegal.at, illegal.state) == (False, "illegal", 2, "12")
    assert illegal.reason in str(illegal)
    (tmp_path / "answer").write_text("moves = [[1, 0, 1], [2, 0, 2], [1, 1")
    cut = hanoi.check(tmp_path / "answer", 2)
    assert (cut.verdict, cut.cut_off, cut.first_rod, cut.remaining, cut.least) == ("unsolved", True, 0, 1, 3)


@pytest.mark.parametrize("answer", ["I cannot solve this.", None, float("nan")])
def test_an_unreadable_answer_is_told_from_a_bad_puzzle(answer):
    with pytest.raises(clocktower.UnreadableAnswerError):
        hanoi.check(answer, 3)
    with pytest.raises(clocktower.BadInputError, match="rods") as caught:
        hanoi.check("1 3", 3, rods=2)
    assert not isinstance(caught.value, clocktower.UnreadableAnswerError)


def test_a_puzzle_may_come_from_a_data_frame():
    assert hanoi.distance(np.float64(3), rods=float("nan"), start=np.int64(122), goal=211.0).moves == 5
    assert hanoi.puzzles(3.0, 4.0, seed=1) == hanoi.puzzles(3, 4, seed=1)
    with pytest.raises(clocktower.BadInputError, match="dtype=str"):
        hanoi.distance(rods=9, start=float("9" + "1" * 15))


def test_moves_may_be_texts_or_the_rows_of_a_frame():
    moves = list(hanoi.solve(2))
    arrows = [f"{move.from_rod} → {move.to_rod}" for move in moves]
    for answer in arrows, pd.DataFrame(moves), pd.DataFrame(np.array(moves)):
        assert hanoi.check(answer, 2).verdict == "optimal"


def test_puzzles_have_their_distance():
    made = hanoi.puzzles(5, 9, n=3, seed=1, rods=4)
    assert made == hanoi.puzzles(5, 9, n=3, seed=1, rods=4)
    assert [hanoi.check(hanoi.solve(**puzzle), **puzzle).least for puzzle in made] == [9, 9, 9]
    with pytest.raises(clocktower.ImpossibleError):
        hanoi.puzzles(2, 4)

"""The Python row of bench/run: grades a batch with one call for each answer, or with no file writes the batch."""

import json
import random
import sys
from collections import Counter

from clocktower import hanoi

ANSWERS = 10_000


def write() -> None:
    """Answers for 3 to 7 disks, as lists and in prose. A third lack a move."""
    choices = random.Random(1)
    solutions = {disks: list(hanoi.solve(disks)) for disks in range(3, 8)}
    for _ in range(ANSWERS):
        disks = choices.choice(list(solutions))
        moves = list(solutions[disks])
        if choices.random() < 1 / 3:
            moves.pop(choices.randrange(len(moves)))
        if choices.random() < 1 / 2:
            text = f"moves = {[[disk, source - 1, target - 1] for disk, source, target in moves]}"
        else:
            text = "\n".join(f"Move disk {disk} from rod {source} to rod {target}." for disk, source, target in moves)
        print(json.dumps({"disks": disks, "answer": f"Here is my solution.\n\n{text}\n\nThat solves the puzzle."}))


def grade(batch: str) -> None:
    with open(batch, encoding="utf-8") as lines:
        print(Counter(hanoi.check(**json.loads(line)).verdict for line in lines))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        grade(sys.argv[1])
    else:
        write()

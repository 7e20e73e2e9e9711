"""The tests use the installed wheel, as packaging/test sets it up."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

QUEENS = "line of 1..8; pairs: abs(a - b) != gap"
ENDLESS = "line of 1..40; pairs: abs(a - b) != gap"


def python(program, **arguments):
    """Starts a program in a session of its own, as a terminal's foreground job is."""
    return subprocess.Popen(
        [sys.executable, "-u", "-W", "error::ResourceWarning", "-c", program],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        **arguments,
    )


def engines(parent=None):
    """The running Java processes that a process has started."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            name, _, rest = stat.read_text().rpartition(") ")
        except OSError:
            continue
        state, owner = rest.split()[:2]
        if name.endswith("(java") and state != "Z" and int(owner) == (parent or os.getpid()):
            found.append(int(stat.parent.name))
    return found


def status(pid):
    """The fields of /proc/PID/stat from the state on; none once the process has ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    except OSError:
        return []
    return [] if fields[0] == "Z" else fields


def is_idle(pid):
    def ticks():
        return sum(map(int, status(pid)[11:13]))

    before = ticks()
    time.sleep(0.3)
    return ticks() - before <= 2


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def trials():
    return [{"word": f"w{i}", "kind": "AB"[i % 2], "soa": i / 4} for i in range(8)]

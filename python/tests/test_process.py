"""The life of the engine's process, as /proc shows it."""

import multiprocessing
import os
import signal
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import pytest
from conftest import ENDLESS, QUEENS, engines, eventually, is_idle, python, status

import clocktower

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def least(disks):
    return clocktower.hanoi.distance(disks).moves


def test_threads_share_one_process_and_a_long_call_holds_up_no_other():
    class Enough(Exception):
        pass

    def meanwhile(share):
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(least, range(1, 200))) == [2**n - 1 for n in range(1, 200)]
        raise Enough

    with pytest.raises(Enough):
        clocktower.count(ENDLESS, threads=1, progress=meanwhile)
    (engine,) = engines()
    eventually(lambda: is_idle(engine))


def test_a_list_that_is_not_read_takes_no_time():
    orders = clocktower.solutions("line of 1..30")
    next(orders)
    eventually(lambda: is_idle(*engines()))
    assert len(next(orders)) == 30


def test_a_list_that_is_dropped_ends_its_search():
    clocktower.solutions("line of 1..60; pairs: abs(a - b) != gap; require total(every 2: a * b) == 40001", threads=1)
    eventually(lambda: is_idle(*engines()))


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_workers_have_engines_of_their_own(method):
    orders = clocktower.solutions(QUEENS)
    before = engines()
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map(least, [3, 4]) == [7, 15]
        assert pool.apply(clocktower.count, [QUEENS]) == 92
        with pytest.raises(clocktower.BadInputError):
            pool.apply(least, [-1])
        (theirs,) = engines(pool.apply(os.getpid))
    assert (len(list(orders)), engines()) == (92, before)
    eventually(lambda: not status(theirs))


def test_ctrl_c_cancels_the_work_and_leaves_the_package_usable(tmp_path):
    program = f"""
import signal, sys, clocktower
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    clocktower.count({ENDLESS!r}, threads=1, checkpoint="kept", progress=lambda share: print("working"))
except KeyboardInterrupt:
    print("cancelled", clocktower.count({ENDLESS!r}, checkpoint="kept", time_limit=0.1).exact)
print(clocktower.count({QUEENS!r}))
sys.stdin.read()
"""
    with python(program, stdin=subprocess.PIPE, cwd=tmp_path) as user:
        assert user.stdout.readline() == "working\n"
        (engine,) = engines(user.pid)
        os.killpg(user.pid, signal.SIGINT)
        assert next(line for line in user.stdout if line != "working\n") == "cancelled False\n"
        assert (user.stdout.readline(), engines(user.pid)) == ("92\n", [engine])
        eventually(lambda: is_idle(engine))
        assert (user.communicate()[0], user.returncode) == ("", 0)
    assert not status(engine)


def test_the_engine_ends_with_a_killed_python_whose_forked_child_lives_on():
    program = f"""
import os, sys, clocktower
clocktower.count({QUEENS!r})
if os.fork() == 0:
    sys.exit(len(sys.stdin.read()))
clocktower.count({ENDLESS!r}, threads=1, progress=lambda share: print("working"))
"""
    with python(program, stdin=subprocess.PIPE) as user:
        next(line for line in user.stdout if line == "working\n")
        (engine,) = engines(user.pid)
        user.kill()
        eventually(lambda: not status(engine))


def test_an_engine_that_is_killed_fails_its_calls_and_is_replaced():
    def kill(share):
        for engine in engines():
            os.kill(engine, signal.SIGKILL)

    with pytest.raises(clocktower.EngineError, match="ended"):
        clocktower.count(ENDLESS, threads=1, progress=kill)
    assert clocktower.count(QUEENS) == 92


def test_a_java_that_does_not_start_is_no_answer(monkeypatch):
    monkeypatch.setenv("CLOCKTOWER_JAVA_OPTS", "-Xmx1k")
    with python("import clocktower; clocktower.count('line of 1')") as user:
        assert "EngineError: Java does not start" in user.communicate()[0]
    assert subprocess.run([sys.executable, "-m", "clocktower", "clock"], capture_output=True).returncode == 2


def test_the_command_is_installed():
    command = Path(sysconfig.get_path("scripts"), "clocktower")
    bare = {"LC_ALL": "C", "JAVA_HOME": "/nowhere", "JAVA_TOOL_OPTIONS": "-Xmx1k"}
    assert subprocess.check_output([command, "--version"], env=bare).decode() == f"clocktower {version('clocktower')}\n"
    refused = subprocess.run(
        [command, "check", "-e", "line of 'é', 'Ž'", "--order", "-"],
        input="é é".encode(),
        capture_output=True,
        env=bare,
    )
    assert (refused.returncode, "missing: Ž" in refused.stdout.decode()) == (1, True)

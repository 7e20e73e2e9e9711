"""The `clocktower` command, also run as `python -m clocktower`."""

import os
import signal
import subprocess
import sys

from . import _java
from ._errors import EngineError

_MAIN = "clocktower.cli.Main"
_BAD_INPUT = 2


def main() -> int:
    # Java cannot ask this of each stream by itself.
    terminals = ",".join(name for name, descriptor in (("out", 1), ("err", 2)) if os.isatty(descriptor))
    try:
        java = _java.command(f"-Dclocktower.terminals={terminals}")
        environment = _java.environment()
        # A Java that cannot start exits with 1, which here means "no". Where that may happen, it is tried first.
        if _java.may_not_start() and subprocess.call([*java, "--dry-run", _MAIN], env=environment, stdout=2):
            raise EngineError(_java.DOES_NOT_START)
        command = [*java, _MAIN, *sys.argv[1:]]
        if sys.platform != "win32":
            os.execve(command[0], command, environment)
        # Windows cannot replace a process. Ctrl-C reaches both, and Java's answer to it is the one to wait for.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        return subprocess.call(command, env=environment)
    except (EngineError, OSError) as error:
        print(f"clocktower: {error}", file=sys.stderr)
        return _BAD_INPUT


if __name__ == "__main__":
    sys.exit(main())

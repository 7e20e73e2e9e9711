"""How the engine's Java is started."""

import os
import shutil
import sys
from pathlib import Path

from ._errors import EngineError

HOME = Path(__file__).resolve().parent / "_engine"
DOES_NOT_START = "Java does not start; it must be 17 or later, and accept any CLOCKTOWER_JAVA_OPTS"

_RUNTIME = HOME / "runtime"
_OPTIONS = "CLOCKTOWER_JAVA_OPTS"

# These are meant for the machine's other Java programs, and may name agents or modules that our runtime lacks.
_FOREIGN_OPTIONS = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")


def command(*flags: str) -> list[str]:
    """All that comes before the main class."""
    lib = HOME / "lib"
    own = os.environ.get(_OPTIONS, "").split()
    return [_java(), f"@{lib / 'jvm.options'}", *flags, *own, "-cp", str(lib / "clocktower.jar")]


def environment() -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if name not in _FOREIGN_OPTIONS}
    # Java decodes arguments and file names by the locale, and must agree with Python. The engine knows a closed pipe
    # by the system's English message.
    if sys.getfilesystemencoding() == "utf-8":
        variables["LC_ALL"] = "C.UTF-8"
    variables["LANGUAGE"] = "en"
    return variables


def may_not_start() -> bool:
    return _OPTIONS in os.environ or not _RUNTIME.is_dir()


def _java() -> str:
    if _RUNTIME.is_dir():
        return str(_RUNTIME / "bin" / ("java.exe" if sys.platform == "win32" else "java"))
    home = os.environ.get("JAVA_HOME")
    found = shutil.which("java", path=os.path.join(home, "bin") if home else None)
    if found is None:
        raise EngineError(
            "this wheel has no runtime of its own, and needs Java 17 or later; "
            "put java on the PATH, or set JAVA_HOME to its folder"
        )
    return os.path.abspath(found)

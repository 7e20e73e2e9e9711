"""The kept engine process, and calls to it. The protocol is described in the engine's clocktower.cli.pipe.Pipe."""

import atexit
import contextlib
import itertools
import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator
from typing import Any

from . import _java
from ._errors import BadInputError, ClocktowerError, EngineError, StoppedError, UnreadableAnswerError, warn

Json = dict[str, Any]

# On Windows Ctrl-C does not end a wait, so no wait is longer than this.
_POLL_SECONDS = 0.1

# How long the engine has to stop, and to close a checkpoint.
_GRACE_SECONDS = 1.0

# A lazy call starts with one item, and may run further ahead of its reader the more of them are read.
_MOST_CREDIT = 1024

# While it waits between calls, the engine gives back the memory of its last search.
_RETURN_MEMORY = "-XX:G1PeriodicGCInterval=15000"


class _Engine:
    """A process, with a thread for each of its pipes.

    KeyboardInterrupt is raised in the main thread alone. As callers touch nothing but queues, it cannot cut a line.
    """

    def __init__(self) -> None:
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        else:
            flags = 0
        try:
            self._process = subprocess.Popen(
                [*_java.command(_RETURN_MEMORY), "clocktower.cli.pipe.Pipe"],
                bufsize=0,  # a buffer has a lock, which a fork could copy while it is held
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=_java.HOME,  # so that it holds no folder of the user's open
                env=_java.environment(),
                # The terminal's Ctrl-C is for Python alone.
                start_new_session=True,
                creationflags=flags,
            )
        except OSError as error:
            raise EngineError(f"cannot start the engine: {error}") from error
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._stdin, self._stdout = self._process.stdin, self._process.stdout
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.inboxes: dict[int, queue.SimpleQueue[bytes]] = {}
        self.ended: str | None = None
        """Why no more answers will come."""
        for work in self._read, self._write:
            threading.Thread(target=work, name="clocktower", daemon=True).start()

    def send(self, message: Json) -> None:
        self._outbox.put(json.dumps(message, separators=(",", ":")).encode() + b"\n")

    def _write(self) -> None:
        with contextlib.suppress(OSError), self._stdin:  # the reader tells of an engine that has ended
            while line := memoryview(self._outbox.get()):
                while line:
                    line = line[self._stdin.write(line) :]

    def _read(self) -> None:
        heard = False
        begun = bytearray()
        with self._stdout:
            while chunk := self._stdout.read(1 << 16):
                *ends, rest = chunk.split(b"\n")
                for end in ends:
                    heard |= self._deliver(bytes(begun) + end)
                    begun.clear()
                begun += rest
        self._outbox.put(b"")
        status = self._process.wait()
        self.ended = f"the engine's process ended with status {status}" if heard else _java.DOES_NOT_START

    def _deliver(self, line: bytes) -> bool:
        """The id is a message's last field, so its caller can be left to parse it. Any other line is Java's own."""
        _, found, number = line.rpartition(b',"id":')
        if not found:
            return False
        inbox = self.inboxes.get(int(number[:-1]))
        if inbox is not None:
            inbox.put(line)
        return True

    def close(self) -> None:
        self._outbox.put(b"")
        try:
            self._process.wait(2 * _GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def disown(self) -> None:
        """After a fork, in the child: its copies of the pipes would keep the engine alive beyond the parent."""
        self.ended = "this call belongs to the process that began it"
        self._stdin.close()
        self._stdout.close()
        self._process.returncode = 0  # it is not ours to wait for


_engine: _Engine | None = None
_starting = threading.Lock()
_ids = itertools.count(1)


def _running() -> _Engine:
    global _engine
    with _starting:
        if _engine is None or _engine.ended:
            _engine = _Engine()
        return _engine


def _after_fork_in_child() -> None:
    _starting.release()
    if _engine is not None:
        _engine.disown()


@atexit.register
def _close() -> None:
    if _engine is not None and not _engine.ended:
        _engine.close()


if sys.platform != "win32":
    os.register_at_fork(
        before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_after_fork_in_child
    )


def call(
    operation: str, request: Json, progress: Callable[[float], object] | None = None, *, lazy: bool = False
) -> Generator[Any, None, Any]:
    """Yields the call's items and returns its answer. However the generator is left, the work is cancelled."""
    engine, number = _running(), next(_ids)
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    credit = granted = 1
    finished = False
    try:
        engine.inboxes[number] = inbox
        pacing = {"credit": credit if lazy else None, "progress": True if progress else None}
        engine.send({**request, **pacing, "id": number, "operation": operation})
        while True:
            message = _receive(engine, inbox)
            finished = "answer" in message or "error" in message
            if "answer" in message:
                return message["answer"]
            if "error" in message:
                raise _exception(message["error"])
            if "item" in message:
                item = message["item"]
                if isinstance(item, dict) and "warning" in item:
                    warn(item["warning"])
                else:
                    yield item
                credit -= 1
                if lazy and credit == 0:
                    credit = granted = min(2 * granted, _MOST_CREDIT)
                    engine.send({"id": number, "credit": credit})
            elif progress:
                progress(message["progress"])
    finally:
        if not finished and not engine.ended:
            engine.send({"id": number, "cancel": True})
            if request.get("checkpoint"):  # the next call may want to open it
                _await_end(inbox)
        engine.inboxes.pop(number, None)


def ask(
    operation: str,
    request: Json,
    progress: Callable[[float], object] | None = None,
    on_item: Callable[[Any], object] = lambda item: None,
) -> Any:
    """Makes a call to its end, and returns its answer."""
    with contextlib.closing(call(operation, request, progress)) as items:
        while True:
            try:
                item = next(items)
            except StopIteration as end:
                return end.value
            on_item(item)


def _receive(engine: _Engine, inbox: "queue.SimpleQueue[bytes]") -> Json:
    while not (engine.ended and inbox.empty()):
        try:
            message: Json = json.loads(inbox.get(timeout=_POLL_SECONDS))
        except queue.Empty:
            continue
        return message
    raise EngineError(engine.ended)


def _await_end(inbox: "queue.SimpleQueue[bytes]") -> None:
    deadline = time.monotonic() + _GRACE_SECONDS
    with contextlib.suppress(queue.Empty):
        while not json.loads(inbox.get(timeout=max(0, deadline - time.monotonic()))).keys() & {"answer", "error"}:
            pass


def _exception(error: Json) -> ClocktowerError:
    message = error["message"]
    if error["kind"] == "stopped":
        return StoppedError(message)
    if error["kind"] == "internal":
        return EngineError(f"{message}\n{error['trace']}")
    bad = UnreadableAnswerError(message) if error.get("field") == "answer" else BadInputError(message)
    if "place" in error:
        bad.line, bad.column = error["place"]["line"], error["place"]["column"]
    return bad

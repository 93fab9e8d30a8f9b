"""A running program that reads and writes a JSON object a line."""

import json
import os
import select
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired
from time import monotonic
from typing import Any

from games.engine import Action, EngineError, View, action_from_json, check_action

LONGEST_ANSWER = 65_536
_GRACE_SECONDS = 1
# Leads the program's process group, and kills it if the arena goes without a chance to tidy up.
_KEEPER = ["/bin/sh", "-c", "read -r _; kill -s KILL 0"]


class ProgramFailed(Exception):
    """The run cannot go on. The message shows what the program was asked, and what it answered."""


class Program:
    """Its standard error is the arena's. Leaving the `with` block ends it and its children."""

    def __init__(
        self,
        name: str,
        command: Sequence[str],
        timeout: float,
        folder: Path | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.name, self._timeout = name, timeout
        self._unsent, self._unread = bytearray(), bytearray()
        self._request = self._answer = ""
        self._keeper = Popen(_KEEPER, stdin=PIPE, process_group=0)
        try:
            self._process = Popen(
                command,
                stdin=PIPE,
                stdout=PIPE,
                bufsize=0,
                cwd=folder,
                env={**os.environ, "PYTHONUNBUFFERED": "1", **(env or {})},
                process_group=self._keeper.pid,
            )
        except (OSError, ValueError) as error:
            self._keeper.communicate()
            raise ProgramFailed(f"Cannot start {name}: {error}") from None
        assert self._process.stdin
        assert self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        os.set_blocking(self._input.fileno(), False)

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        try:
            if not error:
                # Let it hear how the last game ended, and save whatever it keeps.
                with suppress(ProgramFailed, TimeoutExpired):
                    self._exchange(monotonic() + _GRACE_SECONDS, needs_answer=False)
                    self._input.close()
                    self._process.wait(_GRACE_SECONDS)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._keeper.pid, signal.SIGKILL)
            self._process.kill()  # It may have left the group.
            for process in (self._process, self._keeper):
                with process:  # Closes its pipes, and waits.
                    pass

    def tell(self, message: Mapping[str, Any], *, is_request: bool = True) -> None:
        """It is sent when an answer is next wanted."""
        line = json.dumps(message)
        self._unsent += f"{line}\n".encode()
        if is_request:
            self._request, self._answer = line, ""

    def deadline(self) -> float:
        return monotonic() + self._timeout

    def answer(self, deadline: float) -> dict[str, Any]:
        self._exchange(deadline, needs_answer=True)
        line, _, self._unread = self._unread.partition(b"\n")
        self._answer = line.decode(errors="replace")
        with suppress(ValueError, RecursionError):
            if isinstance(answer := json.loads(line), dict):
                return answer
        raise self.failure("answered with something other than a JSON object.")

    def ask(self, request: Mapping[str, Any]) -> dict[str, Any]:
        self.tell(request)
        return self.answer(self.deadline())

    def legal_action(self, move: object, view: View) -> Action:
        try:
            action = action_from_json(move, view.seat)
            check_action(view, action)
        except EngineError as error:
            raise self.failure(f"made an illegal move. {error}") from None
        return action

    def failure(self, what: str) -> ProgramFailed:
        answer = self._answer or self._unread[:1000].decode(errors="replace") or "(none)"
        # Control characters would be commands to the terminal.
        message = f"{self.name} {what}", f"Request: {self._request}", f"Answer: {answer}"
        shown = ("".join(c if c.isprintable() else "?" for c in line) for line in message)
        return ProgramFailed("\n".join(shown))

    def _exchange(self, deadline: float, *, needs_answer: bool) -> None:
        """Writes and reads together, so that neither side can block on a full pipe."""
        while self._unsent or (needs_answer and b"\n" not in self._unread):
            pipes = select.poll()
            if b"\n" not in self._unread:
                pipes.register(self._output, select.POLLIN)
            if self._unsent:
                pipes.register(self._input, select.POLLOUT)
            ready = dict(pipes.poll(1000 * max(deadline - monotonic(), 0)))
            if self._output.fileno() in ready:
                self._read()
            elif self._input.fileno() in ready:
                self._write()
            else:
                raise self.failure(f"gave no answer within {self._timeout:g} seconds.")

    def _read(self) -> None:
        if not (chunk := os.read(self._output.fileno(), LONGEST_ANSWER)):
            raise self._gone()
        self._unread += chunk
        if len(self._unread.partition(b"\n")[0]) > LONGEST_ANSWER:
            raise self.failure(f"wrote a line of more than {LONGEST_ANSWER:,} bytes.")

    def _write(self) -> None:
        try:
            del self._unsent[: os.write(self._input.fileno(), self._unsent)]
        except BrokenPipeError:
            raise self._gone() from None

    def _gone(self) -> ProgramFailed:
        try:
            return self.failure(f"ended with status {self._process.wait(_GRACE_SECONDS)}.")
        except TimeoutExpired:
            return self.failure("closed its input or its output.")

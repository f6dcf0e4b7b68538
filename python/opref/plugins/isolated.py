"""A plugin in a process of its own, so that its crash or hang is only an exception here."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import weakref
from dataclasses import replace
from multiprocessing.connection import Connection
from multiprocessing.reduction import sendfds
from typing import IO, Any

from opref._core import Error
from opref.arrays import Array
from opref.model import Model
from opref.plugins.loading import PluginSpec
from opref.plugins.protocol import Compiled, Crash, PluginLost, Timeout

LEAST_LOADING_TIMEOUT = 120.0
SHOWN_LOG_BYTES = 300


class IsolatedPlugin:
    """Forwards to a named plugin in a child process, which restarts after `Crash` or `Timeout`.

    Only the model that was compiled last can be run. Use it from one thread at a time.
    """

    def __init__(self, spec: PluginSpec, timeout: float) -> None:
        """Raises `Error` if the plugin cannot be loaded. `timeout` is for each call, in seconds."""
        self.spec = spec
        self.timeout = timeout
        self._control, theirs = socket.socketpair()
        with theirs:
            # In a session of its own, the host outlives Ctrl-C and then clears up.
            host = subprocess.Popen(
                [
                    sys.executable,
                    "-c",
                    _HOST,
                    str(theirs.fileno()),
                    os.pathsep.join(_import_path()),
                ],
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self._host = Connection(os.dup(self._control.fileno()))
        self.close = weakref.finalize(self, _close, host, self._control, self._host)
        self._child: Connection | None = None
        self._log: IO[bytes] | None = None
        self._compiled: object = None
        self.is_fresh = True
        """Whether the next model will be the first of its process."""
        self._host.send(spec)
        self.version: str = self._start()

    def compile(self, model: Model) -> Compiled:
        """Compiles the model in the child."""
        if self._child is None:
            try:
                self._start()
            except Error as error:
                raise PluginLost(f"after it had run, {error}") from None
        self._compiled = None
        described: Compiled = self._call("compile", model)
        token = self._compiled = object()

        def run(inputs: list[Array]) -> list[Array]:
            if self._compiled is not token:
                raise Error("another model has been compiled since, or the process was restarted")
            outputs: list[Array] = self._call("run", inputs)
            return outputs

        return replace(described, run=run)

    def restart(self) -> None:
        """Ends the child. The next model gets one that no earlier case can have damaged."""
        if not self.is_fresh:
            self._stop()

    def _start(self) -> str:
        ours, theirs = socket.socketpair()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115  `_stop` closes it.
        self._child = Connection(ours.detach())
        try:
            with theirs:
                sendfds(self._control, [theirs.fileno(), self._log.fileno()])
            version: str = self._receive(max(self.timeout, LEAST_LOADING_TIMEOUT))
        except (Crash, Timeout, OSError) as error:
            raise Error(f'cannot load the plugin "{self.spec.name}": {error}') from None
        except Error:
            self._stop()
            raise
        return version

    def _call(self, method: str, argument: object) -> Any:
        assert self._child is not None
        try:
            self._child.send((method, argument))
        except ConnectionError:
            raise Crash(self._stop()) from None
        self.is_fresh = False
        return self._receive(self.timeout)

    def _receive(self, timeout: float) -> Any:
        assert self._child is not None
        try:
            if not self._child.poll(timeout):
                self._stop()
                raise Timeout(f"no answer within {timeout:g} s")
            answer = self._child.recv()
        except (EOFError, OSError):
            raise Crash(self._stop()) from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _stop(self) -> str:
        """Has the host kill the child if it still lives, and says how it ended."""
        assert self._child is not None
        assert self._log is not None
        try:
            self._control.sendall(b"x")
            cause = describe_exit(self._host.recv() if self._host.poll(_REAPING_TIMEOUT) else None)
        except (EOFError, OSError):
            cause = "ended"
        with self._log, self._child:
            self._log.seek(max(self._log.seek(0, os.SEEK_END) - SHOWN_LOG_BYTES, 0))
            last_words = self._log.read().decode(errors="replace").strip().splitlines()[-1:]
        self._child = self._log = self._compiled = None
        self.is_fresh = True
        return ": ".join([f"the plugin's process {cause}", *last_words])


_REAPING_TIMEOUT = 30.0
_HOST = (
    "import os, sys; sys.path[:] = sys.argv[2].split(os.pathsep);"
    "from opref.plugins.host import main; main(int(sys.argv[1]))"
)


def describe_exit(status: int | None) -> str:
    """How a process ended, given its status as `subprocess` reports it."""
    if status is None:
        return "is stuck"
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"


def _import_path() -> list[str]:
    """This process's, and then the current folder, where an adapter may lie."""
    return [*map(str, sys.path), ""]


def _close(host: "subprocess.Popen[bytes]", control: socket.socket, channel: Connection) -> None:
    control.shutdown(socket.SHUT_RDWR)
    control.close()
    channel.close()
    try:
        host.wait(1)
    except subprocess.TimeoutExpired:
        host.kill()
        host.wait()

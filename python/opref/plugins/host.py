"""The other end of `IsolatedPlugin`.

The host imports the plugin's module once and forks a child for each life of the plugin, so that a
restart costs milliseconds even where the import costs seconds. A process pool cannot do this inside
a Dask worker, nor say which call killed it.
"""

import os
import resource
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.reduction import recvfds
from tempfile import TemporaryDirectory
from typing import Any

from opref._core import Error
from opref.model import Model
from opref.plugins.protocol import (
    Compiled,
    Crash,
    Plugin,
    Runner,
    Timeout,
    WrongOutputs,
    checked_outputs,
    described,
    one_line,
)

SCRATCH = "OPREF_SCRATCH"
"""The variable that names a folder which lasts as long as the plugin's process."""


def main(descriptor: int) -> None:
    """Serves until the other end of the socket closes."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    control = socket.socket(fileno=descriptor)
    channel = Connection(os.dup(descriptor))
    make = _resolved(channel.recv())
    with suppress(EOFError, OSError):
        while True:
            session, log = recvfds(control, 2)
            # A child that is killed cannot remove its own files.
            with TemporaryDirectory(prefix="opref-", ignore_cleanup_errors=True) as scratch:
                os.environ[SCRATCH] = scratch
                child = os.fork()
                if child == 0:
                    control.close()
                    channel.close()
                    _live(make, session, log)
                os.close(session)
                os.close(log)
                try:
                    control.recv(1)
                finally:
                    status = _end(child)
            channel.send(status)


def _resolved(spec: Any) -> Callable[[], Plugin] | Error:
    try:
        make: Callable[[], Plugin] = spec.resolve()
    except Error as error:
        return error
    return make


def _end(child: int) -> int:
    """Kills the child and all that it started. One that has died keeps its own status."""
    with suppress(ProcessLookupError):
        os.killpg(child, signal.SIGKILL)
    os.kill(child, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def _live(make: Callable[[], Plugin] | Error, session: int, log: int) -> None:
    """The child's whole life: it must never return into the host's loop."""
    status = 1
    try:
        os.setpgid(0, 0)
        os.dup2(log, sys.stderr.fileno())
        os.set_inheritable(session, False)
        # It stays open until the exit, so that the parent learns of that only once it is certain.
        channel = Connection(os.dup(session))
        _serve(make, channel)
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else 1
    finally:
        os._exit(status)


def _serve(make: Callable[[], Plugin] | Error, channel: Connection) -> None:
    try:
        if isinstance(make, Error):
            raise make
        server = _Server(make())
    except Error as error:
        channel.send(error)
        return
    channel.send(str(getattr(server.plugin, "version", "")))
    while True:
        method, argument = channel.recv()
        try:
            answer = getattr(server, method)(argument)
        except (Crash, Timeout, WrongOutputs) as error:
            answer = error
        except NotImplementedError as error:
            answer = NotImplementedError(str(error))
        except Exception as error:
            answer = Error(one_line(error))  # Its own class may not exist in the parent.
        sys.stdout.flush()
        channel.send(answer)


class _Server:
    def __init__(self, plugin: Plugin) -> None:
        self.plugin = plugin
        self.compiled: tuple[Model, Runner] | None = None

    def compile(self, model: Model) -> Compiled:
        self.compiled = None
        runner = self.plugin.compile(model)
        self.compiled = model, runner
        return described(runner)

    def run(self, inputs: list[Any]) -> list[Any]:
        assert self.compiled is not None
        model, runner = self.compiled
        return checked_outputs(model, runner(inputs))

"""The ``opref`` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version

from opref._core import Error
from opref.cli import check, codegen, generate, inspect, ops, run, spec, status, validate

COMMANDS = {
    x.__name__.rpartition(".")[2]: x
    for x in (ops, spec, inspect, run, check, generate, validate, codegen)
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one subcommand and returns the exit status."""
    parser = argparse.ArgumentParser(
        prog="opref", description="The OpenVINO operation set as a specification that runs."
    )
    parser.add_argument("--version", action="version", version=f"opref {version('opref')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        summary = str(module.__doc__).splitlines()[0]
        module.add_arguments(commands.add_parser(name, help=summary, description=module.__doc__))
    options = parser.parse_args(arguments)
    try:
        result: int = COMMANDS[options.command].run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as after `| head`; Python must not flush to it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (Error, OSError, MemoryError) as error:
        print(f"opref: {error}", file=sys.stderr)
        return status.BAD_INPUT
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return result

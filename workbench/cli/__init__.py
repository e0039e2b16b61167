"""The `workbench` command. Each module of this package is one subcommand."""

import argparse
import importlib
import io
import os
import pkgutil
import sys
import warnings
from collections.abc import Sequence
from importlib import metadata

from workbench.engine.plugins.loading import load_plugin
from workbench.errors import WorkbenchError
from workbench.formats.files.paths import user_path

MISTAKE, INTERRUPTED, CUT_SHORT = 2, 130, 141

_PLUGIN_HELP = "first run this Python file, which defines rules or a game (may be repeated)"


def _add_plugin_option(parser: argparse.ArgumentParser, name: str) -> None:
    parser.add_argument(
        "--plugin", action="append", default=[], dest=name, metavar="FILE.py", help=_PLUGIN_HELP
    )


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="workbench", description="A card-game designer's workbench."
    )
    parser.add_argument("--version", action="version", version=metadata.version("card-workbench"))
    _add_plugin_option(parser, "plugins")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(__path__):
        if not found.name.startswith("_"):
            module = importlib.import_module(f"{__name__}.{found.name}")
            command = commands.add_parser(
                found.name,
                help=module.HELP,
                description=f"{module.HELP[0].upper()}{module.HELP[1:]}.",
                epilog=getattr(module, "EPILOG", None),
            )
            module.add_arguments(command)
            _add_plugin_option(command, "later_plugins")
            command.set_defaults(run=module.run)
    return parser


def _say(message: object) -> None:
    sys.stderr.write(f"{message}\n")  # `print` here is the subcommand


def _drop_unwritable_output() -> None:
    """Python would complain of it again when it flushes at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows console cannot print every name
    args = make_parser().parse_args(arguments)
    status = CUT_SHORT
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _say(f"Warning: {message}")
            for file in (*args.plugins, *args.later_plugins):
                load_plugin(user_path(file))
            status = int(args.run(args))
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader has gone, which must not make a failed check pass
        _drop_unwritable_output()
        return status
    except WorkbenchError as error:
        _say(error)
        return MISTAKE
    except OSError as error:
        _drop_unwritable_output()
        place = error.filename or f"workbench {args.command}"
        _say(f"{place}: {error.strerror or error}.")
        return MISTAKE
    except KeyboardInterrupt:
        return INTERRUPTED

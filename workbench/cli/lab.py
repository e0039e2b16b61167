"""`workbench lab`."""

import argparse
import contextlib
import os
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from workbench.bundled import copy_bundle
from workbench.formats.files.paths import user_path
from workbench.text import plural

HELP = "start JupyterLab in a folder, with the example notebooks and scenarios"
EPILOG = "The examples are copied into the folder. A file that is already there is never replaced."
TOUR = "notebooks/01-tour.ipynb"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path(),
        metavar="DIR",
        help="the folder for your work (default: this one)",
    )
    parser.add_argument("--port", type=int, help="the port for JupyterLab")
    parser.add_argument(
        "--no-browser", action="store_true", help="print the address, and open no browser"
    )


def run(args: argparse.Namespace) -> int:
    folder = user_path(args.folder).resolve()
    if copied := copy_bundle(folder):
        print(f"Copied {plural(len(copied), 'file')} into {folder}.", flush=True)
    # JupyterLab's terminals start in its own folder, and with its PATH.
    os.chdir(folder)
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    options = [f"--LabApp.default_url=/lab/tree/{TOUR}", f"--ServerApp.root_dir={folder}"]
    options += [f"--port={args.port}"] if args.port is not None else []
    options += ["--no-browser"] if args.no_browser else []
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    with _compiling_in_background():
        _start_jupyterlab(options)
    return 0


def compile_games() -> None:
    """Fill the cache with what each game's first odds need, starting with the tour's game."""
    from workbench.engine.model.registry import all_games
    from workbench.table import deal

    for game in all_games():
        deal(game).odds(playouts=1)


@contextlib.contextmanager
def _compiling_in_background() -> Iterator[None]:
    """A kernel that needs the same code waits for it, and does not compile it a second time."""
    code = f"from {__name__} import compile_games; compile_games()"
    quiet = subprocess.DEVNULL
    # With -P, a file such as random.py in the designer's folder is not imported.
    command = [sys.executable, "-P", "-c", code]
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as process:
        try:
            yield
        finally:
            process.terminate()


def _start_jupyterlab(options: list[str]) -> None:
    """It runs in this process, so that Ctrl+C and other signals are its alone."""
    from jupyterlab.labapp import LabApp

    defaults = {}
    if os.name == "posix":
        # When its output goes to a log it would choose a login shell, which may reset the PATH.
        defaults["terminado_settings"] = {"shell_command": [os.environ.get("SHELL") or "sh"]}
    LabApp.initialize_server(options, **defaults).start()  # type: ignore[no-untyped-call]

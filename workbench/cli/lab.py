"""`workbench lab`."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from workbench.bundled import copy_bundle
from workbench.files.paths import user_path
from workbench.spelling import plural

HELP = "copy the bundled notebooks and scenarios into DIR, never overwriting, and start JupyterLab"
TOUR = "notebooks/01-tour.ipynb"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: this folder"
    )
    parser.add_argument("--port", type=int, help="the port for JupyterLab")
    parser.add_argument(
        "--no-browser", action="store_true", help="print the address, and open no browser"
    )


def run(args: argparse.Namespace) -> int:
    folder = user_path(args.folder).resolve()
    if copied := copy_bundle(folder):
        print(f"Copied {plural(len(copied), 'file')} into {folder}.", flush=True)
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{TOUR}"]
    command += [f"--ServerApp.root_dir={folder}"]
    command += [f"--port={args.port}"] if args.port is not None else []
    command += ["--no-browser"] if args.no_browser else []
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    if os.name == "posix":
        os.execv(sys.executable, command)  # so that signals reach JupyterLab itself
    return subprocess.call(command)

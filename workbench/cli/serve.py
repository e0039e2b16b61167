"""`workbench serve`."""

import argparse
import importlib.util
import ipaddress
import os
import socket
import subprocess
import sys
from pathlib import Path

from workbench.errors import WorkbenchError, how_to_install
from workbench.spelling import number_between, quote

HELP = "show a notebook live, without its code, through Voilà"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("notebook", type=Path, metavar="NOTEBOOK")
    add("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
    add("--port", default=8866, metavar="N", help="default: 8866, or the next that is free")
    add("--no-browser", action="store_true", help="print the address, and open no browser")


def run(args: argparse.Namespace) -> int:
    from workbench.sharing.notebooks import read_notebook

    if importlib.util.find_spec("voila") is None:
        raise WorkbenchError(f"Serving needs Voilà. {how_to_install('voila')}")
    read_notebook(args.notebook)
    command = voila_command(args)
    _check_host(args.host)
    if not _is_local(args.host):
        print("Whoever has the address below can run code on this machine.", flush=True)
    if os.name == "posix":
        os.execv(sys.executable, command)  # so that signals reach Voilà itself
    return subprocess.call(command)


def voila_command(args: argparse.Namespace) -> list[str]:
    port = number_between("The port", args.port, 1, 65535)
    command = [sys.executable, "-m", "voila", str(args.notebook.resolve())]
    command += [f"--Voila.ip={args.host}", f"--port={port}"]
    command += ["--no-browser"] if args.no_browser else []
    # A page can run code in its kernel, so other machines must show a token.
    return command if _is_local(args.host) else [*command, "--Voila.auto_token=True"]


def _check_host(host: str) -> None:
    """Voilà would answer a mistyped address with a traceback."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, 0), family=family).close()
    except (OSError, TypeError, ValueError):
        raise WorkbenchError(f"{quote(host)} is not an address of this machine.") from None


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

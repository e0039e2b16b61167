"""`workbench serve`."""

import argparse
import importlib.util
from pathlib import Path

from workbench.errors import WorkbenchError, how_to_install
from workbench.names import number_between
from workbench.output.serving.listening import check_host

HELP = "show a notebook in a browser, with its widgets working and its code hidden"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("notebook", type=Path, metavar="NOTEBOOK", help="the notebook to show")
    add("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
    add(
        "--port",
        default=8866,
        metavar="N",
        help="the port to listen on (default: 8866, or the next that is free)",
    )
    add("--no-browser", action="store_true", help="print the address, and open no browser")


def run(args: argparse.Namespace) -> int:
    if importlib.util.find_spec("voila") is None:
        raise WorkbenchError(f"Serving needs Voilà. {how_to_install('voila')}")
    from workbench.output.serving.server import serve

    port = number_between("The port", args.port, 1, 65535)
    check_host(args.host)
    serve(args.notebook, args.host, port, open_browser=not args.no_browser)
    return 0

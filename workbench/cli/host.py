"""`workbench host`."""

import argparse

from workbench.cli._shared.playtests import add_plan_options, read_plan
from workbench.formats.files.paths import user_path
from workbench.names import number_between

HELP = "host a game that friends join from their browsers, each with a private link"

_THIS_MACHINE = "127.0.0.1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_plan_options(parser, humans=2, bots="random, greedy, search[:N], learned or FILE.bot")
    add = parser.add_argument
    add(
        "--save",
        metavar="FOLDER",
        default="playtests",
        help="where to save the games (default: playtests)",
    )
    either = parser.add_mutually_exclusive_group().add_argument
    either(
        "--new",
        action="store_true",
        help="start a new game, instead of going on with the saved one",
    )
    either(
        "--end",
        action="store_true",
        help="stop the saved game unfinished, and ask its players for ratings",
    )
    add("--tables", metavar="N", default=1, help="how many games at once (default: 1)")
    add(
        "--pace",
        metavar="MS",
        default=1000,
        help="how long a bot waits before it moves, in milliseconds (default: 1000)",
    )
    add(
        "--host",
        default=_THIS_MACHINE,
        help="the address to listen on (default: this machine only)",
    )
    add(
        "--port",
        metavar="N",
        help="the port to listen on (default: the same as last time, or 8870, or any that is free)",
    )
    add(
        "--url",
        metavar="ADDRESS",
        help="the address to put in the links, if friends connect through a tunnel",
    )


def run(args: argparse.Namespace) -> int:
    from workbench.output.serving.listening import check_host
    from workbench.remote.host.addresses import public_address
    from workbench.remote.host.limits import MOST_TABLES
    from workbench.remote.host.serving import HostOptions, host

    check_host(listen := args.host or _THIS_MACHINE)  # an empty one would mean every address
    options = HostOptions(
        folder=user_path(args.save),
        tables=number_between("The number of tables", args.tables, 1, MOST_TABLES),
        starts_anew=args.new,
        gives_up=args.end,
        host=listen,
        port=None if args.port is None else number_between("The port", args.port, 0, 65535),
        public="" if args.url is None else public_address(args.url),
        pace=number_between("The pace", args.pace, 0, 60_000) / 1000,
    )
    host(read_plan(args), options)
    return 0

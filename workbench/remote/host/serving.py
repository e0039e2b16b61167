"""Starting the host, and telling its owner the links."""

import asyncio
import contextlib
import errno
import socket
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tornado import httpserver, netutil

from workbench.errors import WorkbenchError
from workbench.output.rulebook import html_fragment
from workbench.output.serving.listening import is_loopback
from workbench.remote.host import limits
from workbench.remote.host.addresses import HostAddress
from workbench.remote.host.handlers import HostedSeat, make_application
from workbench.remote.host.saves import HostFolder, SavedTable
from workbench.remote.host.tables import HostedTable
from workbench.remote.plan import PlaytestPlan
from workbench.remote.planning import card_art
from workbench.render.cards.art import supply_art

USUAL_PORT = 8870


@dataclass(frozen=True)
class HostOptions:
    """As the command's flags give them. Without a `port`, the links' earlier one is taken."""

    folder: Path
    tables: int
    starts_anew: bool
    gives_up: bool
    host: str
    port: int | None
    public: str
    pace: float


def host(plan: PlaytestPlan, options: HostOptions) -> None:
    """Serve until Ctrl+C."""
    folder = HostFolder(options.folder, plan)
    with folder.locked():
        earlier = [] if options.starts_anew else folder.earlier_tables(options.tables)
        if options.gives_up and not earlier:
            raise WorkbenchError(f"{options.folder} has no such game to end.")
        tables = earlier or folder.new_tables(options.tables)
        supply_art(card_art(plan.start.setup))
        book = html_fragment(plan.start.setup)
        sockets = _listen(options.host, folder.port if options.port is None else options.port)
        address = HostAddress(options.host, sockets[0].getsockname()[1], options.public)
        for table in tables if options.gives_up else ():
            table.game.stop()
        folder.keep(tables, address.port)
        seats = _seats(tables, plan.start.setup.game.title, book, options.pace)
        print(*_announcement(plan, tables, address, bool(earlier)), sep="\n", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            asyncio.run(_serve(sockets, address, seats))
    print("\nStopped. The same command goes on with the same links.")


def _listen(host: str, port: int | None) -> list[socket.socket]:
    try:
        return netutil.bind_sockets(USUAL_PORT if port is None else port, host)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return netutil.bind_sockets(0, host)
        raise WorkbenchError(
            f"Cannot listen on port {port or USUAL_PORT}: {error.strerror}."
            " Choose another with --port, which changes the links."
        ) from None


def _seats(
    tables: Sequence[SavedTable], title: str, book: str, pace: float
) -> dict[str, HostedSeat]:
    seats = {}
    for saved in tables:
        table = HostedTable(saved, pace)
        for seat, secret in saved.secrets.items():
            welcome = {"title": f"{saved.game.names[seat]} · {title}", "book": book}
            seats[secret] = HostedSeat(table, seat, welcome)
    return seats


async def _serve(
    sockets: list[socket.socket], address: HostAddress, seats: dict[str, HostedSeat]
) -> None:
    server = httpserver.HTTPServer(
        make_application(address, seats),
        max_body_size=limits.MOST_MESSAGE_BYTES,
        idle_connection_timeout=limits.SECONDS_TO_SHOW_LINK,
        body_timeout=limits.SECONDS_TO_SHOW_LINK,
    )
    server.add_sockets(sockets)
    await asyncio.Event().wait()


def _announcement(
    plan: PlaytestPlan, tables: Sequence[SavedTable], address: HostAddress, is_resumed: bool
) -> Iterator[str]:
    setup = plan.start.setup
    yield f"{setup.game.title}, version {plan.stamp}. Send each player only their own link."
    width = max(map(len, setup.names))
    for table in tables:
        state = "Finished" if table.game.is_over else "Going on" if is_resumed else "A new game"
        yield f"\n{state}, saved in {table.path}"
        for seat, name in enumerate(setup.names):
            secret, bot = table.secrets.get(seat), table.game.record.players[seat].bot
            yield f"  {name:<{width}}  {address.link(secret) if secret else f'a {bot} bot'}"
    yield ""
    if is_resumed:
        yield "To start afresh, with new links, add --new."
    if not is_loopback(address.host):
        yield "Other machines can connect, and nothing is encrypted on the way to this one."
    elif not address.public:
        yield "The links work only on this machine. For others, see --host and --url."
    yield "Press Ctrl+C to stop."

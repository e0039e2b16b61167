"""The host's two addresses: a page that holds no game, and a socket for those with a link."""

import asyncio
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tornado import web, websocket

from workbench.remote.document import table_document
from workbench.remote.host import limits
from workbench.remote.host.addresses import HostAddress
from workbench.remote.host.tables import HostedTable

TURNED_AWAY, TRY_LATER = 4000, 1013  # closing codes; the page comes back after the second

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # the page itself has the rest
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass
class HostedSeat:
    """What a link leads to. `welcome` is the first message to each of its tabs."""

    table: HostedTable
    number: int
    welcome: Mapping[str, str]
    rate: limits.RateLimit = field(default_factory=limits.RateLimit)
    tabs: list["_SocketHandler"] = field(default_factory=list)


def make_application(address: HostAddress, seats: Mapping[str, HostedSeat]) -> web.Application:
    """`seats` holds each seat by its secret."""
    return web.Application(
        [("/", _TablePageHandler), ("/socket", _SocketHandler)],
        default_handler_class=_CheckedHandler,
        address=address,
        page=table_document("host", {"connect-src": "'self'"}, None, title="A game of cards"),
        seats={_digest(secret): seat for secret, seat in seats.items()},
        strangers=[],
        log_function=lambda _: None,
        websocket_max_message_size=limits.MOST_MESSAGE_BYTES,
        websocket_ping_interval=30,  # tunnels close a silent connection
    )


def _digest(secret: object) -> bytes:
    """Seats are looked up by this, so that the time of a look-up tells nothing of a secret."""
    return hashlib.sha256(ascii(secret).encode()).digest()


class _CheckedHandler(web.RequestHandler):
    def set_default_headers(self) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        if not self.settings["address"].takes_host(self.request.headers.get("Host", "")):
            self.refuse(403, "The host does not know this address. It can be added with --url.")

    def get(self) -> Any:
        self.refuse(404, "There is nothing here. Use the link that you were sent.")

    def refuse(self, status: int, reason: str) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain")
        raise web.Finish(reason)


class _TablePageHandler(_CheckedHandler):
    def get(self) -> None:
        self.write(self.settings["page"])


class _SocketHandler(websocket.WebSocketHandler, _CheckedHandler):
    """One tab. Its first message shows a link's secret, and the rest are for that seat."""

    _seat: HostedSeat | None = None
    _is_dismissed = False
    _unsent = 0

    def prepare(self) -> None:
        super().prepare()
        origin, host = (self.request.headers.get(name, "") for name in ("Origin", "Host"))
        if not self.settings["address"].takes_origin(origin, host):
            self.refuse(403, "Only the host's own page may connect.")

    def check_origin(self, origin: str) -> bool:
        return True  # `prepare` has done it, and also refuses a missing one

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1}

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self._timer = asyncio.get_running_loop().call_later(
            limits.SECONDS_TO_SHOW_LINK, self._dismiss, TRY_LATER, "No link was shown in time."
        )
        strangers: list[_SocketHandler] = self.settings["strangers"]
        strangers.append(self)
        if len(strangers) > limits.MOST_STRANGERS:  # the oldest, so that none can hold the door
            strangers[0]._dismiss(TRY_LATER, "The host is busy.")

    async def on_message(self, message: str | bytes) -> None:
        if self._is_dismissed:
            return
        try:
            content = json.loads(message)
        except (ValueError, RecursionError):
            self._dismiss(TURNED_AWAY, "That message cannot be read.")
            return
        secret = content.get("secret") if isinstance(content, dict) else None
        seat = self._seat or self.settings["seats"].get(_digest(secret))
        if seat is None:
            reason = "This link leads to no seat. Check that it is whole, or ask for a new one."
            self._dismiss(TURNED_AWAY, reason)
        elif not seat.rate.allows_one_more():
            self._dismiss(TRY_LATER, "That was too many messages at once.")
        elif self._seat is None:
            self._sit_at(seat)
        else:
            await seat.table.receive(self, content)

    def on_close(self) -> None:
        self._is_dismissed = True
        self._stop_waiting()
        if self._seat and self in self._seat.tabs:
            self._seat.tabs.remove(self)
            self._seat.table.leave(self)

    def send(self, message: dict[str, object]) -> None:
        if self._unsent >= limits.MOST_UNSENT:
            self._dismiss(TRY_LATER, "The connection is too slow.")
            return
        try:
            self.write_message(message).add_done_callback(self._count_as_sent)
            self._unsent += 1
        except websocket.WebSocketClosedError:
            self.on_close()

    def _count_as_sent(self, sending: asyncio.Future[None]) -> None:
        self._unsent -= 1
        if not sending.cancelled():
            sending.exception()  # or asyncio would log that the tab has closed

    def _sit_at(self, seat: HostedSeat) -> None:
        self._stop_waiting()
        self._seat = seat
        seat.tabs.append(self)
        if len(seat.tabs) > limits.MOST_TABS:
            seat.tabs[0]._dismiss(
                TURNED_AWAY, "This seat is open in other tabs. Reload to play here."
            )
        self.send({"welcome": seat.welcome})
        if not self._is_dismissed:
            seat.table.join(self, seat.number)

    def _stop_waiting(self) -> None:
        if self in self.settings["strangers"]:
            self.settings["strangers"].remove(self)
            self._timer.cancel()

    def _dismiss(self, code: int, reason: str) -> None:
        self.close(code, reason)
        self.on_close()

"""A host on 127.0.0.1, and players who speak to it as its page does. For tests and benchmarks."""

import asyncio
import contextlib
import html
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from urllib.parse import urlsplit

from tornado import httpclient, httpserver, netutil, websocket

from workbench.remote.host.addresses import HostAddress
from workbench.remote.host.handlers import HostedSeat, make_application
from workbench.remote.host.saves import SavedTable
from workbench.remote.host.tables import HostedTable

PATIENCE = 60  # seconds
_MOVE_BUTTON = re.compile(r'<button (?=[^>]*class="wb-(?:move|primary))[^>]*?data-do="([^"]*)"')


@dataclass
class HostProcess:
    process: subprocess.Popen
    printed: str

    @property
    def links(self):
        return re.findall(r"http://127\.0\.0\.1:\d+/#\w+", self.printed)

    def kill(self):
        """Returns all that it printed after its links."""
        self.process.kill()
        return self.process.stdout.read()


@contextlib.contextmanager
def host_process(*arguments):
    command = [sys.executable, "-m", "workbench", "host", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            printed = ""
            while "Ctrl+C" not in printed:
                printed += (line := process.stdout.readline())
                assert line, printed
            yield HostProcess(process, printed)
        finally:
            process.kill()


@contextlib.asynccontextmanager
async def hosted(game, path, public=""):
    """Serve a `Playtest` on the running loop. It gives a link for each human."""
    saved = SavedTable(game, path, {seat: f"secret{seat}" for seat in game.humans})
    table, welcome = HostedTable(saved, pace=0), {"title": "", "book": "The rules."}
    seats = {secret: HostedSeat(table, seat, welcome) for seat, secret in saved.secrets.items()}
    sockets = netutil.bind_sockets(0, "127.0.0.1")
    address = HostAddress("127.0.0.1", sockets[0].getsockname()[1])
    application = make_application(HostAddress(address.host, address.port, public), seats)
    server = httpserver.HTTPServer(application)
    server.add_sockets(sockets)
    try:
        yield [address.link(secret) for secret in seats]
    finally:
        server.stop()
        await server.close_all_connections()


class Visitor:
    """One tab. `heard` holds each message as it came, and `screen` the last update."""

    def __init__(self, socket):
        self.socket, self.heard, self.screen = socket, [], None

    @classmethod
    async def connect(cls, link, **headers):
        """Open a socket, but show no link."""
        place = urlsplit(link).netloc
        given = {k: v for k, v in {"Origin": f"http://{place}", **headers}.items() if v}
        request = httpclient.HTTPRequest(f"ws://{place}/socket", headers=given)
        return cls(await websocket.websocket_connect(request, compression_options={}))

    @classmethod
    async def sit(cls, link, **headers):
        visitor = await cls.connect(link, **headers)
        await visitor.send({"secret": urlsplit(link).fragment})
        assert "welcome" in await visitor.hear()
        await visitor.look()
        return visitor

    def send(self, message):
        return self.socket.write_message(json.dumps(message))

    async def hear(self):
        """The next message, or None once the socket is closed."""
        text = await asyncio.wait_for(self.socket.read_message(), PATIENCE)
        if text is None:
            return None
        self.heard.append(text)
        message = json.loads(text)
        self.screen = message.get("update", self.screen)
        return message

    async def hear_to_the_end(self):
        """Returns the closing code."""
        while await self.hear():
            pass
        return self.socket.close_code

    async def look(self):
        await self.send({"size": [900, 500]})
        return await self.hear()

    async def reach(self, step):
        """Listen until the seat has been shown `step` steps."""
        while self.step < step:
            await self.hear()

    @property
    def step(self):
        return int(self.screen["version"].partition("-")[0])

    @property
    def offered(self):
        """The actions of the buttons that make a move, or a part of one."""
        found = _MOVE_BUTTON.findall(self.screen["slots"]["choices"])
        return [json.loads(html.unescape(action)) for action in found]

    def act(self, action, **fields):
        return self.send({"action": action, "fields": fields, "version": self.screen["version"]})

    def type(self, move):
        return self.act(["choices.play"], text=str(move))

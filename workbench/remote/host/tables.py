"""One hosted game: its tabs, its bots and its saving. All of it runs on the event loop."""

import asyncio
import sys
from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from workbench.errors import WorkbenchError
from workbench.remote.host.saves import SavedTable
from workbench.seat import Device
from workbench.tasks.executor import run_in_background

T = TypeVar("T")

_NOT_SAVED = "The host cannot save the game. You can play on, but it must not be stopped."


class SeatConnection(Protocol):
    def send(self, message: dict[str, object]) -> None: ...


class HostedTable:
    """A change is saved before anyone sees it. Bots pause for `pace` seconds before each move."""

    def __init__(self, saved: SavedTable, pace: float) -> None:
        self._game, self._save, self._pace = saved.game, saved.save, pace
        self._game.hurries_bots = False  # they think on threads
        self._devices: dict[SeatConnection, Device] = {}
        self._lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self._trouble = ""
        self._reported: Exception | None = None

    def join(self, tab: SeatConnection, seat: int) -> None:
        self._devices[tab] = Device(self._game, [seat], gives_file=False, sets_pace=False)
        if self._trouble:
            tab.send({"trouble": self._trouble})
        self._wake_bots()

    def leave(self, tab: SeatConnection) -> None:
        self._devices.pop(tab, None)

    async def receive(self, tab: SeatConnection, message: object) -> None:
        async with self._lock:
            if (device := self._devices.get(tab)) is None:
                return
            changes = self._game.changes
            device.receive(message)
            self._report_fault()
            if self._game.changes == changes:
                tab.send({"update": device.update()})
            else:
                await self._publish()
        self._wake_bots()

    async def _publish(self) -> None:
        try:
            await _on_a_thread(self._save)
            self._tell("")
        except WorkbenchError as error:
            self._tell(_NOT_SAVED, error)
        for tab, device in list(self._devices.items()):
            if not device.is_behind:
                tab.send({"update": device.update()})

    def _report_fault(self) -> None:
        """A player is told only that a rule has failed."""
        if self._game.fault not in (None, self._reported):
            self._reported = self._game.fault
            print(self._reported, file=sys.stderr, flush=True)

    def _tell(self, trouble: str, cause: object = None) -> None:
        """Players are not told the cause, which may name a hidden card."""
        if trouble != self._trouble:
            self._trouble = trouble
            if cause:
                print(cause, file=sys.stderr, flush=True)
            for tab in list(self._devices):
                tab.send({"trouble": trouble})

    def _wake_bots(self) -> None:
        if self._game.can_advance and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        """They wait while nobody is at the table."""
        while self._devices and self._game.can_advance:
            node = self._game.node
            thinking = _on_a_thread(partial(self._game.bot_move, node.position))
            is_unseen = all(device.is_behind for device in self._devices.values())
            try:
                pause = asyncio.sleep(0 if is_unseen else self._pace)
                move, _ = await asyncio.gather(thinking, pause)
            except Exception as error:
                self._tell("A bot has failed. The host's terminal says why.", error)
                return
            async with self._lock:
                self._game.advance(move, node)
                self._report_fault()
                await self._publish()


def _on_a_thread(job: Callable[[], T]) -> asyncio.Future[T]:
    """Unlike `asyncio.to_thread`, this lets Ctrl+C end the host while a bot thinks."""
    return asyncio.wrap_future(run_in_background(job))

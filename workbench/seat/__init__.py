"""One seat's table: a game between people and bots, and all that a player is shown of it.

The bench, the playtest page and the shared table each carry messages between a `Device` and the
browser's client. None of that needs NumPy, threads or Jupyter.
"""

from workbench.seat.client import client_script, client_style
from workbench.seat.device import Device
from workbench.seat.playtest import Playtest

__all__ = ["Device", "Playtest", "client_script", "client_style"]

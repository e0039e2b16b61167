"""The address on which one of our servers listens."""

import ipaddress
import socket

from workbench.errors import WorkbenchError
from workbench.text import quote


def check_host(host: str) -> None:
    """A server's library would answer a mistyped address with a traceback."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, 0), family=family).close()
    except (OSError, TypeError, ValueError):
        raise WorkbenchError(f"{quote(host)} is not an address of this machine.") from None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

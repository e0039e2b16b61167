"""The address that links give, and the Host and Origin headers that are taken."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from workbench.errors import WorkbenchError
from workbench.output.serving.listening import is_loopback
from workbench.text import quote


def public_address(url: str) -> str:
    """The address of a tunnel or a proxy, in the form that browsers send as their origin."""
    try:
        parts = urlsplit(url.strip().lower())
        is_plain = not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and is_plain:
            usual = {"http": 80, "https": 443}[parts.scheme]
            place = parts.netloc.removesuffix(f":{usual}") if parts.port else parts.netloc
            return f"{parts.scheme}://{place}"
    except ValueError:
        pass
    raise WorkbenchError(f"--url takes an address such as https://games.example, not {quote(url)}.")


def _as_number(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


@dataclass(frozen=True)
class HostAddress:
    """Where the server listens, and the `public` address that leads there, if any."""

    host: str
    port: int
    public: str = ""

    @property
    def name(self) -> str:
        """What other machines call this one."""
        number = _as_number(self.host)
        return (socket.gethostname() if number and number.is_unspecified else self.host).lower()

    def link(self, secret: str) -> str:
        name = f"[{self.name}]" if ":" in self.name else self.name
        return f"{self.public or f'http://{name}:{self.port}'}/#{secret}"

    def takes_host(self, header: str) -> bool:
        """Any other name may be a web site's, made to lead here. A number cannot be."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        names = ("localhost", self.name, f"{self.name}.local", urlsplit(self.public).hostname)
        if number := _as_number(name):
            return name in names or number.is_loopback or not is_loopback(self.host)
        return name in names

    def takes_origin(self, origin: str, host_header: str) -> bool:
        """Only our own page may open a socket. A tunnel may have rewritten the Host header."""
        return bool(origin) and origin.lower() in (f"http://{host_header.lower()}", self.public)

import socket

import pytest

from workbench import WorkbenchError
from workbench.remote.host.addresses import HostAddress, public_address


@pytest.mark.parametrize(
    ("listening", "taken", "refused"),
    [
        (
            "127.0.0.1",
            "localhost:9 LOCALHOST 127.0.0.1:80 [::1]:5",
            "192.0.2.1 den localhost.example [",
        ),
        ("0.0.0.0", "localhost den:8870 den.local 192.0.2.1:8870", "den.example elsewhere.example"),
    ],
)
def test_the_names_that_a_host_answers_to(listening, taken, refused, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Den")
    address = HostAddress(listening, 8870)
    headers = [*taken.split(), *refused.split(), ""]
    assert list(filter(address.takes_host, headers)) == taken.split()


def test_links(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Den")
    assert HostAddress("0.0.0.0", 80).link("s") == "http://den:80/#s"
    assert HostAddress("::1", 8870).link("s") == "http://[::1]:8870/#s"
    public = public_address(" HTTPS://Games.example:443/")
    assert HostAddress("127.0.0.1", 8870, public).link("s") == "https://games.example/#s"


@pytest.mark.parametrize(
    "url", ["games.example", "ftp://a.example", "https://a.example/x", "http://a.example:x", ""]
)
def test_a_public_address_is_a_whole_site(url):
    with pytest.raises(WorkbenchError, match="--url takes"):
        public_address(url)

"""A `workbench` command that starts a server on 127.0.0.1, with its output in a log."""

import contextlib
import re
import socket
import subprocess
import sys
import time

from tests.browser.jupyter import PATIENCE

ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+/\S*\?token=\w+(?=\s)")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return found


@contextlib.contextmanager
def running(arguments, folder, environment):
    """The process, and the address that it prints."""
    log, port = folder / "server.log", free_port()
    command = [sys.executable, "-m", "workbench", *arguments, f"--port={port}"]
    with log.open("wb") as output:
        server = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        )

    def address():
        assert server.poll() is None, log.read_text("utf-8")
        with contextlib.suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return ADDRESS.search(log.read_text("utf-8"))

    try:
        yield server, wait_until(address)[0]
    finally:
        server.terminate()
        server.wait(60)

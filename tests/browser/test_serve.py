"""`workbench serve` in Chromium. Nothing leaves this machine."""

import os
import re
import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE
from tests.sharing.samples import write_notebook

pytestmark = pytest.mark.browser

ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+/")


@pytest.fixture
def address(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    code = (
        "import workbench as wb\nunseen_code = wb.deal('pairs', players=2)\nwb.Bench(unseen_code)"
    )
    notebook, log = write_notebook(tmp_path / "live.ipynb", code), tmp_path / "server.log"
    command = [
        sys.executable,
        "-m",
        "workbench",
        "serve",
        notebook,
        f"--port={port}",
        "--no-browser",
    ]
    own = {name: str(tmp_path / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
    with log.open("wb") as output:
        server = subprocess.Popen(command, env=os.environ | own, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not (found := ADDRESS.search(said := log.read_text("utf-8"))):
            assert server.poll() is None, said
            assert time.monotonic() < deadline, said
            time.sleep(0.1)
        yield found[0]
    finally:
        server.terminate()
        server.wait(60)


def test_the_live_bench_shows_without_code_and_takes_a_click(page, address):
    # Voilà's own page asks the internet for an icon font.
    page.route(lambda url: not url.startswith(address), lambda route: route.abort())
    page.goto(address, timeout=PATIENCE)
    bench = page.locator(".wb-bench")
    expect(bench.locator(".wb-table")).to_contain_text("Ann takes a card", timeout=PATIENCE)
    expect(page.locator(".wb-snapshot")).to_be_hidden()
    assert "unseen_code" not in page.content()
    bench.get_by_role("button", name="draw", exact=True).first.click()
    expect(bench.locator(".wb-table")).to_contain_text("Ann matches")

"""The wheel, installed read-only in a clean environment outside the checkout."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
import venv
from pathlib import Path

import pytest

from workbench.cli.lab import TOUR

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.install


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def uv(*arguments):
    """It installs in a fraction of pip's time."""
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder of programs, and the installed package."""
    home = tmp_path_factory.mktemp("wheel")
    uv("build", "--python", sys.executable, "--out-dir", home, ROOT)
    venv.create(home / "env", symlinks=os.name != "nt")
    programs = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    uv("pip", "install", "--python", home / "env", *home.glob("*.whl"))
    package = next((home / "env").rglob("site-packages")) / "workbench"
    subprocess.run([programs / "python", "-m", "compileall", "-q", package], check=True)
    for path in (*package.rglob("*"), package):
        path.chmod(0o555 if path.is_dir() else 0o444)
    yield programs, package
    for path in (package, *package.rglob("*")):
        path.chmod(0o755)


@pytest.mark.slow
def test_the_wheel_carries_every_file_of_the_package(installed):
    _, package = installed
    for source, copy in (
        ("workbench", "."),
        ("notebooks", "bundle/notebooks"),
        ("scenarios", "bundle/scenarios"),
    ):
        files = [path.relative_to(ROOT / source) for path in files_in(ROOT / source)]
        wanted = [f for f in files if not any(part.startswith((".", "__py")) for part in f.parts)]
        assert [file for file in wanted if not (package / copy / file).exists()] == []


def tour_from_server(server, port):
    address = f"http://127.0.0.1:{port}/api/contents/{TOUR}?token=test"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        assert server.poll() is None, "JupyterLab has stopped"
        with contextlib.suppress(OSError), direct.open(address, timeout=30) as answer:
            return json.load(answer)
        time.sleep(0.3)
    pytest.fail("JupyterLab did not start")


@pytest.mark.slow
def test_the_lab_starts_and_the_tour_runs(installed, tmp_path):
    programs, package = installed
    before, folder = files_in(package), tmp_path / "my games"
    private = {
        f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")
    }
    environment = {**os.environ, **private, "JUPYTER_TOKEN": "test"}
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [programs / "workbench", "lab", folder, "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            assert tour_from_server(server, port)["type"] == "notebook"
        finally:
            server.terminate()
    for arguments in (
        ["refresh", TOUR],
        ["check", "scenarios"],
        ["print", "pairs", "-o", "cards.pdf"],
    ):
        subprocess.run(
            [programs / "workbench", *arguments], cwd=folder, env=environment, check=True
        )
    assert files_in(package) == before  # root may write anywhere, so look as well

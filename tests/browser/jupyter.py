"""Real JupyterLab in real Chromium, for tests and benchmarks. Nothing leaves this machine."""

import contextlib
import itertools
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

REPOSITORY = Path(__file__).parents[2]
LAPTOP = {"width": 1366, "height": 768}
PATIENCE = 120_000  # milliseconds; a first run compiles a game

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--no-pings"]
_SERVER = {
    "ServerApp": {"ip": "127.0.0.1", "port": 0, "open_browser": False, "allow_root": True},
    "LabApp": {
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
        "expose_app_in_browser": True,
    },
}
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def find_chromium():
    """The path of a browser, or None."""
    return os.environ.get("WORKBENCH_CHROMIUM") or next(
        filter(None, map(shutil.which, _BROWSERS)), None
    )


@contextlib.contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE / 4)
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextlib.contextmanager
def new_page(browser, **options):
    """A laptop's window, which shares nothing with any other."""
    with browser.new_context(viewport=LAPTOP, **options) as context:
        context.set_default_timeout(PATIENCE / 2)
        yield context.new_page()


@dataclass
class Lab:
    """A running server. `root` is its folder, which starts with a copy of `scenarios/`."""

    url: str
    token: str
    root: Path
    drafts: Path
    _numbers: itertools.count = field(default_factory=itertools.count)

    def open(self, page, *cells):
        """Open a new notebook of these code cells in `page`, and run them all."""
        name = f"notebook-{next(self._numbers)}"
        content = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        content.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(content, self.root / f"{name}.ipynb")
        notebook = Notebook(page, self.root / f"{name}.ipynb")
        page.goto(f"{self.url}lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}")
        notebook.wait_for_kernel()
        notebook.run_all()
        return notebook

    def stop_kernels(self, requests):
        """`requests` is a Playwright request context."""
        headers = {"Authorization": f"token {self.token}"}
        for session in requests.get(f"{self.url}api/sessions", headers=headers).json():
            requests.delete(f"{self.url}api/sessions/{session['id']}", headers=headers)


@dataclass
class Notebook:
    """A notebook that is open in `page`."""

    page: object
    path: Path

    _PANEL = "window.jupyterapp?.shell.currentWidget"

    def wait_for_kernel(self):
        kernel = f"{self._PANEL}?.sessionContext?.session?.kernel"
        ready = f"{kernel}?.status === 'idle' && {kernel}.connectionStatus === 'connected'"
        self.page.wait_for_function(f"() => {ready}", timeout=PATIENCE)

    def command(self, name):
        """Carry out a JupyterLab command, and wait until it is done."""
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    @property
    def sources(self):
        return self.page.evaluate(f"{self._PANEL}.model.sharedModel.cells.map(c => c.getSource())")

    def replace_cells(self, *cells):
        self.page.evaluate(
            f"""sources => {{
                const {{sharedModel}} = {self._PANEL}.model;
                const cells = sources.map(source => ({{cell_type: "code", source}}));
                sharedModel.insertCells(0, cells);
                sharedModel.deleteCellRange(cells.length, sharedModel.cells.length);
            }}""",
            list(cells),
        )

    def record_messages(self):
        """Returns a function that gives, as text, all that the kernel sends from now on."""
        received = self.page.evaluate_handle(
            f"""() => {{
                const received = [];
                {self._PANEL}.sessionContext.session.kernel.anyMessage.connect((_, sent) => {{
                    if (sent.direction !== "recv") return;
                    const buffers = (sent.msg.buffers ?? []).map(b => new TextDecoder().decode(b));
                    received.push(JSON.stringify(sent.msg), ...buffers);
                }});
                return received;
            }}"""
        )
        return lambda: received.evaluate("received => received.join()")

    def run_all(self):
        self.command("notebook:run-all-cells")
        self._raise_errors()

    def run(self, code):
        """Run `code` in the kernel, outside any cell, and return what it prints."""
        reply = self.page.evaluate(
            f"""async code => {{
                const {{kernel}} = {self._PANEL}.sessionContext.session;
                const request = kernel.requestExecute({{code}});
                let printed = "";
                request.onIOPub = message => {{ printed += message.content.text ?? "" }};
                return {{...(await request.done).content, printed}};
            }}""",
            code,
        )
        assert reply["status"] == "ok", _plain(reply.get("traceback", ()))
        return reply["printed"].strip()

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {self._PANEL}.sessionContext.restartKernel() }}")
        self.wait_for_kernel()

    def output(self, cell):
        """The output area of a cell, counted from 0."""
        return self.page.locator(".jp-Notebook .jp-Cell").nth(cell).locator(".jp-OutputArea").first

    def _raise_errors(self):
        errors = self.page.evaluate(
            f"""() => {self._PANEL}.model.toJSON().cells
                .flatMap(cell => cell.outputs ?? []).flatMap(output => output.traceback ?? [])"""
        )
        assert not errors, _plain(errors)


def _plain(traceback):
    return re.sub(r"\x1b\[[\d;]*m", "", "\n".join(traceback))


def _environment(folder):
    """Settings, workspaces and drafts of its own, so that the user's are not touched."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    names += ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "WORKBENCH_DRAFTS")
    folders = {name: folder / name.lower() for name in names}
    files = {folders["JUPYTER_CONFIG_DIR"] / "jupyter_server_config.json": _SERVER}
    for plugin, values in _SETTINGS.items():
        path = f"@jupyterlab/{plugin}.jupyterlab-settings"
        files[folders["JUPYTERLAB_SETTINGS_DIR"] / path] = values
    for path, values in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    return {**os.environ, **{name: str(path) for name, path in folders.items()}}


@contextlib.contextmanager
def jupyterlab(folder):
    """Serve `folder / "root"` on a free port of 127.0.0.1."""
    root, token, log = folder / "root", secrets.token_hex(16), folder / "server.log"
    shutil.copytree(REPOSITORY / "scenarios", root / "scenarios")
    environment = {**_environment(folder), "JUPYTER_TOKEN": token}
    with log.open("wb") as output:
        command = [sys.executable, "-m", "jupyterlab", f"--port={_free_port()}"]
        server = subprocess.Popen(command, cwd=root, env=environment, stdout=output, stderr=output)
    try:
        url = _address(server, Path(environment["JUPYTER_RUNTIME_DIR"]), log)
        yield Lab(url, token, root, Path(environment["WORKBENCH_DRAFTS"]))
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()


def _free_port():
    """Given port 0, our oldest Jupyter Server does not report the port that it got."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _address(server, runtime, log):
    deadline = time.monotonic() + PATIENCE / 1000
    while server.poll() is None and time.monotonic() < deadline:
        for path in runtime.glob("jpserver-*.json"):
            with contextlib.suppress(ValueError):  # still being written
                return json.loads(path.read_text(encoding="utf-8"))["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")

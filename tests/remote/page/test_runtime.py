"""Getting Pyodide. The registry is a mock on this machine, and the package a small stand-in."""

import base64
import hashlib
import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from workbench import WorkbenchError
from workbench.remote.page import runtime

CONTENTS = {name: name.upper().encode() for name in runtime.FILES}


def tarball():
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        for name, data in {**CONTENTS, "README.md": b"Not needed."}.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return file.getvalue()


PACKAGE = tarball()


class Registry(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.status:  # or else the connection just closes
            self.send_response(self.server.status)
            self.send_header("Content-Length", str(max(len(PACKAGE), len(self.server.body))))
            self.end_headers()
            self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def registry(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Registry) as server:
        server.asked, server.status, server.body = [], 200, PACKAGE
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.cache = tmp_path / "cache"
        server.cache.mkdir()
        digest = base64.b64encode(hashlib.sha512(PACKAGE).digest()).decode()
        monkeypatch.setattr(runtime, "INTEGRITY", f"sha512-{digest}")
        monkeypatch.setattr(runtime, "DEFAULT_REGISTRY", server.address)
        monkeypatch.setattr(runtime, "cache_folder", lambda: server.cache)
        for name in ("npm_config_registry", "npm_config_userconfig"):
            monkeypatch.delenv(name, raising=False)
            monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.setenv("npm_config_userconfig", str(tmp_path / "user.npmrc"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.chdir(tmp_path)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_it_is_downloaded_once(registry):
    assert runtime.runtime_files() == runtime.runtime_files() == CONTENTS
    assert registry.asked == [f"/pyodide/-/pyodide-{runtime.VERSION}.tgz"]


def test_a_damaged_cache_is_filled_again(registry):
    (registry.cache / runtime.TARBALL).write_bytes(PACKAGE[:-1])
    assert runtime.runtime_files() == CONTENTS
    assert (registry.cache / runtime.TARBALL).read_bytes() == PACKAGE


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (404, b"", "it answered 404 Not Found"),
        (401, b"", "it answered 401"),
        (None, b"", "cannot be downloaded from http://127.0.0.1"),
        (200, PACKAGE[:50], "its hash differs"),
        (200, PACKAGE + b"\0", "its hash differs"),
    ],
    ids=["missing", "login", "hung up", "cut short", "changed"],
)
def test_a_failure_names_its_cause_and_the_other_way(registry, status, body, cause):
    registry.status, registry.body = status, body
    with pytest.raises(WorkbenchError, match=f"{cause}.*--runtime"):
        runtime.runtime_files()
    assert list(registry.cache.iterdir()) == []


def test_a_local_file_is_checked_and_then_serves_for_good(registry, tmp_path):
    file = tmp_path / "copy.tgz"
    with pytest.raises(WorkbenchError, match=r"Cannot read .*copy\.tgz"):
        runtime.runtime_files(file)
    file.write_bytes(b"something else")
    with pytest.raises(WorkbenchError, match=r"copy\.tgz is not Pyodide"):
        runtime.runtime_files(file)
    file.write_bytes(PACKAGE)
    assert runtime.runtime_files(file) == runtime.runtime_files() == CONTENTS
    assert registry.asked == []


def test_the_registry_is_the_one_that_npm_would_use(registry, tmp_path, monkeypatch):
    base = registry.address
    monkeypatch.setenv("TEAM", "ours")
    user = f'\ufeffregistry = "{base}/${{TEAM}}/"\r\n; registry={base}/old\r\n@a:registry={base}/a'
    (tmp_path / "user.npmrc").write_text(user, "utf-8")
    assert runtime.configured_registry() == f"{base}/ours"
    (tmp_path / ".npmrc").write_text(f"registry={base}/project")
    assert runtime.configured_registry() == f"{base}/project"
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", base.replace("//", "//ann:secret@") + "/mirror/")
    assert runtime.configured_registry() == f"{base}/mirror"
    runtime.runtime_files()
    assert registry.asked == [f"/mirror/pyodide/-/{runtime.TARBALL}"]


@pytest.mark.parametrize("setting", ["file:///packages", "a mirror", "http://["])
def test_a_setting_that_is_no_web_address_is_refused(monkeypatch, setting):
    monkeypatch.setenv("npm_config_registry", setting)
    with pytest.raises(WorkbenchError, match="not a web address"):
        runtime.configured_registry()

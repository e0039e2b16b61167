"""Serving a notebook with Voilà, with a token, a Host check, kernel clean-up and linked files."""

# Voilà has no annotations, and Jupyter's server has few.
# mypy: disable-error-code="import-untyped, misc, no-untyped-call, override"

import os
import secrets
import threading
import time
import webbrowser
from pathlib import Path
from typing import Any

from jupyter_server.base.call_context import CallContext
from jupyter_server.base.handlers import AuthenticatedFileHandler
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import url_escape
from tornado import web
from traitlets.config import Config
from voila.app import Voila
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler

from workbench.markup import h, join
from workbench.output.serving.links import linked_files
from workbench.output.serving.listening import is_loopback
from workbench.output.sharing import is_notebook
from workbench.output.sharing.notebook_page import markdown_page
from workbench.output.sharing.notebooks import read_notebook

_SECONDS_TO_RECONNECT = 120
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def serve(notebook: Path, host: str, port: int, *, open_browser: bool) -> None:
    """Serve `notebook` and the files that it links to, until Ctrl+C."""
    read_notebook(notebook)
    server = VoilaServer(notebook.resolve())
    server.initialize([])
    server.ip, server.port, server.open_browser = host, port, open_browser
    if not is_loopback(host):
        print("Whoever has the address below can run code on this machine.", flush=True)
    server.start()


class VoilaServer(Voila):
    """A file's address is its path within the folder that holds all the linked files."""

    def __init__(self, notebook: Path) -> None:
        defaults = {
            "VoilaConfiguration": {"multi_kernel_manager_class": _Kernels},
            "MappingKernelManager": {
                "cull_idle_timeout": _SECONDS_TO_RECONNECT,
                "cull_interval": 5,
            },
        }
        super().__init__(config=Config(defaults))
        self.notebook, self.files = notebook, linked_files(notebook)

    def init_settings(self) -> dict[str, Any]:
        # These are set after Voilà's own settings files were read, so that none overrules them.
        self.token = secrets.token_hex(24)
        self.root_dir = os.path.commonpath([file.parent for file in self.files])
        self.base_url = self.server_url = "/"
        settings: dict[str, Any] = super().init_settings()
        # By which names other machines know this one cannot be told, so they need only the token.
        return settings | {"allow_remote_access": not is_loopback(self.ip)}

    def init_handlers(self) -> list[Any]:
        self.notebook_path = str(self.notebook)  # or Voilà would add handlers that list the folder
        handlers = []
        for pattern, handler, *options in super().init_handlers():
            if handler is AllowListFileHandler:
                handlers.append((pattern, _FileHandler, {"path": self.root_dir}))
            elif handler is TornadoVoilaHandler:
                handlers.append((pattern, _PageHandler, options[0] | {"notebook_path": None}))
            else:
                handlers.append((pattern, handler, *options))
        return handlers

    def address_of(self, file: Path) -> str:
        return f"/{url_escape(file.relative_to(self.root_dir).as_posix())}"

    @property
    def display_url(self) -> str:
        """Voilà prints dots for a token that it did not make itself."""
        return str(super().display_url).replace("?token=...", f"?token={self.token}")

    def launch_browser(self) -> None:
        """Voilà's own leaves the token out. A file keeps it off the browser's command line."""
        page = Path(self.connection_dir, "open.html")
        address = f"{self.connection_url}?token={self.token}"
        redirect = h("meta", http_equiv="refresh", content=f"0;url={address}")
        page.write_text(join(redirect, h("a", "Open", href=address)), "utf-8")
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


class _PageHandler(TornadoVoilaHandler):
    """Shows a notebook live and a Markdown file as a page, and passes other files on."""

    is_loading = True

    @web.authenticated
    async def get(self, path: str) -> None:
        server: VoilaServer = self.settings["voila"]
        file = Path(server.root_dir, path)
        if not path:
            self.redirect(f"{server.address_of(server.notebook)}?{self.request.query}")
        elif file in server.files and is_notebook(file):
            self.xsrf_token  # noqa: B018 (sets the cookie that a closing page needs to end its kernel)
            await super().get(path)
        elif file in server.files and file.suffix.lower() == ".md":
            self.finish(markdown_page(file))
        else:
            self.redirect_to_file(url_escape(path))

    def on_connection_close(self) -> None:
        self.is_loading = False

    def on_finish(self) -> None:
        self.is_loading = False


class _FileHandler(AuthenticatedFileHandler):
    """Gives out linked files, and images beside or below a notebook, but no notebook's code."""

    def validate_absolute_path(self, root: str, absolute_path: str) -> str:
        file, linked = Path(absolute_path), self.settings["voila"].files
        is_near = any(file.is_relative_to(each.parent) for each in filter(is_notebook, linked))
        is_image = file.suffix.lower() in _IMAGES
        if is_notebook(file) or not (file in linked or (is_image and is_near)):
            raise web.HTTPError(404)
        return super().validate_absolute_path(root, absolute_path)


class _Kernels(AsyncMappingKernelManager):
    """Ends a kernel whose page has been gone for `cull_idle_timeout` seconds.

    Jupyter's own rule counts from a kernel's last output. So it would spare an abandoned endless
    loop, and end a quiet game whose connection dropped for a moment.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._pages: dict[str, _PageHandler] = {}
        self._last_seen: dict[str, float] = {}

    async def start_kernel(self, **options: Any) -> str:
        kernel_id = await super().start_kernel(**options)
        self._pages[kernel_id] = CallContext.get(CallContext.JUPYTER_HANDLER)
        self._last_seen[kernel_id] = time.monotonic()
        return kernel_id

    def remove_kernel(self, kernel_id: str) -> Any:
        self._pages.pop(kernel_id, None)
        self._last_seen.pop(kernel_id, None)
        return super().remove_kernel(kernel_id)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id not in self._pages:  # it is starting, or has just ended
            return
        if self._pages[kernel_id].is_loading or self.kernel_model(kernel_id)["connections"]:
            self._last_seen[kernel_id] = time.monotonic()
        elif time.monotonic() - self._last_seen[kernel_id] > self.cull_idle_timeout:
            await self.shutdown_kernel(kernel_id)

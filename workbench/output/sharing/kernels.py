"""Starting and ending the kernel that runs a notebook."""

import asyncio
import contextlib
from collections.abc import Iterator
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from traitlets import Type

from workbench.errors import WorkbenchError

_POLL_SECONDS = 1.0


class PollingChannel(AsyncZMQSocketChannel):
    """A channel that looks at its socket again every second while it waits.

    For an `Output` widget, nbclient sends on the shell socket while it waits for a reply there.
    That send can use up ZeroMQ's one signal that the reply has come, and the wait would not end.
    """

    async def get_msg(self, timeout: float | None = None) -> dict[str, Any]:  # type: ignore[override]
        while timeout is None:
            with contextlib.suppress(Empty):
                return await super().get_msg(_POLL_SECONDS)
        return await super().get_msg(timeout)


class _KernelClient(AsyncKernelClient):
    shell_channel_class = Type(PollingChannel)


@contextlib.contextmanager
def running_kernel(client: NotebookClient, path: Path) -> Iterator[None]:
    """Give `client` a kernel beside `path`, and end it afterwards."""
    # With no folder to look in, the only kernel to be found is this Python's.
    kernels = KernelSpecManager(kernel_dirs=[])
    manager = AsyncKernelManager(
        kernel_name=NATIVE_KERNEL_NAME, kernel_spec_manager=kernels, client_factory=_KernelClient
    )
    client.km, client.shutdown_kernel = manager, "immediate"  # that is, after Ctrl+C
    try:
        client.start_new_kernel(cwd=str(path.resolve().parent))
    except OSError as error:
        cause = f"{error.strerror or error}. A kernel needs room for temporary files."
        raise WorkbenchError(f"Cannot run {path}: {cause}") from None
    try:
        yield
    finally:
        # nbclient answers Ctrl+C by ending the kernel, which would pass for a failed cell.
        is_interrupted = manager.shutting_down
        if client.kc:
            client.kc.stop_channels()
        run_sync(_end_kernel)(manager)
        if is_interrupted:
            raise KeyboardInterrupt


async def _end_kernel(manager: AsyncKernelManager) -> None:
    if manager.shutting_down:  # a second shutdown beside the first would fail
        await asyncio.wait([asyncio.wrap_future(manager.ready)])
    elif manager.has_kernel:
        await manager.shutdown_kernel()

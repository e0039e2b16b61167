"""Waiting for a kernel's reply."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
import zmq
import zmq.asyncio
from jupyter_client.session import Session
from nbclient import NotebookClient

from workbench.output.sharing.kernels import PollingChannel, running_kernel

pytestmark = pytest.mark.slow


async def notices_a_reply():
    """Send on a channel after a reply has come, but before the event loop has seen it."""
    session = Session()
    with zmq.Context() as context, context.socket(zmq.PAIR) as kernel:
        kernel.bind("inproc://shell")
        with zmq.asyncio.Context.shadow(context).socket(zmq.PAIR) as socket:
            socket.connect("inproc://shell")
            channel = PollingChannel(socket, session)
            waiting = asyncio.ensure_future(channel.get_msg())
            await asyncio.sleep(0.05)
            session.send(kernel, "execute_reply")
            time.sleep(0.05)  # the event loop does not run
            channel.send(session.msg("comm_msg"))
            done, _ = await asyncio.wait([waiting], timeout=20)
            waiting.cancel()
            return [task.result()["msg_type"] for task in done] == ["execute_reply"]


def test_a_reply_is_noticed_though_a_send_took_its_signal():
    # After a browser test, Playwright's event loop is running on this thread.
    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, notices_a_reply()).result()


def test_a_notebooks_kernel_is_reached_by_that_channel(tmp_path):
    client = NotebookClient(nbformat.v4.new_notebook())
    with running_kernel(client, tmp_path / "book.ipynb"):
        assert client.km.client().shell_channel_class is PollingChannel

"""JupyterLab as `workbench lab` and `run.py lab` start it. Nothing leaves this machine."""

import contextlib
import http.client
import os
import re
import sys
import time

import pytest

from tests.browser import jupyter
from tests.browser.commands import free_port, running, wait_until
from workbench.cli import make_parser
from workbench.output.sharing.notebooks import read_notebook

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell and terminal"),
]

RUN_WITHOUT_INSTALLING = """import pathlib, sys, run
run.PYTHON, run.install = pathlib.Path(sys.executable), lambda extra: None
run.main()"""


def test_the_course_s_commands_work_in_the_terminal(page, tmp_path):
    course = read_notebook(jupyter.REPOSITORY / "notebooks/06-sharing.ipynb")
    commands = re.findall(r"^\| `(workbench .*?)`", "\n".join(c.source for c in course.cells), re.M)
    for command in commands:
        make_parser().parse_args(command.split()[1:])  # exits if a flag is unknown
    export, *others = commands
    checks = (command.split() for command in others if ".ipynb" in command)
    paths = [word for words in checks for word in words[2:]]
    environment = jupyter._environment(tmp_path) | {"PATH": os.defpath, "SHELL": "/bin/sh"}
    folder = tmp_path / "my-games"
    with running(["lab", "my-games", "--no-browser"], tmp_path, environment) as (_, address):
        page.goto(address)
        jupyter.Notebook(page, folder).wait_for_kernel()
        page.get_by_role("menuitem", name="File", exact=True).click()
        page.locator(".lm-Menu").get_by_text("New", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Terminal", exact=True).click()
        page.locator(".jp-Terminal .xterm-screen").click()
        page.keyboard.type(f"{export} && ls {' '.join(paths)}; echo $? > {tmp_path}/status\n")
        status = tmp_path / "status"
        assert wait_until(lambda: status.exists() and status.read_text()) == "0\n"
    assert (folder / "odds.html").exists()


def test_ctrl_c_leaves_jupyterlab_to_ask(tmp_path):
    import pexpect  # IPython brings it, but not on Windows

    port = free_port()
    arguments = ["lab", str(tmp_path / "games"), "--no-browser", f"--port={port}"]
    with pexpect.spawn(
        sys.executable,
        ["-c", RUN_WITHOUT_INSTALLING, *arguments],
        cwd=jupyter.REPOSITORY,
        env=jupyter._environment(tmp_path),
        timeout=jupyter.PATIENCE / 1000,
    ) as terminal:
        terminal.expect("Use Control-C to stop")
        terminal.sendintr()
        terminal.expect_exact("(y/[n])?")
        time.sleep(0.5)  # `subprocess` kills a child a quarter of a second after Ctrl+C
        terminal.sendline("n")
        terminal.expect("resuming operation")
        for _ in range(2):  # it says so before its event loop has put the handler back
            with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as server:
                server.request("GET", "/api")
                assert server.getresponse().status == 200
        terminal.sendintr()
        terminal.expect_exact("(y/[n])?")
        terminal.sendline("y")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0

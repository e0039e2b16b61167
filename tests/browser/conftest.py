"""Fixtures for tests in a browser: `page` alone, or `notebook(*cells)` in JupyterLab.

Mark such a module with `pytestmark = pytest.mark.browser`. For the dark theme, call
`page.emulate_media(color_scheme="dark")`.
"""

import functools
import os

import pytest

from tests.browser import jupyter


@pytest.fixture(scope="session")
def browser():
    path = jupyter.find_chromium()
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not on PATH. Install it, or set WORKBENCH_CHROMIUM to its path.")
    with jupyter.chromium(path) as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with jupyter.jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=jupyter.LAPTOP) as context:
        context.set_default_timeout(jupyter.PATIENCE / 2)
        yield context.new_page()


@pytest.fixture
def notebook(lab, page):
    """Call it with code cells to open and run a notebook. It returns a `jupyter.Notebook`."""
    yield functools.partial(lab.open, page)
    lab.stop_kernels(page.request)

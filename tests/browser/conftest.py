"""Fixtures for tests in a browser: `page` alone, or `notebook(*cells)` in JupyterLab.

Mark such a module with `pytestmark = pytest.mark.browser`. For the dark theme, call
`page.emulate_media(color_scheme="dark")`. Tests in JupyterLab take turns with one tab and one
kernel, which has no variables, widgets or drafts when a test begins.
"""

import contextlib
import os

import pytest

from tests.browser import jupyter
from tests.browser.shared_notebook import SharedNotebook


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


@pytest.fixture(scope="session")
def shared_notebook(browser, lab):
    with contextlib.closing(SharedNotebook(browser, lab)) as shared:
        yield shared


@pytest.fixture
def page(request, browser):
    """A new tab, or for a test with a `notebook` the tab that shows it."""
    if "notebook" not in request.fixturenames:
        with jupyter.new_page(browser) as page:
            yield page
        return
    shared, failures = request.getfixturevalue("shared_notebook"), request.session.testsfailed
    yield shared.open().page
    if request.session.testsfailed == failures:
        shared.clear()
    else:  # the test may have left it in any state
        shared.close()


@pytest.fixture
def notebook(page, shared_notebook):
    """Call it with code cells to run a notebook of them. It returns a `jupyter.Notebook`."""
    return shared_notebook.run

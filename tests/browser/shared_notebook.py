"""One open notebook for many tests, since a new tab and a new kernel cost more than most tests."""

import contextlib
import shutil

from tests.browser import jupyter

_FORGET = """
import ipywidgets
ipywidgets.Widget.close_all()
get_ipython().reset(new_session=False)
"""


class SharedNotebook:
    def __init__(self, browser, lab):
        self._browser, self._lab = browser, lab
        self._book, self._closing = None, contextlib.ExitStack()

    def open(self):
        if self._book is None:
            page = self._closing.enter_context(jupyter.new_page(self._browser))
            self._closing.callback(self._lab.stop_kernels, page.request)
            self._book = self._lab.open(page, "")
        shutil.rmtree(self._lab.drafts, ignore_errors=True)
        return self._book

    def run(self, *cells):
        self._book.replace_cells(*cells)
        self._book.run_all()
        return self._book

    def clear(self):
        book = self._book
        book.page.emulate_media(color_scheme="light")
        book.page.set_viewport_size(jupyter.LAPTOP)
        book.wait_for_kernel()
        book.replace_cells("")
        book.run(_FORGET)

    def close(self):
        self._closing.close()
        self._book = None

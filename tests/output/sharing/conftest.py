import itertools

import pytest

import workbench as wb
from tests.output.sharing.samples import Page


@pytest.fixture
def export(tmp_path):
    """Export a table, by default without odds, and read the page."""
    numbers = itertools.count()

    def exported(table, **options):
        path = tmp_path / f"{next(numbers)}.html"
        table.export(path, **{"odds": False, **options})
        return Page(path)

    return exported


@pytest.fixture
def reopen(tmp_path):
    """Open on the bench the scenario that a page offers."""

    def opened(page):
        (tmp_path / "download.yaml").write_text(page.scenario, "utf-8")
        return wb.load(tmp_path / "download.yaml")

    return opened

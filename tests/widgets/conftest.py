import pytest

import workbench as wb
from tests.widgets.driver import BenchDriver


@pytest.fixture
def bench(tmp_path, monkeypatch):
    """Call it with a scenario or a table, for `BenchDriver` on a bench in an empty folder."""
    monkeypatch.chdir(tmp_path)
    made = []

    def make(source, **options):
        table = source if isinstance(source, wb.Table) else wb.load(source)
        made.append(wb.Bench(table, **options))
        return BenchDriver(made[-1])

    yield make
    for widget in made:
        widget.close()

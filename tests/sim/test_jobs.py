"""What stored results are known by."""

import shutil
from pathlib import Path

import pytest

import workbench as wb
from workbench.bots import Search
from workbench.sim import jobs


@pytest.mark.slow
def test_a_change_in_any_of_our_modules_makes_another_release(tmp_path, monkeypatch):
    package = Path(wb.__file__).parent
    copy = shutil.copytree(package, tmp_path / "copy", ignore=shutil.ignore_patterns("__pycache__"))
    ours = jobs._release()
    monkeypatch.setattr(jobs, "__file__", str(copy / "sim/jobs.py"))
    digests = [jobs._release.__wrapped__()]
    assert digests == [ours]
    for name in ("sim/loop.py", "formats/__init__.py", "names.py", "games/pairs/__init__.py"):
        (copy / name).write_text("# changed")
        digests.append(jobs._release.__wrapped__())
    assert len(set(digests)) == 5


@pytest.mark.slow
def test_results_for_other_values_on_a_card_are_refused(auction, tmp_path):
    deck = wb.load_deck(auction)
    wb.simulate(auction, games=5, parquet=tmp_path)
    with pytest.raises(wb.WorkbenchError, match="in their deck"):
        wb.simulate(auction, deck=deck.change(deck.cards[0].name, points=19), parquet=tmp_path)


def test_results_for_another_measure_under_the_same_label_are_refused(tmp_path):
    wb.sweep("pairs", {"players": 2}, measures={"mine": "Ann wins"}, games=5, parquet=tmp_path)
    with pytest.raises(wb.WorkbenchError, match="in their measures"):
        wb.sweep("pairs", {"players": 2}, measures={"mine": "Bo wins"}, games=9, parquet=tmp_path)


def test_results_of_a_search_with_other_settings_under_the_same_name_are_refused(tmp_path):
    wb.simulate("pairs", bots=Search(2, name="mine"), games=1, parquet=tmp_path)
    assert len(wb.simulate("pairs", bots=Search(2, name="mine"), games=2, parquet=tmp_path)) == 2
    with pytest.raises(wb.WorkbenchError, match="in their bots"):
        wb.simulate("pairs", bots=Search(3, name="mine"), games=3, parquet=tmp_path)

"""Saving a deck where there is no room."""

import pytest

import workbench as wb
from tests.full_disk import full_disk


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".xlsx", ".yaml"])
def test_a_full_disk_is_named_and_leaves_the_old_file_whole(tmp_path, ending):
    deck, path = wb.load_deck("hoarders"), tmp_path / f"deck{ending}"
    wb.save_deck(deck, path)
    with pytest.raises(wb.WorkbenchError, match=f"Cannot write .*deck{ending}: "), full_disk():
        wb.save_deck(deck.remove("Oracle"), path, overwrite=True)
    assert wb.load_deck(path) == deck
    assert list(tmp_path.iterdir()) == [path]

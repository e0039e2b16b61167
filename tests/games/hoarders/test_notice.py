"""What is said of a deck's cards that are not the author's."""

import pytest

import workbench as wb

OWN = [{"name": "Win", "kind": "goal", "count": 30, "text": "Have 3 red"}]


def borrowed(*names, **cells):
    return [wb.load_deck("hoarders")[name].row() | cells for name in names]


@pytest.mark.parametrize(
    ("rows", "notice"),
    [
        (borrowed("Research", "Windfall", source=""), ""),
        (borrowed("Assassin"), ""),
        (borrowed("Oracle", count=0), ""),
        (borrowed("Oracle"), "Oracle is not the author's own."),
        (
            borrowed("Oracle", "Merchant", "Pardon", "Ambush", source=""),
            "4 of this deck's 5 different cards are not the author's own.",
        ),
    ],
)
def test_a_designers_deck_is_never_called_a_stand_in(rows, notice):
    assert wb.load_deck(OWN + rows).notice == notice


def test_the_stand_in_is_known_without_its_sources():
    rows = [row | {"source": ""} for row in wb.load_deck("hoarders").rows()]
    assert "changed stand-in deck" in wb.load_deck(rows).notice

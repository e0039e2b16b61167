"""From a messy spreadsheet to the table, the lab and paper."""

import pypdf
import pytest

import workbench as wb
from tests.formats.decks.samples import delimited, written

TEXT = "Gain six RED tokens. Gain 6 blue. Gain 6 yellow"


@pytest.mark.slow
def test_a_new_card_is_read_played_measured_and_printed(tmp_path):
    old = wb.load_deck("hoarders")
    rows = [
        ["Zoë’s deck"],
        [],
        ["TEXT", "Notes", "Count", "Kind", "Name "],
        *([c.text.replace("'", "’"), "", f"{c.count}.0", c.kind.title(), c.name] for c in old),
        ["", "", "", "", ""],
        [TEXT, "too strong?", "2", "ACTION", "Señor’s Gift"],
    ]
    path = written(tmp_path, delimited(rows, delimiter=";", lineterminator="\r\n").encode("cp1252"))

    table = wb.deal("hoarders", ["Ann", "Bo", "Cy"], seed=1, deck=path)
    table.edit.move("Señor's Gift", "Ann.hand")
    table.edit.set("phase", "play")
    table.play("play Señor's Gift")
    assert [table.facts[f"Ann.{colour}"] for colour in ("red", "blue", "yellow")] == [6, 6, 6]

    worth = wb.card_worth("hoarders", players=3, deck=path, cards=["Señor's Gift"], games=1000)
    assert worth.loc["Señor's Gift", "low"] > 0  # it brings 6 of the 20 tokens for any Goal

    (page,) = pypdf.PdfReader(
        wb.print_cards(path, tmp_path / "new.pdf", changed_since=old).path
    ).pages
    assert " ".join(page.extract_text().split()).count(f"Señor's Gift {TEXT}") == 2

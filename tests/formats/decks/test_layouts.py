"""The layouts that designers' sheets have."""

from pathlib import Path

import pytest
import yaml

import workbench as wb
from tests.formats.decks.samples import counts, loaded, refusal, workbook, written
from workbench.cli import main

LAYOUTS = Path(__file__).with_name("layouts")
HEAD = "Name,Type,Qty,Effect\n"
SUN, ERRAND = "Sun Hoard,Goal,4,Have 20 yellow\n", "Errand,Action,2,Draw 2\n"
BOTH = {"Sun Hoard": 4, "Errand": 2}


def grid(text):
    return [[cell or None for cell in line.split(",")] for line in text.splitlines()]


@pytest.fixture(params=["csv", "xlsx"])
def sheet(request, tmp_path):
    return lambda text: written(tmp_path, text if request.param == "csv" else workbook(grid(text)))


@pytest.mark.parametrize(
    "row",
    [
        *("# cheap cards, for the first round", "# one, two, three, four, five", "// old, unused"),
        *("# goals, action", "ACTIONS,,,", "Actions", ",Goals,,", "--- Late game ---", "Base set:"),
        *(",,4,", "Total cards,,4,", ",Subtotal,4,", "Goals,,4,", "Deck size,,,4", "Sum,,99,cards"),
        *("Goals,4", "TOTAL,all,4,"),
    ],
)
def test_a_remark_a_heading_or_a_sum_is_no_card(sheet, row):
    deck, said = loaded(sheet(f"{HEAD}{SUN}{row}\n{ERRAND}"))
    assert (counts(deck), said) == (BOTH, "")


def test_a_sum_is_told_by_its_number_in_any_language(sheet):
    assert counts(wb.load_deck(sheet(f"{HEAD}{SUN}{ERRAND}Gesamt,,6,"))) == BOTH
    assert "kind is missing" in str(refusal(sheet(f"{HEAD}{SUN}{ERRAND}Dragon,,2,")))


@pytest.mark.parametrize(("row", "doubt"), [("Dragon,,,", '"Dragon" stands'), (",,7,", "7 stands")])
def test_a_row_that_may_be_half_a_card_is_named(sheet, row, doubt):
    deck, said = loaded(sheet(f"{HEAD}{SUN}{row}\n{ERRAND}"))
    assert counts(deck) == BOTH
    assert f"row 3: {doubt} alone" in said


@pytest.mark.parametrize(
    "row", ["Total Recall,,2,Draw 2", "Total War,Action,4,", "#1 Fan,actoin,2,Draw 2", ",Goal,4,x"]
)
def test_a_faulty_card_is_not_passed_over(sheet, row):
    assert "row 3: " in str(refusal(sheet(f"{HEAD}{SUN}{row}")))


def test_a_card_that_is_commented_out_is_still_dealt_and_says_so(sheet):
    rows = "# Toll,Action,2,Gain 9 red\n# Gone,Action,0,Draw 1\n#1 Fan,Action,1,Draw 1"
    deck, said = loaded(sheet(HEAD + rows))
    assert counts(deck) == {"# Toll": 2, "# Gone": 0, "#1 Fan": 1}
    assert said.endswith('deck.csv: row 2: "# Toll" is still dealt. A count of 0 keeps it out.')


@pytest.mark.parametrize("between", ["# Goals\n", "GOALS,,,\n", ""])
def test_a_column_that_may_be_the_count_is_asked_about(sheet, between):
    source = sheet(f"Name,Type,Number,Effect\n{between}{SUN}{ERRAND}")
    assert 'If "Number" gives the copies' in str(refusal(source))


def test_words_under_a_usual_heading_for_the_count_are_no_count(sheet):
    deck, said = loaded(sheet("Name,Type,Frequency,Effect\nA,Action,rare,Draw 1"))
    assert (counts(deck), deck["A"].extras) == ({"A": 1}, {"Frequency": "rare"})
    assert "holds no numbers" in said


def test_a_column_that_may_be_the_count_is_warned_of_if_it_starts_empty(sheet):
    _, said = loaded(sheet(f"Name,Type,Number,Effect\nA,Action,,Draw 1\n{ERRAND}"))
    assert 'If "Number" gives the copies' in said


@pytest.mark.parametrize(
    "header",
    [
        "Card,Category,How many,Description",
        "Card title,Class,# of copies,Rules",
        "NAME,Kind,Qty.,Body",
    ],
)
def test_usual_headings_are_known_wherever_they_stand(sheet, header):
    rows = [line.split(",") for line in (header, SUN.strip(), ERRAND.strip())]
    for turn in range(4):
        deck = wb.load_deck(sheet("\n".join(",".join(row[turn:] + row[:turn]) for row in rows)))
        assert (counts(deck), deck["Errand"].text) == (BOTH, "Draw 2")


def test_a_surer_heading_outranks_a_usual_one(sheet):
    deck, said = loaded(sheet("Name,Category,Type,Description,Effect\nA,Base,Action,Nice,Draw 2"))
    assert (deck["A"].text, said) == ("Draw 2", "")
    assert deck["A"].extras == {"Category": "Base", "Description": "Nice"}
    assert wb.load_deck(deck.rows()) == deck


@pytest.mark.parametrize(
    "lines",
    [
        ("{},,Summary,Count", "{},,All cards,6", "{},,Goals,4"),
        ("Type,Count,,{}", "Goal,9,,{}", "Action,9,,{}", "Total,18"),
        ("{},,Colour,Tokens", "{},,red,60", "{},,blue,60", ",,,,,yellow,60"),
        ("{},,Stats,Value", "{},,Mean,3", "{}"),
    ],
)
def test_a_table_at_the_side_is_no_part_of_the_deck(sheet, lines):
    deck, _ = loaded(sheet("\n".join(lines).format(*map(str.strip, (HEAD, SUN, ERRAND)))))
    assert (counts(deck), deck.other_columns) == (BOTH, ())


def test_a_gap_alone_does_not_part_columns_from_the_deck(sheet):
    deck = wb.load_deck(sheet("Name,Type,Effect,,Qty,,Notes\nErrand,Action,Draw 2,,2,,ok"))
    assert (counts(deck), deck["Errand"].extras) == ({"Errand": 2}, {"Notes": "ok"})


def test_rows_without_a_count_are_copies_if_they_agree(sheet):
    rows = "Type,Name,Effect,Id\nAction,Errand,Draw 2,a\nAction,Tip,Draw 1,b\nAction,Errand,{},c"
    deck = wb.load_deck(sheet(rows.format("Draw 2")))
    assert (counts(deck), deck["Errand"].extras) == ({"Errand": 2, "Tip": 1}, {"Id": "a; c"})
    assert "row 4: Errand: The card in row 2 has" in str(refusal(sheet(rows.format("Draw 3"))))


def test_a_merged_cell_counts_for_each_of_its_rows(tmp_path):
    def merge(book):
        for area in ("A2:D2", "B3:B4", "A5:A6", "B5:B6", "C5:C6", "D5:D6"):
            book.active.merge_cells(area)

    rows = grid(f"{HEAD}Quick ones\n{ERRAND}Tip,,1,Draw 1\n{SUN}")
    deck, said = loaded(written(tmp_path, workbook(rows, merge)))
    assert (counts(deck), deck["Tip"].kind, said) == (BOTH | {"Tip": 1}, "action", "")


def test_an_empty_result_is_an_empty_cell_and_an_escape_is_a_character():
    assert counts(wb.load_deck(LAYOUTS / "formula-gives-empty.xlsx")) == {"Tip": 2, "Bonus": 1}
    assert counts(wb.load_deck(LAYOUTS / "carriage-return-name.xlsx")) == {"Long Errand": 2}


@pytest.mark.parametrize(
    "card",
    ["{<<: *a, name: A}", "{name: A, <<: [*b, *a]}", "{count: 7, <<: *a, name: A}"],
)
def test_merge_keys_give_what_another_reader_gives(tmp_path, card):
    text = f"a: &a {{count: 4, kind: action, text: Draw 2}}\nb: &b {{count: 5}}\ncards: [{card}]"
    assert wb.load_deck(written(tmp_path, text, "d.yaml")) == wb.load_deck(
        yaml.safe_load(text)["cards"]
    )


def test_a_merge_key_needs_a_mapping(tmp_path):
    assert "line 2" in str(refusal(written(tmp_path, "- name: A\n  <<: 4", "d.yaml")))


@pytest.fixture
def two_sheets(tmp_path):
    deck = wb.load_deck("hoarders")

    def add_sheet(book):
        new = book.create_sheet("New #2")
        for row in deck.change("Oracle", count=9).grid():
            new.append(row)

    return written(tmp_path, workbook(deck.grid(), add_sheet), "cards.xlsx")


def test_a_sheet_is_named_wherever_a_deck_is(two_sheets, tmp_path):
    assert '"cards.xlsx#Sheet"' in str(refusal(two_sheets))
    named = f"{two_sheets}#new #2"
    scenario = written(tmp_path, 'game: hoarders\nplayers: 2\ndeck: "cards.xlsx#New #2"', "s.yaml")
    tables = wb.deal("hoarders", 2, deck=named), wb.load(scenario)
    for deck in (wb.load_deck(Path(named)), *(table.position.setup.deck for table in tables)):
        assert deck["Oracle"].count == 9
    with pytest.raises(wb.WorkbenchError, match="Two sheets are named"):
        wb.load_deck(named, sheet="Sheet")


@pytest.mark.slow
def test_the_commands_take_a_named_sheet(two_sheets, tmp_path, capsys):
    old, new, pdf = f"{two_sheets}#Sheet", f"{two_sheets}#New #2", str(tmp_path / "new.pdf")
    assert main(["print", new, "--changed-since", old, "-o", pdf]) == 0
    assert "6 cards" in capsys.readouterr().out
    simulate = ["simulate", "hoarders", "--games", "2", "--deck", new]
    assert main([*simulate, "--csv", str(two_sheets), "--overwrite"]) == 2
    assert "the file being read" in capsys.readouterr().err
    assert main(["simulate", "hoarders", "--deck", f"{two_sheets}#Old", "--manual"]) == 2
    assert 'Unknown sheet "Old"' in capsys.readouterr().err
